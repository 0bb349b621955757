import { follow, TrackPlace } from "../coordinates.ts";
import { indexAt } from "../road-axis.ts";
import type { CentreLine } from "../types.ts";
import { addAprons } from "./aprons.ts";
import { buildBridges } from "./bridges.ts";
import { checkLength, lapOrStage, SPACING, smoothPolyline, toCentreLine } from "./centre-line.ts";
import { cutCurls, easeCorners, easeSlopes, type RoadNeeds } from "./easing.ts";
import type { Knot } from "./knots.ts";
import { describeLapChange } from "./lap-change.ts";
import { narrowToFit } from "./narrowing.ts";
import { Neighbours } from "./neighbours.ts";
import { type Notes, placeOf } from "./notes.ts";
import { lengthAlong, type Polyline } from "./spline.ts";

/** The polyline with no corner, slope or curl that a car could not drive. */
function makeDrivable(given: Polyline, runoff: number, needs: RoadNeeds, notes: Notes): Polyline {
  const { closed } = needs;
  let polyline = easeCorners(given, needs, notes);
  for (let cutsMade = 0; ; cutsMade++) {
    polyline = easeSlopes(polyline, closed, notes);
    const line = toCentreLine(polyline, runoff, closed);
    checkLength(line.length, lapOrStage(closed));
    const shortened = cutCurls(polyline, line, new Neighbours(line, notes), needs, notes, cutsMade);
    if (!shortened) return polyline;
    polyline = shortened;
  }
}

/** A stage's road, which runs on beyond its start and finish lines. */
function stageAlong(stage: Polyline, runoff: number, notes: Notes): CentreLine {
  const { polyline, behind, beyond, last } = addAprons(stage, runoff);
  const cut = (stage.x.length - 1 - last) * SPACING;
  if (cut > 0) {
    const outcome = `the finish is moved back ${cut} m, to leave room for the grid and for stopping`;
    notes.warn("moved finishes", placeOf(stage, last), "The stage comes back to its start", outcome);
  }
  const line = toCentreLine(polyline, runoff, false);
  const distanceOf = (vertex: number, guess: number): number => {
    const place = Object.assign(new TrackPlace(), { index: indexAt(line, guess) });
    follow(line, { x: stage.x[vertex], y: 0, z: stage.z[vertex] }, place);
    return place.distance;
  };
  return { ...line, start: distanceOf(0, behind), finish: distanceOf(last, line.length - beyond), cut };
}

/** The road through the knots, repaired wherever it could not be built as given. */
export function buildRoad(knots: Knot[], runoff: number, needs: RoadNeeds, notes: Notes): CentreLine {
  const { closed } = needs;
  const given = smoothPolyline(knots, closed);
  const polyline = makeDrivable(given, runoff, needs, notes);
  const line = closed ? toCentreLine(polyline, runoff, closed) : stageAlong(polyline, runoff, notes);
  const neighbours = new Neighbours(line, notes);
  buildBridges(line, neighbours, notes);
  narrowToFit(line, neighbours, notes);
  const wanted = lengthAlong(given, closed) - (line.cut ?? 0);
  const change = describeLapChange(wanted, line.finish - line.start, closed);
  if (change) notes.add("lap change", change);
  return line;
}
