import { loadHavok } from "../../host/havok.ts";
import type { Trainer } from "../../learning/trainer/trainer.ts";
import type { Havok } from "../../physics/havok.ts";
import { forgetParameters, readAddress } from "../address.ts";
import { BotLog } from "../bots/bot-log.ts";
import { botSetup } from "../bots/remote-bot.ts";
import type { Library } from "../documents/library.ts";
import { button, download, el, setText } from "../dom.ts";
import { lapTime } from "../format.ts";
import { iconButton } from "../icons.ts";
import type { Messages } from "../messages.ts";
import { randomSeed } from "../session/launcher.ts";
import type { RaceSetup } from "../session/types.ts";
import { TRACK_IDS } from "../tracks/catalogue.ts";
import { TrackShelf } from "../tracks/track-shelf.ts";
import { ChoiceMemory, type Choices, GENERATED } from "./choice-memory.ts";
import { createChoices } from "./choices.ts";
import { CrowdView } from "./crowd-view.ts";
import { Lesson, type Pace } from "./lesson.ts";
import { NetworkView } from "./network-view.ts";
import { ProgressPlots } from "./progress.ts";
import "./train.css";

const PACE_NAMES: Record<Pace, string> = { paused: "Pause", slow: "Slow", fast: "Fast", flatOut: "Flat out" };
/** Seconds. A longer frame is a stall or a hidden tab, and is not caught up. */
const LONGEST_FRAME = 0.5;
const RACE = { mode: "drive", car: "gt", laps: 2 } as const;

interface TrainOptions {
  messages: Messages;
  onClose(): void;
  onDrive(drive: Partial<RaceSetup>): void;
}

/** It waits while the user races or is elsewhere, and then goes on. */
let lesson: Lesson | undefined;
let pace: Pace = "fast";

function describeBest({ best, plan }: Trainer): string {
  if (!best) return "The first trial is on its way.";
  const { laps, cleanLaps, speed, generation } = best.trial;
  const clean = laps.filter(({ isClean }) => isClean);
  if (cleanLaps === 0)
    return `No clean lap yet. The best got ${Math.floor(100 * Math.max(...laps.map(({ share }) => share)))}% of the way.`;
  const pace =
    plan.tracks.length > 0
      ? `the quickest in ${lapTime(Math.min(...clean.map(({ seconds }) => seconds)), 1)}`
      : `at ${Math.round(3.6 * speed)} km/h`;
  return `Generation ${generation} drove ${cleanLaps} of ${laps.length} trial laps cleanly, ${pace}.`;
}

function openTrainer(
  root: HTMLElement,
  library: Library,
  havok: Havok,
  { messages, onClose, onDrive }: TrainOptions,
): { dispose(): void } {
  const tracks = new TrackShelf(library);
  const memory = new ChoiceMemory(tracks);
  const asked = readAddress(location.search, TRACK_IDS).race;
  const [view, network, plots] = [new CrowdView(), new NetworkView(), new ProgressPlots()];
  let choices = lesson?.choices ?? memory.recall(asked);
  let isOpen = true;
  /** What the plots and the network were last drawn from. */
  const drawn = { plots: "", network: "" };

  async function begin(changes: Partial<Choices>): Promise<void> {
    const wanted = { ...choices, ...changes };
    choices = wanted;
    forgetParameters(memory.keep(wanted, asked));
    // A click must not get the old driver while a track is loading.
    lesson?.dispose();
    lesson = undefined;
    for (const each of results) each.disabled = true;
    await messages.attempt(async () => {
      const track = wanted.track === GENERATED ? undefined : await tracks.load(wanted.track);
      if (wanted !== choices || !isOpen) return;
      lesson = new Lesson(wanted, track, { havok, library, onError: (error) => messages.showError(error) });
      drawn.plots = drawn.network = "";
      setPace(pace === "paused" ? "fast" : pace);
    });
  }

  function setPace(next: Pace): void {
    pace = next;
    lesson?.setPace(pace);
    for (const each of paces) each.setAttribute("aria-pressed", String(each.dataset.pace === pace));
  }

  function race(): void {
    const bot = lesson?.keep();
    if (!lesson || !bot) return;
    const log = new BotLog(bot, (message) => messages.showError(message));
    onDrive({ ...botSetup(bot, ["racer"], log), ...lesson.shown, ...RACE, seed: randomSeed() });
  }

  function save(): void {
    const bot = lesson?.keep();
    if (bot) download(bot.fileName, bot.source, "text/javascript");
  }

  function toggleWhole(): void {
    view.isWhole = !view.isWhole;
    whole.setAttribute("aria-pressed", String(view.isWhole));
  }

  const paces = (Object.keys(PACE_NAMES) as Pace[]).map((each) =>
    button(PACE_NAMES[each], () => setPace(each), { "data-pace": each, "data-testid": `train-${each}` }),
  );
  const whole = button("Whole track", toggleWhole, { "aria-pressed": false });
  const again = iconButton("restart", "Start again", () => void begin({ seed: randomSeed() }), {
    "data-testid": "train-again",
  });
  const results = [
    iconButton("flag", "Race it", race, { class: "primary", "data-testid": "train-race" }),
    iconButton("save", "Download", save, { "data-testid": "train-save" }),
  ];
  const [title, tally] = [el("h2"), el("p")];
  const best = el("p", { role: "status", "data-testid": "train-best" });
  const practised = el("p", { class: "muted" });
  const element = el(
    "div",
    { class: "train", "data-testid": "trainer" },
    el(
      "header",
      { class: "row spread" },
      el("h1", {}, "Train a driver"),
      button("Close", () => onClose()),
    ),
    el("div", { class: "train-stage" }, view.surface.canvas, el("div", { class: "train-caption" }, title, tally)),
    el(
      "div",
      { class: "train-bar row spread" },
      el("div", { class: "row", role: "group", "aria-label": "Pace" }, ...paces),
      el("div", { class: "row" }, whole, again),
    ),
    plots.element,
    el(
      "aside",
      { class: "train-side" },
      el("section", { class: "train-result" }, best, practised, el("div", { class: "row" }, ...results)),
      el("section", { class: "train-network" }, el("h3", {}, "The leader's network"), network.surface.canvas),
      createChoices(
        tracks,
        () => choices,
        (changes) => void begin(changes),
      ),
    ),
  );
  root.append(element);

  function draw(current: Lesson, seconds: number): void {
    const { crowd, run } = current;
    const crowdSeconds = current.advance(seconds);
    view.draw(crowd, current.blend, crowdSeconds || seconds);
    const thoughts = `${crowd.time} ${network.surface.canvas.clientWidth} ${network.surface.canvas.clientHeight}`;
    if (drawn.network !== thoughts) network.draw(crowd);
    if (drawn.plots !== String(run.history.length)) plots.show(run.history);
    Object.assign(drawn, { network: thoughts, plots: String(run.history.length) });
    const counts = (["driving", "crashed", "finished"] as const).map((state) => [crowd.count(state), state] as const);
    setText(title, `Generation ${crowd.generation}`);
    setText(tally, counts.flatMap(([count, state]) => (count > 0 ? `${count} ${state}` : [])).join(" · "));
    setText(best, describeBest(run.trainer));
    setText(practised, `${Math.round(run.trainer.practised / 60)} minutes of practice so far.`);
    for (const each of results) each.disabled = !run.trainer.best;
    element.dataset.generations = String(run.history.length);
  }

  let last: number | undefined;
  let request = requestAnimationFrame(function frame(now) {
    request = requestAnimationFrame(frame);
    if (lesson) draw(lesson, Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME));
    last = now;
  });
  setPace(pace);
  if (!lesson) void begin({});

  return {
    dispose() {
      isOpen = false;
      cancelAnimationFrame(request);
      lesson?.setPace("paused");
      plots.dispose();
      element.remove();
    },
  };
}

/** Readies the screen on which a driver is trained. */
export async function prepareTrainer(library: Library) {
  const havok = await loadHavok();
  return (root: HTMLElement, options: TrainOptions) => openTrainer(root, library, havok, options);
}
