import type { Act } from "../../input/bindings.ts";
import { createFpsCounter } from "../../view/fps-counter.ts";
import type { Cast } from "../cast/cast.ts";
import { el, setText } from "../dom.ts";
import { createDriftHint } from "../drift/drift-hint.ts";
import type { DriftJudge } from "../drift/drift-judge.ts";
import { createDriftMeter } from "../drift/drift-meter.ts";
import { createLineHint } from "../guide/line-hint.ts";
import { createSideCues } from "../guide/side-cues.ts";
import type { Input } from "../input/input.ts";
import type { MedalHunt } from "../medals/medal-hunt.ts";
import type { Screens } from "../screens/screens.ts";
import type { FinishWatcher } from "../session/finish.ts";
import type { Spectator } from "../session/spectator.ts";
import type { Session } from "../session/types.ts";
import type { Settings } from "../storage/settings.ts";
import type { LapTimer } from "../timing/lap-timer.ts";
import type { Dock } from "../tools/dock.ts";
import { SKID_PAD } from "../tracks/skid-pad.ts";
import { createBanner } from "./banner.ts";
import { createLapTimes } from "./lap-times.ts";
import { createMinimap } from "./minimap.ts";
import { createPaceSigns } from "./pace-signs.ts";
import { createPosition } from "./position.ts";
import { createKeyHint, createSpectatorBar } from "./spectator-bar.ts";
import { createSpeedometer } from "./speedometer.ts";
import { createStandings } from "./standings.ts";
import { createRayLegend, createToolbar } from "./toolbar.ts";
import "./hud.css";
import "./instruments.css";

/** Seconds between updates. The slow instruments are those whose cost grows with the field. */
const PERIODS = { quick: 0, slow: 0.1 };
/** Repainting can take a third of a frame without a GPU, so it is done less often while frames are this many seconds long. */
const LONG_FRAME = 1 / 28;
const SPARING_PERIODS = { quick: 0.15, slow: 0.45 };

export interface Hud {
  readonly element: HTMLElement;
  /** The place for passing notices, under the banner. */
  readonly centre: HTMLElement;
  /** The foot of the picture, for a replay's controls or the way back to a tool. */
  readonly foot: HTMLElement;
  /** Brings every instrument up to date at once, without waiting for a drawing. */
  refresh(): void;
}

interface HudParts {
  session: Session;
  spectator: Spectator;
  timer: LapTimer;
  finish: FinishWatcher;
  input: Input;
  screens: Screens;
  dock: Dock;
  settings: Settings;
  cast: Cast;
  hunt: MedalHunt;
  drift: DriftJudge;
  act: Act;
}

export function createHud({
  session,
  spectator,
  timer,
  finish,
  input,
  screens,
  dock,
  settings,
  cast,
  hunt,
  drift,
  act,
}: HudParts): Hud {
  const quick = {
    position: createPosition(session),
    signs: createPaceSigns(session, settings),
    toolbar: createToolbar(session.view, input, dock, act),
    times: createLapTimes(session, timer, hunt),
    legend: createRayLegend(session),
    speedometer: createSpeedometer(session, act),
    banner: createBanner(session, screens, finish, act),
    spectator: createSpectatorBar(session, spectator, finish, cast, act),
    drift: createDriftMeter(session, drift),
    howToDrift: createDriftHint(session, drift),
    cues: createSideCues(() => !session.source),
    line: createLineHint(session, timer),
    hint: createKeyHint(session, spectator, input),
  };
  const slow = { standings: createStandings(session, spectator, finish, cast), minimap: createMinimap(session, cast) };
  const trackName = el("span", { class: "track-name", "data-testid": "track-name" });
  const status = el("div", { class: "status" }, trackName);
  const fps = createFpsCounter(status, { styled: false });
  const foot = el(
    "div",
    { class: "foot" },
    quick.legend.element,
    quick.line.element,
    quick.howToDrift.element,
    quick.hint.element,
    quick.spectator.element,
  );
  const centre = el("div", { class: "centre" }, quick.signs.element, quick.banner.element);
  const grid = el(
    "div",
    { class: "hud-grid" },
    el("div", { class: "top" }, quick.position.element, quick.toolbar.element),
    slow.standings.element,
    quick.drift.element,
    quick.times.element,
    slow.minimap.element,
    quick.speedometer.element,
    foot,
    status,
    centre,
    quick.cues.element,
  );

  const quickWidgets = Object.values(quick);
  const allWidgets = [...quickWidgets, ...Object.values(slow)];
  let sinceQuick = 0;
  let sinceSlow = 0;
  function update(all: boolean): void {
    const { frame, followed } = session;
    for (const widget of all ? allWidgets : quickWidgets) widget.update(frame, frame.cars[followed]);
    setText(trackName, session.track.name);
    grid.classList.toggle("free-drive", session.setup.trackId === SKID_PAD && !session.source);
    sinceQuick = 0;
    if (all) sinceSlow = 0;
  }
  session.on("draw", (_, seconds) => {
    const periods = seconds > LONG_FRAME ? SPARING_PERIODS : PERIODS;
    sinceQuick += seconds;
    sinceSlow += seconds;
    if (sinceQuick >= periods.quick) update(sinceSlow >= periods.slow);
    fps.frame();
  });
  session.on("change", () => update(true));
  return { element: el("div", { class: "hud" }, grid), centre, foot, refresh: () => update(true) };
}
