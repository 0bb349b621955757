import { createEngine } from "../host/create-race.ts";
import { createRaceView } from "../view/race-view.ts";
import { perform } from "./actions.ts";
import { type Address, readAddress } from "./address.ts";
import { el } from "./dom.ts";
import { acceptFiles } from "./files.ts";
import { Flow, LINK_PREFIX } from "./flow.ts";
import { createHud, type Hud } from "./hud/hud.ts";
import type { Action } from "./input/bindings.ts";
import { createInput, type Input } from "./input/input.ts";
import { startLoop } from "./loop.ts";
import { Messages } from "./messages.ts";
import { createReplays, type Replays } from "./replay/replays.ts";
import { Screens } from "./screens/screens.ts";
import { LiveSession } from "./session/live-session.ts";
import { Spectator } from "./session/spectator.ts";
import type { RaceSetup } from "./session/types.ts";
import { createSound, type Sound } from "./sound/sound.ts";
import { Settings } from "./storage/settings.ts";
import { BestLaps } from "./timing/best-laps.ts";
import { LapTimer } from "./timing/lap-timer.ts";
import { Dock } from "./tools/dock.ts";
import { Tools } from "./tools/tools.ts";
import { bundledTrack, TRACK_IDS } from "./tracks/catalogue.ts";

/** The race that an address starts, but for what it says. */
const DEFAULT_RACE = {
  trackId: "oval",
  mode: "spectate",
  drivers: ["classic"],
  cars: 8,
  car: "gt",
  laps: 3,
  seed: 1,
} as const;

/** The parts of the page, joined. Each screen and instrument takes what it needs from here. */
export class Page {
  readonly messages = new Messages(document.body);
  readonly bestLaps = new BestLaps();
  readonly flow: Flow = new Flow(this);
  readonly settings: Settings;
  readonly input: Input;
  readonly session: LiveSession;
  readonly spectator: Spectator;
  readonly timer: LapTimer;
  readonly screens: Screens;
  readonly dock: Dock;
  readonly tools: Tools;
  readonly hud: Hud;
  readonly sound: Sound;
  readonly replays: Replays;

  private readonly canvas = el("canvas", { role: "img", "aria-label": "The race" });
  private readonly stage = el("div", { class: "stage" }, this.canvas);
  private readonly root = el("main", { class: "page" });
  private readonly picker = document.getElementById("file") as HTMLInputElement;

  constructor(private readonly address: Address) {
    const overlay = el("div", { class: "screens" });
    this.root.append(el("div", { class: "scene" }, this.stage, overlay));
    document.body.prepend(this.root);

    this.settings = new Settings(address.display);
    this.input = createInput({ root: this.stage, onAction: this.act, onLost: () => this.hold() });
    this.input.setEnabled(false);
    this.session = new LiveSession(this.firstSetup(), {
      view: createRaceView(this.canvas, { quality: this.settings.values.quality }),
      human: this.input.driver,
      createRace: createEngine,
      showError: (error) => this.messages.showError(error),
      notify: (message) => this.messages.notify(message),
    });
    this.spectator = new Spectator(this.session);
    this.timer = new LapTimer(this.session, this.bestLaps);
    this.screens = new Screens(overlay, this.session, () => this.shareOutKeys());
    this.dock = new Dock(this.root, this);
    this.tools = new Tools(this.root, this);
    this.applySettings();
    this.hud = createHud(this);
    this.stage.append(this.hud.element);
    this.sound = createSound(this.session);
    const replayBar = el("div", { class: "replay-slot" });
    this.hud.foot.append(replayBar);
    this.replays = createReplays(this.session, replayBar, {
      showResults: (header) => this.flow.showReplayResults(header),
      onClose: () => this.flow.afterReplay(),
    });
    this.flow.listen();
    this.session.on("change", () => this.shareOutKeys());
  }

  readonly act = (action: Action): void => perform(this, action);

  readonly pickFile = (): void => this.picker.click();

  /** Runs a task, and shows whatever it throws. */
  readonly attempt = async <Result>(task: () => Promise<Result>): Promise<Result | undefined> => {
    try {
      return await task();
    } catch (error) {
      this.messages.showError(error);
      return undefined;
    }
  };

  /** Starts what the address asks for. If it can't be had, the menu opens with the reason over it. */
  async open(): Promise<void> {
    const { address, session, flow } = this;
    session.view.rays = address.rays;
    const linked = location.hash.startsWith(LINK_PREFIX);
    const started = linked ? await flow.openLink() : address.direct && (await session.start());
    if (!started) await flow.openMenu();
    if (!session.race) throw new Error(this.messages.error);
    if (address.faults.length > 0) this.messages.showError(address.faults.join("\n"));
    this.input.setEnabled(true);
    startLoop(this, this.canvas);
    if (address.tool) await this.tools.open(address.tool);
    else if (address.inspector) await this.dock.open("inspector");
    window.addEventListener("popstate", () => void this.tools.followAddress());
    acceptFiles(this, this.picker);
  }

  private firstSetup(): RaceSetup {
    const { direct, race } = this.address;
    const kept = TRACK_IDS.find((id) => id === this.settings.values.track);
    const chosen = { ...DEFAULT_RACE, ...(!direct && kept && { trackId: kept }), ...race };
    // As on the command line, a list of drivers is the field unless the number of cars is given too.
    const cars = race.cars ?? (race.drivers && race.drivers.length > 1 ? race.drivers.length : chosen.cars);
    return { ...chosen, cars, track: bundledTrack(chosen.trackId) };
  }

  private applySettings(): void {
    const { session, settings } = this;
    settings.watch(({ unit, quality, camera }) => {
      if (quality) session.view.quality = quality;
      if (camera) session.view.camera = camera;
      if (unit) session.speedType = unit;
    });
  }

  /** The keys drive the car, or work the screen that covers it, never both. */
  private shareOutKeys(): void {
    const { current, modal } = this.screens;
    this.input.setDriving(this.spectator.driving && current === undefined);
    this.stage.inert = modal;
    this.root.classList.toggle("in-menu", this.screens.has("start"));
  }

  private hold(): void {
    this.session.paused = true;
  }
}

export async function openPage(): Promise<void> {
  const page = new Page(readAddress(location.search, TRACK_IDS));
  await page.open();
  const { session, hud } = page;
  const advance = (ticks: number) => session.advance(ticks).then(hud.refresh);
  // For tests and the console.
  Object.assign(window, { whisker: { session, advance } });
}
