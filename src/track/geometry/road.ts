import type { CentreLine } from "../types.ts";
import { buildBridges } from "./bridges.ts";
import { checkLength, smoothPolyline, toCentreLine } from "./centre-line.ts";
import { cutCurls, easeCorners, easeSlopes } from "./easing.ts";
import type { Knot } from "./knots.ts";
import { narrowToFit } from "./narrowing.ts";
import { Neighbours } from "./neighbours.ts";
import type { Notes } from "./notes.ts";

/** The road through the knots, repaired wherever it could not be built as given. */
export function buildRoad(knots: Knot[], runoff: number, notes: Notes): CentreLine {
  let polyline = easeCorners(smoothPolyline(knots), notes);
  for (let cutsMade = 0; ; cutsMade++) {
    polyline = easeSlopes(polyline, notes);
    const line = toCentreLine(polyline, runoff);
    checkLength(line.length);
    const neighbours = new Neighbours(line, notes);
    const shortened = cutCurls(polyline, line, neighbours, notes, cutsMade);
    if (!shortened) {
      buildBridges(line, neighbours, notes);
      narrowToFit(line, neighbours, notes);
      return line;
    }
    polyline = shortened;
  }
}
