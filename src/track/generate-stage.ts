// A stage is laid a piece at a time, a straight and then a bend, working its way north and never meeting itself.
import { between, createRandom, type Random } from "../math/random.ts";
import { hypot, lerp, smoothStep } from "../math/scalar.ts";
import { cos, sin } from "../math/trig.ts";
import { DEGREE } from "../math/units.ts";
import { requireSeed, toCentimetre } from "./generate.ts";
import type { RoadSurface } from "./surfaces.ts";
import type { Theme, TrackFile } from "./types.ts";

interface Style {
  readonly theme: Theme;
  readonly surface: RoadSurface;
  readonly width: number;
  readonly runoff: number;
  /** Metres climbed for each metre, and the height of its rolling crests. */
  readonly grade: number;
  readonly relief: number;
  /** The share of its bends that are hairpins, where one would turn it back north. */
  readonly hairpins: number;
}

/** A place on the road: metres, radians from north, and metres from the start. */
interface Station {
  readonly x: number;
  readonly z: number;
  readonly heading: number;
  readonly distance: number;
}

/** Metres. */
const LENGTH = [2200, 4200] as const;
const END_STRAIGHT = 110;
const HAIRPIN_RADIUS = [13, 19] as const;
/** Metres between two parts of the road, once they are this far apart along it. */
const CLEARANCE = { across: 25, along: 90 } as const;
/** The most that it points away from north, and from which it may turn back through a hairpin. */
const MOST_HEADING = 100 * DEGREE;
const TRAVERSE = 55 * DEGREE;
/** The most turn, and the most metres, from one point to the next. */
const STEP = { turn: 30 * DEGREE, length: 45 } as const;
const TRIES = 20;

function chooseStyle(random: Random): Style {
  const kind = random();
  const width = Math.round(between(random, 8, 10));
  if (kind < 0.35) {
    const grade = between(random, 0.04, 0.07);
    return { theme: "countryside", surface: "asphalt", width, runoff: 2, grade, relief: 1, hairpins: 0.7 };
  }
  const rally = { width, runoff: 4, grade: between(random, -0.01, 0.02), relief: between(random, 2, 5), hairpins: 0.2 };
  if (kind < 0.55) return { ...rally, theme: "snow", surface: "snow", relief: 1.5 };
  return { ...rally, theme: kind < 0.92 ? "forest" : "countryside", surface: kind < 0.85 ? "gravel" : "dirt" };
}

/** The stations along an arc, or a straight, after the one that it leaves. */
function arc(from: Station, length: number, turn: number): Station[] {
  const steps = Math.max(2, Math.ceil(Math.max(Math.abs(turn) / STEP.turn, length / STEP.length)));
  const [step, half] = [length / steps, turn / steps / 2];
  const chord = half === 0 ? step : (step * sin(half)) / half;
  let at = from;
  return Array.from({ length: steps }, () => {
    const { x, z, heading, distance } = at;
    const way = heading + half;
    at = { x: x + chord * sin(way), z: z + chord * cos(way), heading: way + half, distance: distance + step };
    return at;
  });
}

/** A bend, and the straight that follows it. */
function piece(random: Random, from: Station, style: Style): Station[] {
  const isHairpin = Math.abs(from.heading) > TRAVERSE && random() < style.hairpins;
  const heading = isHairpin
    ? -Math.sign(from.heading) * between(random, 70 * DEGREE, 90 * DEGREE)
    : from.heading + (random() < 0.5 ? -1 : 1) * between(random, 20 * DEGREE, 95 * DEGREE);
  if (Math.abs(heading) > MOST_HEADING) return piece(random, from, style);
  const turn = heading - from.heading;
  const usual = lerp(150, 32, Math.abs(turn) / (95 * DEGREE)) * between(random, 0.6, 1.4);
  const radius = isHairpin ? between(random, ...HAIRPIN_RADIUS) : usual;
  const bend = arc(from, radius * Math.abs(turn), turn);
  const straight = random() < 0.2 ? between(random, 120, 240) : between(random, isHairpin ? 50 : 24, 80);
  return [...bend, ...arc(bend[bend.length - 1], straight, 0)];
}

function isClear(road: readonly Station[], added: readonly Station[]): boolean {
  // Stations lie up to a step apart, so each stands for half a step of road either way.
  const room = hypot(CLEARANCE.across, STEP.length / 2);
  return added.every((one) =>
    road.every(
      (other) => one.distance - other.distance < CLEARANCE.along || hypot(one.x - other.x, one.z - other.z) > room,
    ),
  );
}

/** The road, unless this try has boxed itself in. */
function tryRoad(random: Random, style: Style, length: number): Station[] | undefined {
  const start = { x: 0, z: 0, heading: 0, distance: 0 };
  const road = [start, ...arc(start, END_STRAIGHT, 0)];
  for (let tries = 0; road[road.length - 1].distance < length; tries++) {
    if (tries === TRIES) return undefined;
    const added = piece(random, road[road.length - 1], style);
    if (!isClear(road, added)) continue;
    road.push(...added);
    tries = 0;
  }
  const runIn = arc(road[road.length - 1], END_STRAIGHT / 2, 0);
  return isClear(road, runIn) ? [...road, ...runIn] : undefined;
}

/** A rally stage or a hill climb. The same seed always gives the same one. */
export function generateStage(seed: number): TrackFile {
  const random = createRandom(requireSeed(seed), 1);
  const style = chooseStyle(random);
  const length = between(random, ...LENGTH);
  let road: Station[] | undefined;
  while (!road) road = tryRoad(random, style, length);
  const [long, short] = [between(random, 90, 130), between(random, 38, 55)];
  const points = road.map(({ x, z, distance }) => {
    const rolling = style.relief * (sin(distance / long) + 0.3 * sin(distance / short));
    // The start is level, so that any car can pull away on any surface.
    const y = smoothStep(0, 4 * END_STRAIGHT, distance) * (style.grade * distance + rolling);
    return { x: toCentimetre(x), z: toCentimetre(z), y: toCentimetre(y) };
  });
  const { width, runoff, theme, surface } = style;
  return { version: 2, name: `Stage ${seed}`, closed: false, width, runoff, theme, surface, points };
}
