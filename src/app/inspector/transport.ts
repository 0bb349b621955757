import { button, el, setText } from "../dom.ts";
import { icon } from "../icons.ts";
import type { Session } from "../session/types.ts";
import type { Panel } from "./panel.ts";

const TIME_SCALES = [
  [0.1, "⅒", "A tenth of normal speed"],
  [0.25, "¼", "Slow motion"],
  [1, "1×", "Normal speed"],
  [4, "4×", "Fast forward"],
] as const;

/** Pause, single step, slow motion and fast forward. */
export function createTransport(session: Session): Panel {
  const pause = button(icon("pause"), () => (session.paused = !session.paused), {
    "aria-label": "Pause",
    title: "Pause",
  });
  const step = button("Step", () => session.step(), { title: "Pause, and run 1/60 s" });
  const scales = TIME_SCALES.map(([scale, label, name]) =>
    button(label, () => Object.assign(session, { timeScale: scale, paused: false }), {
      "aria-label": name,
      title: name,
    }),
  );
  return {
    element: el("div", { class: "inspector-transport", role: "group", "aria-label": "Time" }, pause, step, ...scales),
    update() {
      pause.setAttribute("aria-pressed", String(session.paused));
      step.disabled = session.source !== null;
      for (const [index, [scale]] of TIME_SCALES.entries()) {
        scales[index].setAttribute("aria-pressed", String(!session.paused && session.timeScale === scale));
      }
    },
  };
}

/** The script time in one drawn frame, split into simulation and drawing. */
export function createFrameTime(session: Session): Panel {
  const [simulation, drawing] = [el("span", { class: "simulation" }), el("span", { class: "drawing" })];
  const bar = el("div", { class: "inspector-split" });
  return {
    element: el(
      "section",
      { "data-testid": "frame-time" },
      el("h3", {}, "Time in a frame"),
      bar,
      el("div", { class: "row spread" }, simulation, drawing),
    ),
    update() {
      const { timing } = session;
      setText(simulation, `simulation ${timing.simulation.toFixed(1)} ms`);
      setText(drawing, `drawing ${timing.drawing.toFixed(1)} ms`);
      bar.style.setProperty("--share", `${(100 * timing.simulation) / (timing.simulation + timing.drawing || 1)}%`);
    },
  };
}
