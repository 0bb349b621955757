import type { RecordingHeader } from "../race/replay/recording.ts";
import { buildTrack } from "../track/build.ts";
import type { Track } from "../track/types.ts";
import type { Cast } from "./cast/cast.ts";
import type { Championships } from "./championship/championships.ts";
import type { Messages } from "./messages.ts";
import { replayResultsScreen } from "./screens/replay-results.ts";
import type { Screens } from "./screens/screens.ts";
import type { FinishWatcher } from "./session/finish.ts";
import { type RaceLauncher, randomSeed } from "./session/launcher.ts";
import type { Session, TrackChoice } from "./session/types.ts";
import type { Settings } from "./storage/settings.ts";
import type { Dock } from "./tools/dock.ts";
import { TRACK_IDS } from "./tracks/catalogue.ts";
import type { TrackShape } from "./tracks/generators.ts";
import type { TrackShelf } from "./tracks/track-shelf.ts";

/** Pixels of width from which a dock opens unasked. */
const ROOM_FOR_DOCK = 1000;

interface NavigationParts {
  session: Session;
  launcher: RaceLauncher;
  finish: FinishWatcher;
  screens: Screens;
  dock: Dock;
  messages: Messages;
  tracks: TrackShelf;
  settings: Settings;
  cast: Cast;
  championships: Championships;
  /** The race is being left for the main menu. */
  onMainMenu(): void;
}

/** Which screen follows which, from the menu through a race to its results. */
export class Navigation {
  /** Counts the choices of track, so that one that is slow to load can't overtake a later one. */
  private choices = 0;
  /** Whether the live race is the one that runs behind the menu. */
  private inDemo = false;

  constructor(private readonly parts: NavigationParts) {
    const { session, launcher, finish, screens, messages, tracks } = parts;
    session.on("race", () => {
      tracks.keep(session.setup);
      this.inDemo = launcher.startingDemo;
      if (this.inDemo) return;
      screens.closeAll();
      messages.clearError();
    });
    finish.onResultsDue(() => {
      if (screens.has("start")) void this.changeDemo();
      else if (!screens.has("results")) screens.open("results");
    });
  }

  /** On the track with this id if it is ready to race, or else on the last race's as it is now. */
  async openMainMenu(trackId?: string): Promise<void> {
    const { dock, session, tracks, launcher, settings, onMainMenu } = this.parts;
    dock.close();
    onMainMenu();
    const id =
      [trackId, tracks.keep(session.setup), settings.values.track].find((id) => id && tracks.has(id)) ?? TRACK_IDS[0];
    await launcher.startDemo(await this.load(id));
    this.showStartMenu();
  }

  /** Changes the race behind the menu. */
  async preview(trackId: string, carId: string): Promise<void> {
    const ticket = ++this.choices;
    const track = await this.load(trackId);
    if (track && ticket === this.choices) await this.changeDemo(track, carId);
  }

  async startRaceOn(trackId: string): Promise<void> {
    this.choices++;
    const track = await this.load(trackId);
    if (track) await this.startChosenRace(track);
  }

  /** Starts a championship's next race, or the first of a new season. */
  async startRound(cup: string, { isNewSeason = false } = {}): Promise<void> {
    const { messages, championships } = this.parts;
    this.choices++;
    await messages.attempt(async () => {
      if (isNewSeason) championships.begin(cup);
      await championships.startNextRound(cup);
    });
  }

  /** Starts the race that the menu's choices describe. */
  async startChosenRace(track: TrackChoice): Promise<boolean> {
    const { session, launcher, messages, dock } = this.parts;
    messages.clearError();
    const started = await launcher.startChosen(track);
    // The inspector holds the convoy's gains.
    if (started && session.setup.mode === "convoy" && innerWidth > ROOM_FOR_DOCK) await dock.open("inspector");
    return started;
  }

  /** Races on one of the user's tracks, or on a new one; under the menu, chooses it. */
  async useTrack(track: Track): Promise<boolean> {
    const { screens, launcher, settings, tracks } = this.parts;
    if (!screens.has("start")) return launcher.start({ track });
    this.choices++;
    if (!(await launcher.startDemo({ track }))) return false;
    settings.change({ track: tracks.keep({ track }) });
    this.showStartMenu();
    return true;
  }

  /** Races in one of the user's cars; under the menu, chooses it. */
  async useCar(id: string): Promise<boolean> {
    const { screens, launcher, settings } = this.parts;
    settings.change({ car: id });
    if (!screens.has("start")) return launcher.start({ car: await launcher.chosenCar() });
    await this.openMainMenu(settings.values.track);
    return true;
  }

  async useRandomTrack(shape: TrackShape): Promise<void> {
    await this.parts.messages.attempt(async () => {
      const { GENERATORS } = await import("./tracks/generators.ts");
      await this.useTrack(buildTrack(GENERATORS[shape](randomSeed())));
    });
  }

  showReplayResults(header: RecordingHeader): void {
    const { screens, session, cast } = this.parts;
    screens.closeAll();
    screens.push(replayResultsScreen(header, session.track.closed, cast, () => screens.close()));
  }

  /** Back from a replay, to the menu that it was opened from, or to the results if there are any. */
  afterReplay(): void {
    const { session, finish, screens } = this.parts;
    if (this.inDemo && session.player === null) void this.openMainMenu();
    else if (finish.resultsDue) screens.open("results");
  }

  /** Nobody asked for this race, so it never takes the place of one that somebody did, even while that loads. */
  private changeDemo(track?: TrackChoice, carId?: string): Promise<boolean> {
    const { launcher, screens, session } = this.parts;
    return launcher.startDemo(track, carId, () => screens.has("start") && !session.isStarting);
  }

  private load(trackId: string): Promise<TrackChoice | undefined> {
    return this.parts.messages.attempt(() => this.parts.tracks.load(trackId));
  }

  private showStartMenu(): void {
    this.parts.screens.closeAll();
    this.parts.screens.open("start");
  }
}
