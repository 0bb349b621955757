import type { CentreLine } from "../types.ts";
import { buildBridges } from "./bridges.ts";
import { checkLength, smoothPolyline, toCentreLine } from "./centre-line.ts";
import { cutCurls, easeCorners, easeSlopes } from "./easing.ts";
import type { Knot } from "./knots.ts";
import { describeLapChange } from "./lap-change.ts";
import { narrowToFit } from "./narrowing.ts";
import { Neighbours } from "./neighbours.ts";
import type { Notes } from "./notes.ts";
import { distancesAlong } from "./spline.ts";

/** The road through the knots, repaired wherever it could not be built as given. */
export function buildRoad(knots: Knot[], runoff: number, notes: Notes): CentreLine {
  const given = smoothPolyline(knots);
  let polyline = easeCorners(given, notes);
  for (let cutsMade = 0; ; cutsMade++) {
    polyline = easeSlopes(polyline, notes);
    const line = toCentreLine(polyline, runoff);
    checkLength(line.length);
    const neighbours = new Neighbours(line, notes);
    const shortened = cutCurls(polyline, line, neighbours, notes, cutsMade);
    if (!shortened) {
      buildBridges(line, neighbours, notes);
      narrowToFit(line, neighbours, notes);
      const change = describeLapChange(distancesAlong(given.x, given.z)[given.x.length], line.length);
      if (change) notes.add("lap change", change);
      return line;
    }
    polyline = shortened;
  }
}
