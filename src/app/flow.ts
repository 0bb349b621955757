import type { Frame } from "../race/frame.ts";
import type { RecordingHeader } from "../race/replay/recording.ts";
import { otherRules } from "../race/rules.ts";
import { buildTrack } from "../track/build.ts";
import { gridSlots } from "../track/grid.ts";
import type { Track } from "../track/types.ts";
import { lapTime } from "./format.ts";
import type { Page } from "./page.ts";
import { replayResultsScreen } from "./screens/replay-results.ts";
import { resultsScreen } from "./screens/results.ts";
import { startMenu } from "./screens/start-menu.ts";
import { driversOf } from "./session/grid.ts";
import type { RaceSetup } from "./session/types.ts";

/** Ticks that the race behind the menu has run before it is seen, so that it is under way. */
const HEAD_START = 420;
/** Ticks from the player's finish to the results, so that a key meant for the car presses no button. */
const RESULTS_DELAY = 90;
/** The race behind the menu. */
const SHOWCASE = { mode: "spectate", drivers: ["classic"], cars: 8, laps: 3 } as const;
/** Pixels of width from which a dock opens unasked. */
const ROOM_FOR_DOCK = 1000;
/** How a link's hash begins. */
export const LINK_PREFIX = "#race=";

type TrackChoice = Pick<RaceSetup, "track" | "trackId">;

function randomSeed(): number {
  return 1 + Math.floor(Math.random() * 9999);
}

/** The way from one screen and race to the next. */
export class Flow {
  /** The last track that was opened, drawn or generated, which the menu offers beside the bundled ones. */
  ownTrack: Track | undefined;
  /** The car that the player drove to its end, and the tick on which that came. */
  private finish: { car: number; tick: number } | undefined;
  private resultsShown = false;
  /** Starts of the menu's own race that are under way. Any other race closes the menu. */
  private showcasing = 0;

  constructor(private readonly page: Page) {}

  get playersCar(): number | null {
    return this.finish?.car ?? this.page.session.player;
  }

  /** Whether the player has finished, and the results are yet to open. */
  get finishing(): boolean {
    return this.finish !== undefined && !this.resultsShown;
  }

  listen(): void {
    const { session, screens, timer, messages, replays } = this.page;
    session.on("race", () => {
      this.finish = undefined;
      this.resultsShown = false;
      if (session.setup.trackId === undefined) this.ownTrack = session.setup.track;
      if (this.showcasing === 0) screens.closeAll();
    });
    session.on("tick", (frame) => this.watchForTheEnd(frame));
    timer.onBestLap((lap) => {
      replays.keepGhost(lap);
      if (session.race.frame.cars[lap.car].standing.status === "racing")
        messages.notify(`★ New best lap: ${lapTime(lap.time)}`);
    });
    window.addEventListener("hashchange", () => void this.openLink());
  }

  /** Starts a race with as many of its cars as the track holds, and takes any link out of the address. */
  private async start(changes: Partial<RaceSetup>): Promise<boolean> {
    const { session, messages } = this.page;
    const { track, cars, mode } = { ...session.setup, ...changes };
    const room = Math.max(1, gridSlots(track.line, track.obstacles, cars).length);
    if (!(await session.start({ ...changes, cars: room }))) return false;
    if (room < cars && mode !== "trial") messages.notify(`This track's grid holds ${room} of the ${cars} cars.`);
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
    return true;
  }

  async restart(): Promise<void> {
    await this.page.session.start();
  }

  /** Starts the race that the menu's choices describe. */
  async startChosenRace(track: TrackChoice): Promise<boolean> {
    const { settings, messages, dock } = this.page;
    const { mode, car, opponents, level, laps } = settings.values;
    messages.clearError();
    const changes = { ...track, mode, car, laps, cars: opponents + 1, drivers: driversOf(level), seed: randomSeed() };
    const started = await this.start(changes);
    // The inspector holds the convoy's gains.
    if (started && mode === "convoy" && innerWidth > ROOM_FOR_DOCK) await dock.open("inspector");
    return started;
  }

  /** Starts the race that runs behind the menu. */
  async showcase(track?: TrackChoice): Promise<boolean> {
    const { session, settings } = this.page;
    this.showcasing++;
    const changes = { ...track, ...SHOWCASE, car: settings.values.car, seed: randomSeed(), commands: undefined };
    const started = await this.start(changes).finally(() => this.showcasing--);
    if (started) await session.advance(HEAD_START);
    return started;
  }

  async openMenu(): Promise<void> {
    this.page.dock.close();
    this.page.tools.forgetTest();
    await this.showcase();
    this.showMenu();
  }

  /** Races on a track from a file or the generator; under the menu, chooses it. */
  async useTrack(track: Track): Promise<boolean> {
    const { screens } = this.page;
    if (!screens.has("start")) return this.start({ track });
    const started = await this.showcase({ track });
    if (started) this.showMenu();
    return started;
  }

  async randomTrack(): Promise<void> {
    await this.page.attempt(async () => {
      const { generateTrack } = await import("../track/generate.ts");
      await this.useTrack(buildTrack(generateTrack(randomSeed())));
    });
  }

  /** Starts the race that the address's hash describes, and says whether it did. */
  async openLink(): Promise<boolean> {
    if (!location.hash.startsWith(LINK_PREFIX)) return false;
    const started = await this.page.attempt(async () => {
      const { readLink } = await import("./link/link.ts");
      const { rules, ...setup } = await readLink(location.hash);
      if (!(await this.page.session.start({ commands: undefined, ...setup }))) return false;
      const other = otherRules(rules);
      if (other) this.page.messages.notify(`This link was made under ${other}, so the race may run differently.`);
      return true;
    });
    return started === true;
  }

  async copyLink(): Promise<void> {
    await this.page.attempt(async () => (await import("./link/link.ts")).copyLink(this.page.session));
  }

  watchReplay(): void {
    this.page.screens.closeAll();
    this.page.replays.watch();
  }

  showReplayResults(header: RecordingHeader): void {
    const { screens } = this.page;
    screens.closeAll();
    screens.open(replayResultsScreen(header, () => screens.close()));
  }

  /** Back from a replay, to the results if there are any. */
  afterReplay(): void {
    if (this.resultsShown) this.page.screens.open(resultsScreen(this.page));
  }

  private showMenu(): void {
    this.page.screens.closeAll();
    this.page.screens.open(startMenu(this.page));
  }

  private watchForTheEnd({ cars, events, tick }: Frame): void {
    const { session, screens } = this.page;
    const { player } = session;
    const playerIsDone =
      player !== null &&
      (cars[player].standing.status === "retired" ||
        events.some(({ type, car }) => type === "finish" && car === player));
    if (playerIsDone) {
      this.finish ??= { car: player, tick };
      session.command({ type: "handBack", car: player });
    }
    const due = this.finish ? tick >= this.finish.tick + RESULTS_DELAY : session.race.over;
    if (this.resultsShown || !due) return;
    this.resultsShown = true;
    if (screens.has("start")) void this.showcase();
    else if (!screens.has("results")) screens.open(resultsScreen(this.page));
  }
}
