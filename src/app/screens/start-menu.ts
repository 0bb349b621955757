import type { CarChoice } from "../../car/spec.ts";
import { carLabel } from "../cars/car-words.ts";
import type { Cast } from "../cast/cast.ts";
import { playerScreen } from "../cast/player-screen.ts";
import { createCupTiles } from "../championship/cup-tiles.ts";
import { CUPS } from "../championship/cups.ts";
import type { Preview } from "../documents/types.ts";
import { el, setText } from "../dom.ts";
import { type DriftJudge, pointsText } from "../drift/drift-judge.ts";
import { bestWords, lapTime } from "../format.ts";
import { closeButton, iconButton } from "../icons.ts";
import { createGhostTiles } from "../medals/medal-views.ts";
import { changesForMode, lapsToRace, type SettingValues } from "../storage/settings.ts";
import type { BestLaps } from "../timing/best-laps.ts";
import { lapKey } from "../timing/lap-key.ts";
import { TRACK_IDS } from "../tracks/catalogue.ts";
import type { TrackShape } from "../tracks/generators.ts";
import { roadOf } from "../tracks/track-kind.ts";
import { CarTiles } from "./car-tiles.ts";
import { menuButton } from "./menu-button.ts";
import { MenuChoices, type MenuParts } from "./menu-choices.ts";
import { createModeTiles, MODE_WORDS } from "./mode-tiles.ts";
import { createRaceFields } from "./race-fields.ts";
import type { Screen } from "./screens.ts";
import { TrackTiles } from "./track-tiles.ts";
import { type WorkshopActions, workshopScreen } from "./workshop.ts";
import "./start-menu.css";

interface StartMenuParts extends MenuParts {
  bestLaps: BestLaps;
  drift: DriftJudge;
  cast: Cast;
}

export interface StartMenuActions extends Pick<WorkshopActions, "close" | "openTool" | "openPanel" | "openFile"> {
  /** Changes the race behind the menu. */
  preview(trackId: string, carId: string): void;
  startSeason(cup: string): void;
  showSeason(cup: string): void;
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

function scoreText(score: number | undefined, car: CarChoice): string {
  return score ? `Your best score over this distance in the ${carLabel(car)}: ${pointsText(score)}` : "";
}

/** The choice of race, over a live one that shows the chosen track and car. */
export function startMenu(parts: StartMenuParts, actions: StartMenuActions): Screen {
  const { settings, bestLaps, tracks, cars, medals, championships, drift, cast } = parts;
  const chosen = new MenuChoices(parts, actions.preview);

  function choose(changes: Partial<SettingValues>): void {
    chosen.trackId = changes.track ?? chosen.trackId;
    settings.change(changes);
  }

  function update(): void {
    chosen.update();
    describe();
  }

  function describe(): void {
    const { mode, ghost, weather } = settings.values;
    const laps = lapsToRace(settings.values);
    const { car, cup, trackId } = chosen;
    const preview = tracks.offer(trackId)?.preview ?? { detail: "" };
    const keyOf = (track: Preview) => lapKey(roadOf(track, weather), car);
    const [key, isStage, isCup] = [keyOf(preview), preview.map?.finish !== undefined, mode === "championship"];
    const goesOn = isCup && chosen.seasonUnderWay !== undefined;
    modeTiles.show(mode);
    cupTiles.show(cup);
    trackTiles.show(trackId, (track) => [bestLaps.get(keyOf(track))?.time, medals.won(keyOf(track))]);
    ghostTiles.show(key, ghost, bestLaps.get(key)?.time);
    carTiles.show(settings.values, isCup ? (chosen.seasonUnderWay?.car ?? CUPS[cup].car) : undefined);
    fields.show(settings.values, isStage, goesOn);
    cupTiles.element.hidden = !isCup;
    trackTiles.element.hidden = isCup;
    ghostTiles.element.hidden = mode !== "trial";
    start.disabled = isCup && !goesOn && championships.calendar(cup).length === 0;
    const record =
      mode === "drift" ? scoreText(drift.best(key, isStage ? 1 : laps), car) : recordText(bestLaps, key, car, !isStage);
    setText(best, isCup ? "" : record);
    setText(startLabel, goesOn ? "Continue" : MODE_WORDS[mode].start);
    setText(playerName, cast.playerName);
    player.style.setProperty("--accent", settings.values.colour || null);
  }

  function begin(): void {
    chosen.dispose();
    if (settings.values.mode !== "championship") actions.startRace(chosen.trackId);
    else if (chosen.seasonUnderWay) actions.showSeason(chosen.cup);
    else actions.startSeason(chosen.cup);
  }

  function openWorkshop(): void {
    const { trackId } = chosen;
    const editTrack = () => (TRACK_IDS.includes(trackId) ? actions.openTool("editor") : actions.editOwnTrack(trackId));
    const editCar = () => actions.editCar(cars.ready(settings.values.car));
    const chooseConvoy = () => choose(changesForMode("convoy", settings.values));
    actions.pushScreen(workshopScreen({ ...actions, editTrack, editCar, chooseConvoy }));
  }

  const modeTiles = createModeTiles((mode) => choose(changesForMode(mode, settings.values)));
  const cupTiles = createCupTiles(championships, tracks, (cup) => choose({ cup }));
  const ghostTiles = createGhostTiles(medals, (ghost) => choose({ ghost }));
  const playerName = el("span");
  const player = iconButton("helmet", playerName, () => actions.pushScreen(playerScreen(settings, actions.close)), {
    class: "who",
    title: "Your name and colour",
    "data-testid": "open-player",
  });
  const trackTiles = new TrackTiles(tracks, (track) => choose({ track }), [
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
        begin();
      },
    },
    el(
      "header",
      { class: "row" },
      el("h1", { class: "logo" }, "Whisker"),
      player,
      closeButton(actions.close, "Close the menu and watch"),
    ),
    el(
      "div",
      { class: "stack body" },
      ...[modeTiles, cupTiles, trackTiles, carTiles, ghostTiles, fields].map((part) => part.element),
    ),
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
  const watches = [
    settings.watch(update),
    tracks.library.store.watch(update),
    championships.watch(update),
    medals.watch(describe),
  ];
  function dispose(): void {
    chosen.dispose();
    for (const stopWatching of watches) stopWatching();
  }
  return { name: "start", element, dispose };
}
