import type { CarChoice } from "../../car/spec.ts";
import { withAssists } from "../cars/assists.ts";
import type { CarShelf } from "../cars/car-shelf.ts";
import { carLabel } from "../cars/car-words.ts";
import { el, setText } from "../dom.ts";
import { bestWords, lapTime } from "../format.ts";
import { closeButton, iconButton } from "../icons.ts";
import type { Session } from "../session/types.ts";
import type { Settings, SettingValues } from "../storage/settings.ts";
import type { BestLaps } from "../timing/best-laps.ts";
import { lapKey } from "../timing/lap-key.ts";
import { TRACK_IDS } from "../tracks/catalogue.ts";
import type { TrackShape } from "../tracks/generators.ts";
import type { TrackShelf } from "../tracks/track-shelf.ts";
import { CarTiles } from "./car-tiles.ts";
import { menuButton } from "./menu-button.ts";
import { createModeTiles, MODE_WORDS } from "./mode-tiles.ts";
import { createRaceFields } from "./race-fields.ts";
import type { Screen } from "./screens.ts";
import { TrackTiles } from "./track-tiles.ts";
import { type WorkshopActions, workshopScreen } from "./workshop.ts";
import "./start-menu.css";

/** Milliseconds for which a choice must stand before the race behind the menu changes to it. */
const PREVIEW_DELAY = 300;

interface StartMenuParts {
  session: Session;
  settings: Settings;
  bestLaps: BestLaps;
  tracks: TrackShelf;
  cars: CarShelf;
}

export interface StartMenuActions extends Pick<WorkshopActions, "close" | "openTool" | "openPanel" | "openFile"> {
  /** Changes the race behind the menu to this track and the chosen car. */
  previewTrack(id: string): void;
  startRace(trackId: string): void;
  /** Closes the menu on the race behind it, with its rays drawn. */
  watchRays(): void;
  useRandomTrack(shape: TrackShape): void;
  editOwnTrack(id: string): void;
  /** By a preset's name or a document's id. */
  editCar(id: string): void;
  openScreen(name: "settings" | "help" | "things"): void;
  pushScreen(screen: Screen): void;
}

function recordText(bestLaps: BestLaps, key: string, car: CarChoice, closed: boolean): string {
  const [record, earlier] = [bestLaps.get(key), bestLaps.getEarlier(key)];
  const times = [record && lapTime(record.time), earlier && `${lapTime(earlier.time)} under earlier rules`];
  if (!record && !earlier) return "";
  return `Your ${bestWords(closed)} here in the ${carLabel(car)}: ${times.filter(Boolean).join(", and ")}`;
}

/** The choice of race, over a live one that shows the chosen track and car. */
export function startMenu(
  { session, settings, bestLaps, tracks, cars }: StartMenuParts,
  actions: StartMenuActions,
): Screen {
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
    const { road = "", map } = trackTiles.offer(trackId)?.preview ?? {};
    const isStage = map?.finish !== undefined;
    modeTiles.show(mode);
    trackTiles.show(trackId, (road) => bestLaps.get(lapKey(road, car))?.time);
    carTiles.show(settings.values);
    fields.show(mode, isStage);
    setText(best, recordText(bestLaps, lapKey(road, car), car, !isStage));
    setText(startLabel, MODE_WORDS[mode].start);
  }

  function openWorkshop(): void {
    const editTrack = () => (TRACK_IDS.includes(trackId) ? actions.openTool("editor") : actions.editOwnTrack(trackId));
    const editCar = () => actions.editCar(cars.ready(settings.values.car));
    const chooseConvoy = () => choose({ mode: "convoy" });
    actions.pushScreen(workshopScreen({ ...actions, editTrack, editCar, chooseConvoy }));
  }

  const modeTiles = createModeTiles((mode) => choose({ mode }));
  const trackTiles = new TrackTiles(tracks, chooseTrack, [
    menuButton("dice", "Random track", "random-track", () => actions.useRandomTrack("loop")),
    menuButton("dice", "Random stage", "random-stage", () => actions.useRandomTrack("stage")),
  ]);
  const carTiles = new CarTiles(cars, choose);
  const fields = createRaceFields(settings.values, choose);
  const best = el("p", { class: "record", "data-testid": "record" });
  const startLabel = el("span");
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
      closeButton(actions.close, "Close the menu and watch"),
    ),
    el("div", { class: "stack body" }, modeTiles.element, trackTiles.element, carTiles.element, fields.element),
    el(
      "footer",
      { class: "field" },
      best,
      el("div", { class: "starts" }, start, menuButton("rays", "Watch the rays", "watch-rays", actions.watchRays)),
      el(
        "div",
        { class: "links" },
        menuButton("spanner", "Workshop", "open-workshop", openWorkshop),
        menuButton("box", "My things", "open-things", () => actions.openScreen("things")),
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
