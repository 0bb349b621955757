import { clamp } from "../../../math/scalar.ts";
import { smallest, sum } from "../../../math/statistics.ts";
import { atan2 } from "../../../math/trig.ts";
import type { TrackPoint } from "../../types.ts";
import { pointBetween, straightness } from "../line.ts";
import { U_TURN } from "./gaps.ts";
import { farEnd, isGap, type Link, lengthOf, type Step, type Vertex } from "./graph.ts";

/** The road from one fork to the next, taken in one direction. */
export interface Section {
  /** The same for both directions. The longest section is 0. */
  id: number;
  readonly steps: readonly Step[];
  readonly length: number;
  readonly from: Vertex;
  readonly to: Vertex;
  /** Where it is heading as it leaves `from`. */
  readonly toward: TrackPoint;
  /** The sections that a car can take next, the likeliest first. */
  readonly turns: Turn[];
}

export interface Turn {
  readonly onto: Section;
  /** Radians. */
  readonly angle: number;
  /** How unlike a circuit this choice is, as the share of a lap that it must add to be worth taking. */
  readonly doubt: number;
}

/** Metres either side of a fork over which its turns are measured. A pit lane has moved aside by then. */
const FORK_REACH = 50;
/** For each radian more than the straightest way through; for leaving a way in its middle; for crossing a gap. */
const DOUBT = { turn: 0.15, brokenWay: 0.08, gap: 0.02 };
/** Radians. A pit lane leaves at less, and a sharper fork is as likely to be a corner of the circuit. */
const MOST_TURN = 0.4;

function pointAlong(steps: readonly Step[], metres: number): TrackPoint {
  let left = metres;
  for (const step of steps) {
    const length = lengthOf(step.link);
    if (length >= left) return pointBetween(step.from.point, farEnd(step).point, left / length);
    left -= length;
  }
  return farEnd(steps[steps.length - 1]).point;
}

function toSection(steps: readonly Step[]): Section {
  const length = sum(steps.map(({ link }) => lengthOf(link)));
  const [from, to] = [steps[0].from, farEnd(steps[steps.length - 1])];
  const toward = pointAlong(steps, from === to ? Math.min(FORK_REACH, length / 4) : FORK_REACH);
  return { id: 0, steps, length, from, to, toward, turns: [] };
}

function walkToFork(first: Step): Step[] {
  const steps = [first];
  for (let at = farEnd(first); at.links.length === 2 && at !== first.from; at = farEnd(steps[steps.length - 1])) {
    steps.push({ from: at, link: at.links[at.links[0] === steps[steps.length - 1].link ? 1 : 0] });
  }
  return steps;
}

/** Radians turned by a car that comes in along one section that leaves a fork, and goes out along another. */
function angleBetween(back: Section, onto: Section): number {
  const cosine = clamp(straightness(back.toward, back.from.point, onto.toward), -1, 1);
  return atan2(Math.sqrt(1 - cosine * cosine), cosine);
}

/** Judged by the first steps that the file drew, since a hairpin with a fork in it is a U-turn from further off. */
function isUTurn(back: Section, onto: Section): boolean {
  const [behind, ahead] = [back, onto].map(({ steps }) => steps.find(({ link }) => !isGap(link)) ?? steps[0]);
  const [start, end] = [ahead.from.point, farEnd(ahead).point];
  const here = behind.from.point;
  return (
    straightness(farEnd(behind).point, here, { x: here.x + end.x - start.x, z: here.z + end.z - start.z }) < U_TURN
  );
}

function breaksAWay(fork: Vertex, one: Link, other: Link): boolean {
  const goesOn = ({ ways }: Link): boolean => ways.some((way) => !fork.ends.includes(way));
  return !one.ways.some((way) => other.ways.includes(way)) && (goesOn(one) || goesOn(other));
}

function turnsFrom(back: Section, leaving: readonly Section[]): Turn[] {
  const straightest = (section: Section): number =>
    smallest(leaving.filter((other) => other !== section).map((other) => angleBetween(section, other)));
  return leaving
    .filter((onto) => onto !== back && (leaving.length === 2 || !isUTurn(back, onto)))
    .map((onto) => {
      const angle = angleBetween(back, onto);
      const links = [back.steps[0].link, onto.steps[0].link];
      const doubt =
        DOUBT.turn * Math.min(MOST_TURN, angle - Math.min(straightest(back), straightest(onto))) +
        DOUBT.brokenWay * Number(breaksAWay(back.from, links[0], links[1])) +
        DOUBT.gap * links.filter(isGap).length;
      return { onto, angle, doubt };
    })
    .sort((a, b) => a.doubt - b.doubt);
}

/** No junction of roads has more arms, and the turns at one grow with the cube of their number. */
const MOST_ARMS = 12;

/** Cuts a graph with no spurs at its forks. Gives each section in one direction, the longest first. */
export function findSections(vertices: readonly Vertex[]): Section[] {
  const pairs: [Section, Section][] = [];
  const walked = new Set<Link>();
  // A ring has no fork, and starts anywhere.
  for (const from of [...vertices.filter(({ links }) => links.length > 2), ...vertices]) {
    for (const link of from.links) {
      if (walked.has(link)) continue;
      const steps = walkToFork({ from, link });
      for (const step of steps) walked.add(step.link);
      pairs.push([toSection(steps), toSection(steps.map((step) => ({ ...step, from: farEnd(step) })).reverse())]);
    }
  }
  pairs.sort(([a], [b]) => b.length - a.length);
  const leaving = new Map<Vertex, Section[]>();
  pairs.forEach((pair, id) => {
    for (const section of pair) {
      section.id = id;
      leaving.set(section.from, [...(leaving.get(section.from) ?? []), section].slice(0, MOST_ARMS));
    }
  });
  for (const [there, back] of pairs) {
    there.turns.push(...turnsFrom(back, leaving.get(back.from) ?? []));
    back.turns.push(...turnsFrom(there, leaving.get(there.from) ?? []));
  }
  return pairs.map(([there]) => there);
}
