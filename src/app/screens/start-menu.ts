import type { CarChoice } from "../../car/spec.ts";
import { MOST_CARS, MOST_LAPS } from "../../race/plan.ts";
import type { ToolName } from "../address.ts";
import { withAssists } from "../cars/assists.ts";
import type { CarShelf } from "../cars/car-shelf.ts";
import { carLabel } from "../cars/car-words.ts";
import { el, field, setText } from "../dom.ts";
import { lapTime } from "../format.ts";
import { closeButton, iconButton } from "../icons.ts";
import { LEVELS, type Level } from "../session/grid.ts";
import { MODES, type Mode, type Session } from "../session/types.ts";
import type { Settings, SettingValues } from "../storage/settings.ts";
import type { BestLaps, Lap } from "../timing/best-laps.ts";
import { lapKey } from "../timing/lap-key.ts";
import { TRACK_IDS } from "../tracks/catalogue.ts";
import type { TrackShelf } from "../tracks/track-shelf.ts";
import { CarTiles } from "./car-tiles.ts";
import { choiceGroup, countField } from "./choices.ts";
import { menuButton } from "./menu-button.ts";
import type { Screen } from "./screens.ts";
import { TrackTiles } from "./track-tiles.ts";
import "./start-menu.css";

/** Milliseconds for which a choice must stand before the race behind the menu changes to it. */
const PREVIEW_DELAY = 300;

const MODE_WORDS: Record<Mode, { label: string; start: string; about: string }> = {
  drive: { label: "Race", start: "Start race", about: "Start last, and fight your way to the front." },
  trial: { label: "Time trial", start: "Start time trial", about: "Alone against the ghost of your best lap." },
  spectate: { label: "Spectate", start: "Watch race", about: "Watch the AI, and take over any car you like." },
  convoy: { label: "Convoy", start: "Lead convoy", about: "You lead, and the others keep their gaps behind." },
};

interface StartMenuParts {
  session: Session;
  settings: Settings;
  bestLaps: BestLaps;
  tracks: TrackShelf;
  cars: CarShelf;
}

export interface StartMenuActions {
  close(): void;
  /** Changes the race behind the menu to this track and the chosen car. */
  previewTrack(id: string): void;
  startRace(trackId: string): void;
  useRandomTrack(): void;
  openFile(): void;
  openTool(name: ToolName): void;
  editOwnTrack(id: string): void;
  /** By a preset's name or a document's id. */
  editCar(id: string): void;
  openPanel(name: "bots"): void;
  openScreen(name: "settings" | "help" | "things"): void;
}

function recordText(car: CarChoice, record: Lap | undefined, earlier: Lap | undefined): string {
  const times = [record && lapTime(record.time), earlier && `${lapTime(earlier.time)} under earlier rules`];
  return record || earlier ? `Your best lap here in the ${carLabel(car)}: ${times.filter(Boolean).join(", and ")}` : "";
}

/** The choice of race, over a live one that shows the chosen track and car. */
export function startMenu(
  { session, settings, bestLaps, tracks, cars }: StartMenuParts,
  actions: StartMenuActions,
): Screen {
  const { values } = settings;
  let trackId = tracks.keep(session.setup);
  let previewTimer: ReturnType<typeof setTimeout> | undefined;
  const versionOf = (id: string) => `${id} ${tracks.library.store.entry(id)?.digest}`;
  /** The track and the car that are behind the menu or soon will be. */
  const wanted = () => [trackId, cars.ready(settings.values.car)].map(versionOf).join();
  let previewed = wanted();

  function choose(changes: Partial<SettingValues>): void {
    settings.change(changes);
    update();
  }

  function chooseTrack(id: string): void {
    trackId = id;
    choose({ track: id });
  }

  /** The chosen track or car may also be changed or deleted, in the list or in another tab. */
  function update(): void {
    if (!tracks.has(trackId)) trackId = TRACK_IDS[0];
    describe();
    if (previewed === wanted()) return;
    previewed = wanted();
    clearTimeout(previewTimer);
    previewTimer = setTimeout(() => actions.previewTrack(trackId), PREVIEW_DELAY);
  }

  function describe(): void {
    const { mode } = settings.values;
    const car = withAssists(cars.peek(settings.values.car), settings.values);
    carTiles.show(settings.values);
    const key = lapKey(tiles.offer(trackId)?.preview.road ?? "", car);
    tiles.show(trackId, (road) => bestLaps.get(lapKey(road, car))?.time);
    setText(about, MODE_WORDS[mode].about);
    setText(startLabel, MODE_WORDS[mode].start);
    setText(best, recordText(car, bestLaps.get(key), bestLaps.getEarlier(key)));
    opponents.disabled = mode === "trial";
    level.disabled = mode === "trial" || mode === "convoy";
  }

  const about = el("p", { class: "muted about" });
  const best = el("p", { class: "record", "data-testid": "record" });
  const startLabel = el("span");
  const opponents = countField(values.opponents, MOST_CARS - 1, (count) => choose({ opponents: count }));
  const laps = countField(values.laps, MOST_LAPS, (count) => choose({ laps: count }));
  const level = el(
    "select",
    { onchange: () => choose({ level: level.value as Level }) },
    ...Object.entries(LEVELS).map(([value, label]) => el("option", { value, selected: value === values.level }, label)),
  );
  const modes = MODES.map((mode) => [mode, MODE_WORDS[mode].label] as const);
  const garage = menuButton("car", "Garage", "open-garage", () => actions.editCar(cars.ready(settings.values.car)));
  const carTiles = new CarTiles(cars, choose, garage);
  const edit = () => (TRACK_IDS.includes(trackId) ? actions.openTool("editor") : actions.editOwnTrack(trackId));
  const links = el(
    "div",
    { class: "links" },
    menuButton("file", "Open file", "open-file", actions.openFile),
    menuButton("pencil", "Track editor", "open-editor", edit),
    menuButton("dice", "Random track", "random-track", actions.useRandomTrack),
  );
  const tiles = new TrackTiles(tracks, chooseTrack, links);
  const start = iconButton("flag", startLabel, () => {}, {
    type: "submit",
    class: "primary start",
    autofocus: true,
    "data-testid": "start-race",
  });
  const element = el(
    "form",
    {
      class: "start-menu",
      role: "dialog",
      "aria-label": "Start menu",
      "data-testid": "start-menu",
      novalidate: true,
      onsubmit(event) {
        event.preventDefault();
        clearTimeout(previewTimer);
        actions.startRace(trackId);
      },
    },
    el(
      "header",
      { class: "row" },
      el("h1", { class: "logo" }, "Whisker"),
      menuButton("box", "My things", "open-things", () => actions.openScreen("things"), { class: "open-things" }),
      closeButton(actions.close, "Close the menu and watch"),
    ),
    el(
      "div",
      { class: "stack body" },
      el(
        "div",
        { class: "field" },
        choiceGroup("Mode", modes, values.mode, (mode) => choose({ mode })),
        about,
      ),
      tiles.element,
      carTiles.element,
      el("div", { class: "numbers" }, field("Opponents", opponents), field("Level", level), field("Laps", laps)),
    ),
    el(
      "footer",
      { class: "field" },
      best,
      start,
      el(
        "div",
        { class: "links" },
        menuButton("lab", "Follower lab", "open-lab", () => actions.openTool("followers")),
        menuButton("code", "Write a bot", "open-bot-editor", () => actions.openPanel("bots")),
        menuButton("sliders", "Settings", "open-settings", () => actions.openScreen("settings")),
        menuButton("help", "Help", "open-help", () => actions.openScreen("help")),
      ),
    ),
  );
  update();
  const stopWatching = tracks.library.store.watch(update);
  function dispose(): void {
    clearTimeout(previewTimer);
    stopWatching();
  }
  return { name: "start", element, dispose };
}
