// A co-driver's calls, read from the shape of the road.
import { DEGREE } from "../math/units.ts";
import { gapAhead, onRoad, sampleAt, valueAt } from "./road-axis.ts";
import type { CentreLine } from "./types.ts";

export interface Corner {
  readonly side: "left" | "right";
  /** From 1, the tightest, to 6, which is barely a bend. */
  readonly severity: number;
  readonly hairpin: boolean;
  readonly long: boolean;
  readonly change?: "tightens" | "opens";
}

/** A corner, a crest, or a corner over a crest. */
export interface PaceNote {
  /** Metres along the line to where it begins, and from there to its end. */
  readonly distance: number;
  readonly length: number;
  readonly corner?: Corner;
  readonly crest: boolean;
}

/** Metres: the radii under which a corner is a 1, a 2, and so on. Past the last the road counts as straight. */
const RADII = [20, 32, 50, 80, 130, 300];
/** Metres either way over which curvature is averaged, so that a survey's noise makes no corners. */
const SMOOTHING = 6;
/** Metres of straight that make two corners of one. */
const BREAK = 12;
const LEAST_TURN = 15 * DEGREE;
const HAIRPIN = { turn: 135 * DEGREE, radius: 28 };
/** Either makes a corner long. */
const LONG = { turn: 120 * DEGREE, metres: 140 };
/** How much harder one half of a corner must turn than the other, and the metres that it needs to have halves. */
const CHANGE = { ratio: 1.6, metres: 45 };
/** The fall in grade, between so many metres before and after, that hides the road beyond. */
const CREST = { fall: 0.05, reach: 20 };

/** Samples from `from` up to `to`, which may run on past the end of a loop. */
interface Stretch {
  readonly from: number;
  to: number;
  readonly sign: number;
}

/** Where `signAt` holds one value other than 0, between the start and finish lines. */
function stretches(line: CentreLine, signAt: (sample: number) => number): Stretch[] {
  const [first, last] = [line.start, line.finish].map((metres) => Math.round(metres / line.spacing));
  const gap = BREAK / line.spacing;
  const found: Stretch[] = [];
  for (let i = first; i < last; i++) {
    const [sign, open] = [signAt(i), found.at(-1)];
    if (open?.sign === sign && i - open.to < gap) open.to = i + 1;
    else if (sign !== 0) found.push({ from: i, to: i + 1, sign });
  }
  const [head, tail] = [found[0], found[found.length - 1]];
  if (!line.closed || found.length < 2 || head.sign !== tail.sign || head.from + last - tail.to >= gap) return found;
  tail.to = last + head.to;
  return found.slice(1);
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

function cornerOf(bends: readonly number[], sign: number, spacing: number): Corner | undefined {
  const turn = sum(bends) * spacing;
  if (turn < LEAST_TURN) return undefined;
  const metres = bends.length * spacing;
  const radius = 1 / bends.reduce((most, bend) => Math.max(most, bend));
  const hairpin = turn > HAIRPIN.turn && radius < HAIRPIN.radius;
  const half = bends.length >> 1;
  const ratio = hairpin || metres < CHANGE.metres ? 1 : sum(bends.slice(-half)) / sum(bends.slice(0, half));
  const change = ratio > CHANGE.ratio ? "tightens" : ratio < 1 / CHANGE.ratio ? "opens" : undefined;
  return {
    side: sign > 0 ? "right" : "left",
    severity: hairpin ? 1 : RADII.findLastIndex((limit) => radius >= limit) + 2,
    hairpin,
    long: !hairpin && (turn > LONG.turn || metres > LONG.metres),
    ...(change && { change }),
  };
}

/** The calls for a road, in driving order. A corner's severity is that of its tightest part. */
export function paceNotes(line: CentreLine): PaceNote[] {
  const { spacing } = line;
  const reach = Math.round(SMOOTHING / spacing);
  const span = (from: number, to: number, value: (sample: number) => number): number[] =>
    Array.from({ length: to - from }, (_, i) => value(sampleAt(line, from + i)));
  const bends = span(
    0,
    line.count,
    (i) => sum(span(i - reach, i + reach + 1, (j) => line.curvature[j])) / (2 * reach + 1),
  );
  const gradeAt = (sample: number, metresOn: number): number => valueAt(line, line.grade, sample * spacing + metresOn);

  const crests = stretches(line, (i) => Number(gradeAt(i, -CREST.reach) - gradeAt(i, CREST.reach) > CREST.fall)).map(
    ({ from, to }) => onRoad(line, ((from + to) / 2) * spacing),
  );
  const holds = ({ distance, length }: Omit<PaceNote, "crest">, at: number) => gapAhead(line, distance, at) <= length;
  const turning = stretches(line, (i) => (Math.abs(bends[i]) * RADII[RADII.length - 1] > 1 ? Math.sign(bends[i]) : 0));
  const corners = turning.flatMap(({ from, to, sign }) => {
    const corner = cornerOf(
      span(from, to, (i) => sign * bends[i]),
      sign,
      spacing,
    );
    const note = { distance: from * spacing, length: (to - from) * spacing, corner };
    return corner ? [{ ...note, crest: crests.some((at) => holds(note, at)) }] : [];
  });
  const lone = crests.filter((at) => !corners.some((note) => holds(note, at)));
  return [...corners, ...lone.map((distance) => ({ distance, length: 0, crest: true }))].sort(
    (a, b) => a.distance - b.distance,
  );
}

/** The words that follow a corner's name. */
export function qualifiersOf({ corner, crest }: PaceNote): string[] {
  return [corner?.long && "long", corner?.change, corner && crest && "crest"].filter(
    (word) => typeof word === "string",
  );
}

/** As it is spoken: "left 3 long tightens", "hairpin right", "crest". */
export function callOf(note: PaceNote): string {
  const { corner } = note;
  if (!corner) return "crest";
  return [corner.hairpin ? `hairpin ${corner.side}` : `${corner.side} ${corner.severity}`, ...qualifiersOf(note)].join(
    " ",
  );
}
