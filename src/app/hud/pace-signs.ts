import { clamp } from "../../math/scalar.ts";
import type { CarFrame } from "../../race/frame.ts";
import { type Corner, callOf, type PaceNote, paceNotes, qualifiersOf } from "../../track/pace-notes.ts";
import { gapAhead, gapAlong } from "../../track/road-axis.ts";
import type { CentreLine } from "../../track/types.ts";
import { el, redraw, svg } from "../dom.ts";
import type { Session } from "../session/types.ts";
import type { Settings } from "../storage/settings.ts";
import { setAttribute, type Widget } from "./widget.ts";
import "./pace-signs.css";

/** A call comes this many seconds before its corner, and never under so many metres. */
const WARNING = { seconds: 4.5, metres: 70 };
/** Metres by which a call that is up may fall out of range again, as it does when the car brakes. */
const STAYING = 150;
const MOST_SIGNS = 3;
/** Steps in which the bar under a sign runs down. */
const BAR_STEPS = 40;

/** Right-hand arrows on a 48 by 48 grid, by severity: the shaft, and where and which way the head points. */
const ARROWS = [
  ["M13 41V21q0-8 7-5l8 5", "28 21", 122],
  ["M12 41V23q0-8 8-8h8", "28 15", 90],
  ["M12 41V29q0-8 7-11l9-3", "28 15", 72],
  ["M13 41V32q0-7 6-11l7-5", "26 16", 54],
  ["M15 41V33q0-6 4-11l4-5", "23 17", 38],
  ["M17 41V33q0-6 2-11l2-5", "21 17", 22],
] as const;
const HAIRPIN = ["M12 41V20a10.5 10.5 0 0 1 21 0v7", "33 27", 180] as const;

function arrow({ side, severity, hairpin }: Corner): SVGElement[] {
  const [d, tip, angle] = hairpin ? HAIRPIN : ARROWS[severity - 1];
  const head = svg("path", { class: "head", d: "M-7 0 0-10 7 0z", transform: `translate(${tip}) rotate(${angle})` });
  const number = svg("text", { x: side === "right" ? 37 : 11, y: 44 });
  number.textContent = hairpin ? "" : String(severity);
  return [svg("g", { transform: side === "left" ? "matrix(-1 0 0 1 48 0)" : "" }, svg("path", { d }), head), number];
}

function sign(note: PaceNote): HTMLElement {
  const { corner } = note;
  const picture = corner ? arrow(corner) : [svg("path", { d: "M7 34c9 0 9-18 17-18s8 18 17 18" })];
  const words = [...(corner ? (corner.hairpin ? ["hairpin"] : []) : ["crest"]), ...qualifiersOf(note)];
  return el(
    "li",
    { class: `severity-${corner?.severity ?? "none"}`, "aria-label": callOf(note) },
    svg("svg", { viewBox: "0 0 48 48", "aria-hidden": "true" }, ...picture),
    el("i"),
    ...words.map((word) => el("small", {}, word)),
  );
}

/** Signs for the corners ahead of the player, the nearest first. Each stays until the middle of its corner. */
export function createPaceSigns(session: Session, settings: Settings): Widget {
  const element = el("ol", { class: "pace-signs", "data-testid": "pace-notes", "aria-label": "Corners ahead" });
  let road: { line: CentreLine; notes: PaceNote[] } | undefined;
  /** The signs that are up, with the metres to its corner at which each came. */
  let shown = new Map<PaceNote, { element: HTMLElement; from: number }>();

  function isWanted({ driver, standing }: CarFrame): boolean {
    const { paceNotes: where } = settings.values;
    const isOn = where === "always" || (where === "stages" && !session.track.closed);
    const isDriving = driver === "human" && !session.source && standing.status === "racing";
    return isOn && isDriving && standing.lapTime > 1 && !standing.wrongWay;
  }

  function coming({ place, speed }: CarFrame): [PaceNote, number][] {
    const { line } = session.track;
    if (road?.line !== line) road = { line, notes: paceNotes(line) };
    const range = Math.max(WARNING.metres, WARNING.seconds * speed);
    const metresTo = ({ distance, length }: PaceNote): number => {
      const inside = gapAlong(line, distance, place.distance);
      return inside > 0 && inside < length / 2 ? -inside : gapAhead(line, place.distance, distance);
    };
    return road.notes
      .filter((note) => metresTo(note) < range + (shown.has(note) ? STAYING : 0))
      .map((note): [PaceNote, number] => [note, metresTo(note)])
      .sort(([, a], [, b]) => a - b)
      .slice(0, MOST_SIGNS);
  }

  return {
    element,
    update(_, car) {
      const ahead = isWanted(car) ? coming(car) : [];
      if (ahead.length !== shown.size || ahead.some(([note]) => !shown.has(note))) {
        shown = new Map(ahead.map(([note, from]) => [note, shown.get(note) ?? { element: sign(note), from }]));
        redraw(
          element,
          [...shown.values()].map((up) => up.element),
        );
      }
      for (const [note, metres] of ahead) {
        const up = shown.get(note);
        const left = up && Math.round(BAR_STEPS * clamp(metres / Math.max(1, up.from), 0, 1)) / BAR_STEPS;
        if (up) setAttribute(up.element, "style", `--left:${left}`);
      }
    },
  };
}
