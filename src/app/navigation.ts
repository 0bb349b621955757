import type { RecordingHeader } from "../race/replay/recording.ts";
import { buildTrack } from "../track/build.ts";
import type { Track } from "../track/types.ts";
import type { Messages } from "./messages.ts";
import { replayResultsScreen } from "./screens/replay-results.ts";
import type { Screens } from "./screens/screens.ts";
import type { FinishWatcher } from "./session/finish.ts";
import { type RaceLauncher, randomSeed } from "./session/launcher.ts";
import type { Session, TrackChoice } from "./session/types.ts";
import type { Dock } from "./tools/dock.ts";

/** Pixels of width from which a dock opens unasked. */
const ROOM_FOR_DOCK = 1000;

interface NavigationParts {
  session: Session;
  launcher: RaceLauncher;
  finish: FinishWatcher;
  screens: Screens;
  dock: Dock;
  messages: Messages;
  /** The race is being left for the main menu. */
  onMainMenu(): void;
}

/** Which screen follows which, from the menu through a race to its results. */
export class Navigation {
  constructor(private readonly parts: NavigationParts) {
    const { session, launcher, finish, screens, messages } = parts;
    session.on("race", () => {
      if (launcher.startingDemo) return;
      screens.closeAll();
      messages.clearError();
    });
    finish.onResultsDue(() => {
      if (screens.has("start")) void launcher.startDemo();
      else if (!screens.has("results")) screens.open("results");
    });
  }

  async openMainMenu(): Promise<void> {
    const { dock, launcher, onMainMenu } = this.parts;
    dock.close();
    onMainMenu();
    await launcher.startDemo();
    this.showStartMenu();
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

  /** Races on a track from a file or the generator; under the menu, chooses it. */
  async useTrack(track: Track): Promise<boolean> {
    const { screens, launcher } = this.parts;
    if (!screens.has("start")) return launcher.start({ track });
    const started = await launcher.startDemo({ track });
    if (started) this.showStartMenu();
    return started;
  }

  async useRandomTrack(): Promise<void> {
    await this.parts.messages.attempt(async () => {
      const { generateTrack } = await import("../track/generate.ts");
      await this.useTrack(buildTrack(generateTrack(randomSeed())));
    });
  }

  showReplayResults(header: RecordingHeader): void {
    const { screens } = this.parts;
    screens.closeAll();
    screens.push(replayResultsScreen(header, () => screens.close()));
  }

  /** Back from a replay, to the results if there are any. */
  afterReplay(): void {
    if (this.parts.finish.resultsDue) this.parts.screens.open("results");
  }

  private showStartMenu(): void {
    this.parts.screens.closeAll();
    this.parts.screens.open("start");
  }
}
