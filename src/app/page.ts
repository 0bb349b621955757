import { createEngine } from "../host/create-race.ts";
import type { Action } from "../input/bindings.ts";
import { conditionsOf } from "../track/conditions.ts";
import { createRaceView } from "../view/race-view.ts";
import { createActions, goBack } from "./actions.ts";
import { forgetParameters, overruledBy, readAddress } from "./address.ts";
import { withAssists } from "./cars/assists.ts";
import { CarShelf } from "./cars/car-shelf.ts";
import { Cast } from "./cast/cast.ts";
import { addressHasChallenge, Challenges } from "./challenge/challenges.ts";
import { type ChampionshipActions, championshipScreen } from "./championship/championship-screen.ts";
import { Championships } from "./championship/championships.ts";
import { nextRound } from "./championship/season.ts";
import { openLibrary } from "./documents/open-library.ts";
import { el } from "./dom.ts";
import { DriftJudge } from "./drift/drift-judge.ts";
import { listenForFiles } from "./files/file-input.ts";
import { type FileTargets, openFile } from "./files/open-file.ts";
import { openThing } from "./files/open-thing.ts";
import { firstRace } from "./first-race.ts";
import { DriverAids } from "./guide/driver-aids.ts";
import { createHud } from "./hud/hud.ts";
import { createInput } from "./input/input.ts";
import { addressHasLink, copyLink, openLink } from "./link/lazy.ts";
import { startLoop } from "./loop.ts";
import { MedalHunt } from "./medals/medal-hunt.ts";
import { Medals } from "./medals/medals.ts";
import { Messages } from "./messages.ts";
import { Navigation } from "./navigation.ts";
import { RecentRaces } from "./replay/recent-races.ts";
import { createReplays } from "./replay/replays.ts";
import { helpScreen } from "./screens/help.ts";
import { type PauseMenuActions, pauseMenu } from "./screens/pause-menu.ts";
import { type ResultsActions, resultsScreen } from "./screens/results.ts";
import { Screens } from "./screens/screens.ts";
import { settingsScreen } from "./screens/settings.ts";
import { type StartMenuActions, startMenu } from "./screens/start-menu.ts";
import { type ThingsActions, thingsScreen } from "./screens/things.ts";
import { FinishWatcher } from "./session/finish.ts";
import { RaceLauncher } from "./session/launcher.ts";
import { LiveSession } from "./session/live-session.ts";
import { Spectator } from "./session/spectator.ts";
import { createSound } from "./sound/sound.ts";
import { NEWER_RECORDS, newerRecordFound } from "./storage/record.ts";
import { Settings } from "./storage/settings.ts";
import { BestLaps } from "./timing/best-laps.ts";
import { lapKey } from "./timing/lap-key.ts";
import { LapTimer } from "./timing/lap-timer.ts";
import { Dock } from "./tools/dock.ts";
import { Tools } from "./tools/tools.ts";
import { TRACK_IDS } from "./tracks/catalogue.ts";
import { trackKind } from "./tracks/track-kind.ts";
import { TrackShelf } from "./tracks/track-shelf.ts";
import { LazyVersus } from "./versus/lazy.ts";

/**
 * Builds the page's parts, hands each what it uses, and starts what the address asks for. A part reaches one that is
 * built after it only through a callback. They hear the session's events in the order in which they are built.
 */
export async function openPage(): Promise<void> {
  const address = readAddress(location.search, TRACK_IDS);
  const picker = document.getElementById("file") as HTMLInputElement;
  const canvas = el("canvas", { role: "img", "aria-label": "The race" });
  const stage = el("div", { class: "stage" }, canvas);
  const overlay = el("div", { class: "screens" });
  const replaySlot = el("div", { class: "replay-slot" });
  const root = el("main", { class: "page" }, el("div", { class: "scene" }, stage, overlay));
  document.body.prepend(root);

  // The race, and what follows it.
  const messages = new Messages(document.body);
  const library = await openLibrary(messages);
  void newerRecordFound.then(() => messages.showLasting(NEWER_RECORDS));
  const tracks = new TrackShelf(library);
  const cars = new CarShelf(library);
  const settings = new Settings(address.display);
  const input = createInput({ root: stage, onAction: act, onEscape: () => goBack(actionTargets), onLost: pause });
  input.setEnabled(false);
  const session = new LiveSession(firstRace(address, settings.values), {
    view: createRaceView(canvas, { quality: settings.values.quality }),
    human: input.driver,
    prepare: (setup): Promise<void> => versus.prepare(setup),
    createRace: createEngine,
    showError: (error) => messages.showError(error),
    notify: (message) => messages.notify(message),
  });
  session.view.rays = address.rays;
  settings.watch(({ unit, quality, camera }) => {
    if (quality) session.view.quality = quality;
    if (camera) session.view.camera = camera;
    if (unit) session.speedType = unit;
  });
  settings.watch((changes) => forgetParameters(overruledBy(changes, address)));
  const launcher = new RaceLauncher(session, settings, cars);
  const spectator = new Spectator(session);
  const aids = new DriverAids(session, settings);
  session.on("draw", () => aids.apply(session.view, session.player, input.driver.looksBehind));
  const bestLaps = new BestLaps();
  const timer = new LapTimer(session, bestLaps);
  const cast = new Cast(session, settings);
  const medals = new Medals(bestLaps);
  const hunt = new MedalHunt(session, timer, medals, settings);
  const drift = new DriftJudge(session, timer);
  const championships = new Championships({ session, launcher, tracks, settings });
  const sound = createSound(session);
  const recent = new RecentRaces({ session, library, isDemo: () => launcher.startingDemo });
  const replays = createReplays(session, replaySlot, recent, {
    showResults: (header) => navigation.showReplayResults(header),
    onClose: () => navigation.afterReplay(),
    chosenCamera: () => settings.values.camera,
    chosenLaps: hunt,
  });
  timer.onBestLap(replays.keepGhost);
  timer.onBestStart(replays.keepGhost);
  const finish = new FinishWatcher(session);
  finish.onResultsDue(() => recent.save());

  // What is shown over it, beside it and in its place.
  const screenEvents = { onChange: routeInput, onClose: () => messages.clearError() };
  const screens: Screens = new Screens(overlay, session, screenEvents, {
    start: () => startMenu({ session, tracks, cars, settings, bestLaps, medals, championships, drift, cast }, menu),
    pause: () => pauseMenu(spectator, session.setup.mode === "trial", menu),
    results: () =>
      resultsScreen(
        {
          session,
          timer,
          cast,
          hunt,
          drift,
          challenges,
          cup: championships.racing,
          isTestDrive: tools.testing === "editor",
        },
        menu,
      ),
    settings: () => settingsScreen({ settings, sound, replays, input }, menu.close),
    things: () => thingsScreen(library, messages, menu),
    help: () => helpScreen(input, menu.close),
  });
  const dock = new Dock(root, { session, spectator, screens, messages, library });
  const hud = createHud({ session, spectator, timer, finish, input, screens, dock, settings, cast, hunt, drift, act });
  hud.foot.append(replaySlot);
  stage.append(hud.element);
  const raceIsShown = (): boolean => tools.current === undefined;
  const versus: LazyVersus = new LazyVersus({
    session,
    screens,
    settings,
    input,
    cast,
    act,
    stage,
    hud,
    raceIsShown,
    onChange: placeNotices,
  });
  const challenges: Challenges = new Challenges(
    { session, timer, screens, cars, settings, foot: hud.foot },
    replays.recording,
  );
  const tools: Tools = new Tools(messages, library, {
    element: root,
    foot: hud.foot,
    suspend() {
      dock.close();
      screens.closeAll();
      // One last, paused frame lets the engines fall silent.
      pause();
      session.animate(0);
      input.setEnabled(false);
      messages.placeNotices(undefined);
    },
    resume() {
      input.setEnabled(true);
      placeNotices();
    },
    openMainMenu(id) {
      if (id !== undefined && cars.has(id)) settings.change({ car: id });
      return navigation.openMainMenu(id);
    },
    testTrack: (track) => navigation.startChosenRace({ track }),
    testCar: (drive) => launcher.start(drive),
  });
  const onMainMenu = () => tools.endTestDrive();
  const navigation: Navigation = new Navigation({
    session,
    launcher,
    finish,
    screens,
    dock,
    messages,
    tracks,
    settings,
    cast,
    championships,
    onMainMenu,
  });

  // What the player can ask for.
  const actionTargets = { session, spectator, screens, settings, dock, sound, input, closeReplay: replays.close };
  const perform = createActions(actionTargets);
  const menu: StartMenuActions & PauseMenuActions & ResultsActions & ThingsActions & ChampionshipActions = {
    close: () => screens.close(),
    openScreen: (name) => screens.open(name),
    pushScreen: (screen) => screens.push(screen),
    openPanel: (name) => dock.open(name),
    openTool: (name) => tools.open(name),
    openFile: () => picker.click(),
    openMainMenu: () => navigation.openMainMenu(),
    preview: (trackId, carId) => navigation.preview(trackId, carId),
    startSeason: (cup) => navigation.startRound(cup, { isNewSeason: true }),
    startNextRound: (cup) => navigation.startRound(cup),
    showSeason: (cup) => screens.push(championshipScreen(cup, { championships, tracks, cars, cast }, menu)),
    useRandomTrack: (shape) => navigation.useRandomTrack(shape),
    editTrack: () => tools.open("editor", tracks.toEdit((session.source ?? session.setup).track)),
    editOwnTrack: (id) => tools.open("editor", id),
    editCar: (id) => tools.open("garage", id),
    openThing: (entry) =>
      openThing(entry, { ...fileTargets, tracks, editTrack: menu.editOwnTrack, editCar: menu.editCar }),
    bestLapOn: (road) => bestLaps.get(lapKey(road, withAssists(cars.peek(settings.values.car), settings.values)))?.time,
    startRace: (trackId) => navigation.startRaceOn(trackId),
    watchRays() {
      screens.closeAll();
      session.view.rays = true;
    },
    restart: () => session.start(),
    resume() {
      session.paused = false;
    },
    takeOver: () => act("takeOver"),
    copyLink: () => copyLink(session),
    sendChallenge: () => messages.attempt(() => challenges.send()),
    watchReplay() {
      screens.closeAll();
      replays.watch();
    },
    saveReplay: replays.save,
  };
  const fileTargets: FileTargets = {
    messages,
    screens,
    useTrack: (track) => navigation.useTrack(track),
    editUnfinished: (file) => tools.open("editor", library.add(trackKind, file).id),
    library,
    cars,
    useCar: (id) => navigation.useCar(id),
    openReplay: replays.open,
    openChallenge: (file) => challenges.openFile(file),
    openBot: (bot) => dock.open("bots", bot),
  };

  function act(action: Action): void {
    perform(action);
    refresh();
  }

  function refresh(): void {
    hud.refresh();
    versus.screen?.refresh();
  }

  function pause(): void {
    session.paused = true;
  }

  /** The keys drive the car, or work the screen that covers it, never both. */
  function routeInput(): void {
    input.setDriving(spectator.driving && screens.current === undefined);
    stage.inert = screens.modal;
    root.classList.toggle("in-menu", screens.has("start"));
    placeNotices();
  }

  function placeNotices(): void {
    messages.placeNotices(root.isConnected && !screens.current ? (versus.screen?.centre ?? hud.centre) : undefined);
  }
  session.on("change", routeInput);

  // The first race. If the address's can't be had, the menu opens with the reason over it.
  if (address.championship) settings.change({ mode: "championship", ...conditionsOf(address.race) });
  const followLink = () =>
    messages.attempt(() => (addressHasChallenge() ? challenges.openLink() : openLink(session, messages, cars)));
  window.addEventListener("hashchange", followLink);
  const started =
    addressHasLink() || addressHasChallenge() ? await followLink() : address.direct && (await session.start());
  if (!started) await navigation.openMainMenu(address.direct ? undefined : settings.values.track);
  if (!session.race) throw new Error(messages.error);

  input.setEnabled(true);
  startLoop(canvas, { session, spectator, messages, raceIsShown });
  const season = address.championship && !started && championships.season(settings.values.cup);
  if (season && nextRound(season)) menu.showSeason(settings.values.cup);
  if (address.tool) await tools.open(address.tool);
  else if (address.inspector) await dock.open("inspector");
  if (address.race.laps && !session.track.closed) session.notify("A stage is driven once, so laps was ignored.");
  if (address.faults.length > 0) messages.showError(address.faults.join("\n"));
  window.addEventListener("popstate", () => tools.followAddress());
  listenForFiles(picker, raceIsShown, (file) => openFile(file, fileTargets), messages);

  // For tests and the console.
  Object.assign(window, {
    whisker: { session, library, advance: (ticks: number) => session.advance(ticks).then(refresh) },
  });
}
