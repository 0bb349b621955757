import { TICK } from "../../race/frame.ts";
import { CAMERAS } from "../../view/types.ts";
import { el, setText } from "../dom.ts";
import { cameraLabel, lapTime } from "../format.ts";
import { icon, iconButton } from "../icons.ts";
import type { Session } from "../session/types.ts";
import type { ReplaySource } from "./replay-source.ts";
import "./replay-bar.css";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];
/** Ticks that an arrow key moves by while playing; in a pause it is one. */
const SKIP = 5 / TICK;

/** The controls of a replay that the session is showing. */
export function openReplayBar(
  root: HTMLElement,
  session: Session,
  source: ReplaySource,
  actions: { showResults(): void; save(): void; close(): void },
): { dispose(): void } {
  const life = new AbortController();
  const { signal } = life;
  const clock = (tick: number): string => lapTime((tick - source.greenTick) * TICK, 1);
  const labelled = (label: string, id: string) => ({
    "aria-label": label,
    title: label,
    "data-testid": `replay-${id}`,
  });

  const play = iconButton("play", null, togglePause, { class: "primary", ...labelled("Pause", "play") });
  const scrubber = el("input", { type: "range", min: 0, max: source.ticks, ...labelled("Time", "scrubber") });
  const now = el("b", { "data-testid": "replay-time" });
  const speed = el(
    "select",
    labelled("Speed", "speed"),
    ...SPEEDS.map((value) => el("option", { value }, `${value}×`)),
  );
  const views = CAMERAS.map((value) => el("option", { value }, cameraLabel(value)));
  const camera = el("select", labelled("Camera", "camera"), ...views);
  const results = iconButton("flag", null, actions.showResults, labelled("Show the results", "results"));
  const bar = el(
    "div",
    { class: "replay-bar panel", role: "group", "aria-label": "Replay", "data-testid": "replay-bar" },
    el("div", { class: "timeline" }, now, scrubber, el("span", { class: "muted" }, clock(source.ticks)), results),
    play,
    speed,
    camera,
    iconButton("save", el("span", {}, "Save"), actions.save, labelled("Save the replay", "save")),
    iconButton("close", el("span", {}, "Close"), actions.close, labelled("Close the replay", "close")),
  );

  function togglePause(): void {
    session.paused = !session.paused;
  }

  let wasPaused: boolean | undefined;
  function show(): void {
    const { tick } = source.frame;
    setText(now, clock(tick));
    if (!source.scrubbing && scrubber.valueAsNumber !== tick) scrubber.valueAsNumber = tick;
    if (camera.value !== session.view.camera) camera.value = session.view.camera;
    if (speed.value !== String(session.timeScale)) speed.value = String(session.timeScale);
    if (session.paused === wasPaused) return;
    if (wasPaused && source.atEnd) source.seek(0);
    wasPaused = session.paused;
    play.replaceChildren(icon(wasPaused ? "play" : "pause"));
    play.title = play.ariaLabel = wasPaused ? "Play" : "Pause";
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { target, code } = event;
    const isFree = target === scrubber || !(target instanceof Element && target.matches("input, textarea, select"));
    const isCovered =
      target instanceof HTMLElement && (target.isContentEditable || target.closest("dialog, [role=dialog]"));
    if (!isFree || isCovered || event.altKey || event.ctrlKey || event.metaKey) return;
    const step = session.paused && !event.shiftKey ? 1 : SKIP;
    if (code === "ArrowLeft") source.seek(source.frame.tick - step);
    else if (code === "ArrowRight") source.seek(source.frame.tick + step);
    else if (code === "Space" && !(target instanceof HTMLButtonElement)) togglePause();
    else return;
    event.preventDefault();
    show();
  }

  function setScrubbing(scrubbing: boolean): void {
    source.scrubbing = scrubbing;
  }

  scrubber.addEventListener("input", () => {
    source.seek(scrubber.valueAsNumber);
    scrubber.ariaValueText = clock(source.frame.tick);
    show();
  });
  scrubber.addEventListener("pointerdown", () => setScrubbing(true));
  for (const type of ["pointerup", "pointercancel", "blur"])
    window.addEventListener(type, () => setScrubbing(false), { signal });
  speed.addEventListener("change", () => {
    session.timeScale = Number(speed.value);
  });
  camera.addEventListener("change", () => {
    session.view.camera = CAMERAS[camera.selectedIndex];
  });
  document.addEventListener("keydown", onKeyDown, { signal });
  const stops = [session.on("draw", show), session.on("change", show)];
  show();
  root.append(bar);
  play.focus();

  return {
    dispose() {
      life.abort();
      for (const stop of stops) stop();
      bar.remove();
    },
  };
}
