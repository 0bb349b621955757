import type { TrackPoint } from "../types.ts";

/** A line or an outline in a map file. Its points hold longitude as x and latitude as z, unless the map is in metres. */
export interface Shape {
  readonly name?: string;
  /** The road's width, if the file gives one. */
  readonly width?: number;
  /** The ring of a polygon, which may be a site's boundary and so yields to a line. */
  readonly isOutline?: boolean;
  /** Marked as a pit lane by something other than its name. */
  readonly isPitLane?: boolean;
  /** Drawn against the direction of travel. */
  readonly isBackward?: boolean;
  /** The segments of a recording or the strokes of a drawing: one lap together, or each its own. */
  readonly parts: readonly (readonly TrackPoint[])[];
}

/** Shapes that the file says make a circuit together, as an OpenStreetMap relation does. */
export interface Circuit {
  readonly name?: string;
  readonly shapes: readonly Shape[];
}

export interface MapFile {
  readonly name?: string;
  readonly shapes: readonly Shape[];
  readonly circuits?: readonly Circuit[];
  /** Already projected. */
  readonly inMetres?: boolean;
}

/** "Pit straight" is part of the lap, so the word alone is not enough. */
const PIT_LANE =
  /\bpit[ _-]?(?:lane|road|entry|entrance|exit|in|out)\b|^pits?$|pitstraat|boxengasse|voie des stands|corsia (?:dei )?box|calle de boxes|ピット(?:ロード|レーン)/i;

export function namesPitLane(text = ""): boolean {
  return PIT_LANE.test(text.slice(0, 200));
}

/** What a line's tags or properties say of it. They are OpenStreetMap's, which other maps borrow. */
export function describeShape(tag: (key: string) => string | undefined): Omit<Shape, "parts"> {
  const width = Number(tag("width")?.replace(/ ?m$/, ""));
  return {
    name: tag("name") ?? tag("title"),
    // On a map, a small width is more often the pen's than the road's.
    width: width >= 6 && width <= 40 ? width : undefined,
    isPitLane: ["role", "raceway", "service"].some((key) => namesPitLane(tag(key))),
    isBackward: tag("role") === "backward" || (tag("oneway") === "-1" && tag("role") !== "forward"),
  };
}
