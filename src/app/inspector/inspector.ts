import { button, download, el } from "../dom.ts";
import { iconButton } from "../icons.ts";
import { copyLink } from "../link/lazy.ts";
import type { Session } from "../session/types.ts";
import { createConvoyPanel } from "./convoy.ts";
import { createDriverStatus } from "./driver-status.ts";
import { createGripDiagram } from "./grip-diagram.ts";
import { History } from "./history.ts";
import { createObstacleTools } from "./obstacles.ts";
import type { Panel } from "./panel.ts";
import { createControlsPlot, createSpeedPlot } from "./plots.ts";
import { createRaysPanel } from "./rays.ts";
import { createFrameTime, createTransport } from "./transport.ts";
import { Tuner } from "./tuner.ts";
import { createTuningPanel } from "./tuning.ts";
import "./inspector.css";

/** Seconds between two updates: smooth enough for a plot, and slow enough to read a number. */
const UPDATE_INTERVAL = 1 / 15;

/** Fills `root` with the inspector for the session's followed car, until it is disposed. */
export function openInspector(root: HTMLElement, session: Session): { dispose(): void } {
  const history = new History();
  const tuner = new Tuner(session);
  const transport = createTransport(session);
  const status = createDriverStatus(session);
  const speed = createSpeedPlot(session, history);
  const obstacles = createObstacleTools(session);
  const tabs = {
    Convoy: [createConvoyPanel(session, history, tuner)],
    Rays: [speed, createRaysPanel(session), obstacles],
    Plots: [speed, createControlsPlot(session, history), createGripDiagram(session, history), createFrameTime(session)],
    Tune: [speed, createTuningPanel(session, tuner)],
  } satisfies Record<string, Panel[]>;
  type Tab = keyof typeof tabs;
  const isConvoy = (): boolean => session.setup.mode === "convoy";
  let tab: Tab = "Rays";
  let wasConvoy = false;

  const body = el("div", { class: "stack" });
  const tabButtons = (Object.keys(tabs) as Tab[]).map((name) => ({ name, element: button(name, () => showTab(name)) }));

  function showTab(chosen: Tab): void {
    tab = chosen;
    for (const { name, element } of tabButtons) {
      element.setAttribute("aria-pressed", String(name === tab));
      element.hidden = name === "Convoy" && !isConvoy();
    }
    body.replaceChildren(...tabs[tab].map(({ element }) => element));
    update();
  }

  function update(): void {
    for (const panel of [transport, status, ...tabs[tab]]) panel.update();
  }

  function beginRace(): void {
    history.clear();
    const changed = wasConvoy !== isConvoy();
    wasConvoy = isConvoy();
    showTab(changed ? (wasConvoy ? "Convoy" : "Rays") : tab);
  }

  function exportCsv(): void {
    const { cars } = session.frame;
    const whole = tab === "Convoy";
    const csv = history.toCsv(whole ? cars.map(({ index }) => index) : [session.followed]);
    download(`${session.track.name} ${whole ? "convoy" : cars[session.followed].name}.csv`, csv, "text/csv");
  }

  const element = el(
    "div",
    { class: "inspector stack", "data-testid": "inspector" },
    transport.element,
    status.element,
    el(
      "div",
      { class: "inspector-tabs", role: "group", "aria-label": "Show" },
      ...tabButtons.map(({ element }) => element),
    ),
    body,
    el(
      "footer",
      { class: "row" },
      iconButton("link", "Copy link", () => void copyLink(session)),
      iconButton("save", "Export CSV", exportCsv),
    ),
  );
  root.append(element);
  beginRace();

  let { source } = session;
  let waited = 0;
  const stops = [
    session.on("race", beginRace),
    session.on("tick", (frame) => history.record(frame)),
    session.on("change", () => {
      if (source !== session.source) history.clear();
      source = session.source;
      update();
    }),
    session.on("draw", (frame, seconds) => {
      if (source) history.record(frame);
      waited += seconds;
      if (waited < UPDATE_INTERVAL) return;
      waited = 0;
      update();
    }),
  ];

  return {
    dispose() {
      for (const stop of stops) stop();
      for (const panel of new Set<Panel>(Object.values(tabs).flat())) panel.dispose?.();
      tuner.dispose();
      // Nothing else on the page can turn these back.
      session.view.waypoints = false;
      if (!session.source) session.timeScale = 1;
      element.remove();
    },
  };
}
