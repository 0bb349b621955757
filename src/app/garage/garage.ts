import "./garage.css";
import { MOST_LAPS } from "../../race/plan.ts";
import { ROAD_SURFACES } from "../../track/surfaces.ts";
import type { Library } from "../documents/library.ts";
import { el } from "../dom.ts";
import { group, live, type PanelPart } from "../editor/fields.ts";
import { takeDrops } from "../files/drop.ts";
import { capitalised } from "../format.ts";
import { type IconName, iconButton } from "../icons.ts";
import type { Messages } from "../messages.ts";
import type { RaceSetup } from "../session/types.ts";
import { skidPad } from "../tracks/skid-pad.ts";
import { CarBench } from "./car-bench.ts";
import { createCarForm } from "./car-form.ts";
import { createCarList } from "./car-list.ts";
import { createFigures } from "./figures.ts";
import { downloadCar, openInGarage } from "./garage-files.ts";
import { createPicture } from "./picture.ts";

interface GarageOptions {
  messages: Messages;
  onDrive(drive: Partial<RaceSetup>): void;
  /** Told the id of the document that was open. */
  onClose(carId: string): void;
}

/** Alone, for as long as the driver likes. */
const TEST_DRIVE = { mode: "trial", drivers: ["classic"], cars: 1, laps: MOST_LAPS } as const;

/** Outlives the garage, so that a test drive costs neither the undo history nor the surface. */
let lastBench: CarBench | undefined;

function action(id: string, icon: IconName, label: string, act: () => void, isEnabled = () => true): PanelPart {
  const attributes = { class: `garage-${id}`, title: label, "aria-label": label, "data-testid": `garage-${id}` };
  const element = iconButton(icon, el("span", {}, label), act, attributes);
  element.classList.toggle("primary", id === "drive");
  return live(element, () => element.toggleAttribute("disabled", !isEnabled()));
}

function surfaceList(bench: CarBench): HTMLElement {
  const options = ROAD_SURFACES.map((value) =>
    el("option", { value, selected: value === bench.surface }, capitalised(value)),
  );
  const title = "What the car is measured and driven on";
  const list = el("select", { "aria-label": "Surface", title, "data-testid": "garage-surface" }, ...options);
  list.addEventListener("change", () => {
    bench.surface = ROAD_SURFACES[list.selectedIndex];
    bench.onChange();
  });
  return list;
}

/** Every field changes the car as it is typed in, so Undo is the garage's wherever the focus is. */
function onShortcut(event: KeyboardEvent, bench: CarBench, pickFile: () => void): void {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const shortcuts: Record<string, (() => void) | undefined> = {
    z: () => (event.shiftKey ? bench.redo() : bench.undo()),
    y: () => bench.redo(),
    s: () => downloadCar(bench),
    o: pickFile,
  };
  const shortcut = shortcuts[event.key.toLowerCase()];
  if (!shortcut) return;
  event.preventDefault();
  shortcut();
}

/** Reads the car to edit: a document by its id, a preset to begin on, or else what was last open. */
export async function prepareGarage(library: Library, car?: string) {
  lastBench ??= new CarBench(library);
  const bench = lastBench;
  await bench.open(car);
  return (root: HTMLElement, options: GarageOptions) => openGarage(root, bench, options);
}

function openGarage(root: HTMLElement, bench: CarBench, { messages, onDrive, onClose }: GarageOptions) {
  const picker = el("input", { type: "file", hidden: true, "data-testid": "garage-file" });
  const pickFile = () => picker.click();
  const takeFile = (file: File) => openInGarage(file, bench, messages);
  const drive = () => onDrive({ ...TEST_DRIVE, ...skidPad(bench.surface), car: bench.check.car?.file });

  const list = createCarList(bench, (id) => void messages.attempt(() => bench.open(id)).then(list.refresh));
  const [picture, figures] = [createPicture(bench), createFigures(bench)];
  const bar = group("garage-bar", [
    action("close", "left", "Menu", () => onClose(bench.document.id)),
    el("h1", {}, "Garage"),
    list,
    action("open", "file", "Open", pickFile),
    action("save", "save", "Download", () => downloadCar(bench)),
    action(
      "undo",
      "restart",
      "Undo",
      () => bench.undo(),
      () => bench.history.canUndo,
    ),
    action(
      "redo",
      "restart",
      "Redo",
      () => bench.redo(),
      () => bench.history.canRedo,
    ),
    group("garage-test", [surfaceList(bench), action("drive", "flag", "Test drive", drive, () => !!bench.check.car)]),
    picker,
  ]);
  const garage = group("garage", [bar, group("garage-show", [picture, figures]), createCarForm(bench, pickFile)]);

  picker.addEventListener("change", () => {
    if (picker.files?.[0]) void takeFile(picker.files[0]);
    // Or picking the same file again would do nothing.
    picker.value = "";
  });
  const listening = new AbortController();
  takeDrops(takeFile, messages, listening.signal);
  window.addEventListener("keydown", (event) => onShortcut(event, bench, pickFile), { signal: listening.signal });
  bench.onChange = garage.refresh;
  root.append(garage.element);
  garage.refresh();
  return {
    dispose() {
      bench.onChange = () => {};
      listening.abort();
      for (const part of [list, picture, figures]) part.dispose();
      garage.element.remove();
    },
  };
}
