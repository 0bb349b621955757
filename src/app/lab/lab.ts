import { diagnose } from "../../followers/diagnosis.ts";
import { DEFAULT_SETTINGS, type FollowerSettings, type Pattern } from "../../followers/settings.ts";
import { measureStepResponse } from "../../followers/step-response.ts";
import { FollowerWorld } from "../../followers/world.ts";
import { button, el, isTyping } from "../dom.ts";
import { COLOURS, KINDS, type Shown } from "./colours.ts";
import { ErrorPlot } from "./error-plot.ts";
import { createForceParts } from "./force-parts.ts";
import { createGuide, createVerdict } from "./guide.ts";
import { createLabSettings } from "./settings.ts";
import { listenForSteering } from "./steering.ts";
import { createLabView } from "./view.ts";
import "./lab.css";
import "./layout.css";

const PATTERNS: Record<Pattern, string> = {
  steered: "Steer",
  step: "Step",
  circle: "Circle",
  stopAndGo: "Stop and go",
};
const KIND_NAMES = { red: "Red chaser", blue: "Blue chain", green: "Green feedback" };
const SLOW_MOTION = 0.25;
/** Seconds. A longer frame is a stall or a hidden tab, and is not caught up. */
const LONGEST_FRAME = 0.25;

/** Fills `root` with the follower lab, until it is disposed. */
export function openFollowerLab(root: HTMLElement, { onClose }: { onClose(): void }): { dispose(): void } {
  const world = new FollowerWorld(DEFAULT_SETTINGS);
  const { settings } = world;
  const shown: Shown = { red: true, blue: true, green: true };
  const clock = { paused: false, slow: false };

  const view = createLabView(world, shown);
  const plot = new ErrorPlot(world);
  const pane = createLabSettings(settings, change);
  const forceParts = createForceParts(world.green[0]);
  const verdict = createVerdict(change);
  const guide = createGuide((lesson) => {
    show(lesson.shown);
    clock.paused = false;
    change(lesson.settings);
  });

  const switches: { element: HTMLElement; isOn(): boolean }[] = [];
  function addSwitch(label: string, isOn: () => boolean, press: () => void): HTMLElement {
    const element = button(label, () => {
      press();
      showSwitches();
    });
    switches.push({ element, isOn });
    return element;
  }

  function showSwitches(): void {
    for (const { element, isOn } of switches) element.setAttribute("aria-pressed", String(isOn()));
  }

  function show(kinds: Partial<Shown>): void {
    Object.assign(shown, kinds);
    if (shown.green && !world.greenRuns) world.restart();
    world.greenRuns = shown.green;
  }

  function showSettings(): void {
    const response = measureStepResponse(settings);
    plot.setResponse(response);
    verdict.show(diagnose(settings, response));
    pane.refresh();
    showSwitches();
  }

  /** Changes act at once. A step trial begins again too, so that what is plotted is one set of gains' work. */
  function change(changes: Partial<FollowerSettings>): void {
    Object.assign(settings, changes);
    if ("pattern" in changes || "links" in changes || settings.pattern === "step") world.restart();
    showSettings();
  }

  function startSteering(): void {
    if (settings.pattern === "steered") return;
    settings.pattern = "steered";
    showSettings();
  }

  const patterns = (Object.keys(PATTERNS) as Pattern[]).map((pattern) =>
    addSwitch(
      PATTERNS[pattern],
      () => settings.pattern === pattern,
      () => change({ pattern }),
    ),
  );
  const kinds = KINDS.map((kind) => {
    const element = addSwitch(
      KIND_NAMES[kind],
      () => shown[kind],
      () => show({ [kind]: !shown[kind] }),
    );
    element.dataset.kind = kind;
    element.style.setProperty("--kind", COLOURS[kind]);
    return element;
  });
  const pause = addSwitch(
    "Pause",
    () => clock.paused,
    () => (clock.paused = !clock.paused),
  );
  const slow = addSwitch(
    "Slow",
    () => clock.slow,
    () => (clock.slow = !clock.slow),
  );
  const group = (label: string, ...children: HTMLElement[]): HTMLElement =>
    el("div", { class: "lab-group", role: "group", "aria-label": label }, ...children);
  const runaway = el("p", { class: "lab-runaway", hidden: true }, "It ran away. Starting again…");
  view.element.append(
    runaway,
    el("div", { class: "lab-kinds", role: "group", "aria-label": "Followers shown" }, ...kinds),
  );

  const element = el(
    "div",
    { class: "lab", "data-testid": "follower-lab" },
    el("header", { class: "row spread" }, el("h1", {}, "Follower lab"), button("Close", onClose)),
    view.element,
    el(
      "div",
      { class: "lab-bar row spread" },
      group("The player's pattern", ...patterns),
      group(
        "Time",
        pause,
        slow,
        button("Restart", () => world.restart()),
      ),
    ),
    plot.element,
    el(
      "div",
      { class: "lab-side" },
      el("div", { class: "lab-guide" }, guide.walk, verdict.element, guide.presets),
      el("aside", { class: "lab-settings" }, pane.element, forceParts.element),
    ),
  );
  root.append(element);
  guide.go(0);

  const closing = new AbortController();
  listenForSteering(world.player, view, startSteering, closing.signal);
  const onKey = (event: KeyboardEvent): void => {
    if (event.code === "KeyP" && !event.repeat && !event.ctrlKey && !event.metaKey && !isTyping(event.target))
      pause.click();
  };
  window.addEventListener("keydown", onKey, { signal: closing.signal });

  function afterStep(): void {
    view.afterStep();
    plot.afterStep();
  }

  let last: number | undefined;
  let request = requestAnimationFrame(function frame(now) {
    request = requestAnimationFrame(frame);
    const seconds = Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME);
    last = now;
    if (!clock.paused) world.advance(clock.slow ? seconds * SLOW_MOTION : seconds, afterStep);
    runaway.hidden = !world.ranAway;
    element.dataset.time = world.time.toFixed(2);
    view.draw(seconds);
    plot.draw();
    forceParts.draw(clock.paused ? 0 : seconds);
  });

  return {
    dispose() {
      cancelAnimationFrame(request);
      closing.abort();
      for (const part of [view, plot, pane]) part.dispose();
      element.remove();
    },
  };
}
