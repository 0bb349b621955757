import { chooseCar } from "../../car/choice.ts";
import type { CarChoice } from "../../car/spec.ts";
import { InputError, messageOf } from "../../math/errors.ts";
import { NO_SETTINGS, type RaceSettings } from "../../race/settings.ts";
import { readSettings, settingsToJson } from "../../race/settings-file.ts";
import { requireSize } from "../../track/import/text.ts";
import { button, download, el, setText } from "../dom.ts";
import { SettingsPane } from "../instruments/settings-pane.ts";
import type { Session } from "../session/types.ts";
import { DRIVER_SETTINGS, type DriverSetting, TuningFields } from "./fields.ts";
import type { Panel } from "./panel.ts";
import type { Tuner } from "./tuner.ts";

const MAIN: readonly DriverSetting[] = [
  "inOutLiking",
  "maxDispersion",
  "earlySteer",
  "avoidance",
  "cornerBraking",
  "controlGainP",
  "controlGainD",
  "timeGap",
];
const OTHERS = (Object.keys(DRIVER_SETTINGS) as DriverSetting[]).filter((name) => !MAIN.includes(name));

function noteOn(session: Session, forAll: boolean): string {
  const { cars } = session.race.frame;
  if (session.source) return "A replay cannot be changed. Go back to the race to tune it.";
  const tunable = (forAll ? cars : [cars[session.followed]]).some(
    ({ driver }) => driver === "classic" || driver === "convoy",
  );
  if (tunable) return "";
  return `The driver settings are the classic driver's, which is not at the wheel of ${forAll ? "any car" : "this car"}.`;
}

function createFileTools(session: Session, tuner: Tuner): HTMLElement[] {
  async function load(file: File): Promise<void> {
    try {
      requireSize(file.size);
      const { settings, warnings } = readSettings(new Uint8Array(await file.arrayBuffer()));
      tuner.replace(settings);
      session.notify([`Loaded ${file.name}.`, ...warnings].join("\n"));
    } catch (error) {
      session.showError(new InputError(`${file.name}: ${messageOf(error)}`));
    }
  }
  const input = el("input", {
    type: "file",
    hidden: true,
    "data-testid": "settings-file",
    onchange: () => {
      if (input.files?.[0]) void load(input.files[0]);
      // So that the same file can be chosen again once it is mended.
      input.value = "";
    },
  });
  const save = (): void => download("whisker-settings.json", settingsToJson(tuner.settings), "application/json");
  return [button("Save settings", save), button("Load settings", () => input.click()), input];
}

/** Live settings for the driver and the car, for the followed car or for all. */
export function createTuningPanel(session: Session, tuner: Tuner): Panel {
  let forAll = true;
  const followed = (): number => Math.min(session.followed, session.race.frame.cars.length - 1);
  const pane = new SettingsPane();
  const fields = new TuningFields(pane, tuner, {
    car: () => session.race.frame.cars[followed()],
    spec: () => chooseCar(session.setup.car).spec,
    slot: () => (forAll ? undefined : followed()),
  });
  pane.folder("Driver");
  fields.addDriver(MAIN);
  pane.folder("Car");
  fields.addCar(["mass", "power", "grip", "frontDrive", "abs", "traction", "towDrag"]);
  pane.folder("Ray lengths and angles", false);
  fields.addCar([
    "frontRayLength",
    "outerRayLength",
    "diagonalRayLength",
    "diagonalRayAngle",
    "rearRayLength",
    "rearRayAngle",
  ]);

  pane.folder("The driver's other constants", false);
  fields.addDriver(OTHERS);

  function reset(): void {
    const cars = new Map(tuner.settings.cars);
    cars.delete(followed());
    tuner.replace(forAll ? NO_SETTINGS : { ...tuner.settings, cars });
  }

  const scope = (label: string, all: boolean): HTMLElement =>
    button(label, () => {
      forAll = all;
      update();
    });
  const [all, one] = [scope("All cars", true), scope("This car", false)];
  const resetButton = button("Reset to defaults", reset);
  const note = el("p", { class: "muted" });
  const controls = el(
    "div",
    { class: "stack" },
    el("div", { class: "row", role: "group", "aria-label": "Apply to" }, all, one, resetButton),
    pane.element,
    el(
      "div",
      { class: "row" },
      button("Restart with these settings", () => tuner.restart()),
      ...createFileTools(session, tuner),
    ),
    el(
      "p",
      { class: "muted" },
      "Changes act at once and go into the replay. Laps in a changed car or slow motion set no records.",
    ),
  );

  let shown: { settings?: RaceSettings; whose?: string; car?: CarChoice } = {};
  function update(): void {
    const { driver } = session.race.frame.cars[followed()];
    const { car } = session.setup;
    const whose = [forAll, followed(), driver, session.race.seed].join();
    setText(note, noteOn(session, forAll));
    note.hidden = note.textContent === "";
    controls.hidden = session.source !== null;
    if (shown.settings === tuner.settings && shown.whose === whose && shown.car === car) return;
    shown = { settings: tuner.settings, whose, car };
    all.setAttribute("aria-pressed", String(forAll));
    one.setAttribute("aria-pressed", String(!forAll));
    setText(resetButton, forAll ? "Reset to defaults" : "Reset this car");
    fields.refresh();
  }

  return { element: el("section", { class: "stack" }, note, controls), update, dispose: () => pane.dispose() };
}
