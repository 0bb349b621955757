import { sum } from "../../../math/statistics.ts";
import { straightness } from "../line.ts";
import type { Vertex } from "./graph.ts";
import type { Section, Turn } from "./sections.ts";

/** A way round that uses no road twice. */
export interface Cycle {
  readonly sections: readonly Section[];
  /** Its length, less the doubt about its turns. */
  readonly merit: number;
}

/** The number of cycles grows exponentially with the forks, so the search stops after this many turns. */
const MOST_TURNS = 1_000_000;
const MOST_KEPT = 2000;
/** Radians that a road may bend where it crosses itself. */
const STRAIGHT_OVER = 0.6;
/** Two layouts are told apart at a glance if this share of one is not in the other. */
const DISTINCT = 0.15;

/** A figure of eight may come to one vertex twice, if it goes straight over its own path. */
function crosses(first: Turn, second: Turn): boolean {
  const alignment = straightness(first.onto.toward, first.onto.from.point, second.onto.toward);
  return Math.max(first.angle, second.angle) < STRAIGHT_OVER && Math.abs(alignment) < 0.97;
}

const byMerit = (a: Cycle, b: Cycle): number => b.merit - a.merit;

/** Every cycle, the likeliest circuit first. Each is found once, from its longest section. */
export function findCycles(sections: readonly Section[]): { cycles: Cycle[]; isComplete: boolean } {
  let cycles: Cycle[] = [];
  let leastKept = 0;
  let turnsLeft = MOST_TURNS;
  const isUsed = new Uint8Array(sections.length);
  const passes = new Map<Vertex, Turn>();
  for (const first of sections) {
    // A list and not recursion, since a town's streets are deeper than the call stack.
    const path = [{ section: first, tried: 0, length: first.length, doubt: 0, isFirstPass: false }];
    isUsed[first.id] = 1;
    while (path.length > 0) {
      if (turnsLeft-- === 0) return { cycles: cycles.sort(byMerit), isComplete: false };
      const last = path[path.length - 1];
      const turn = last.section.turns[last.tried++];
      if (!turn) {
        if (last.isFirstPass) passes.delete(last.section.from);
        if (last.section !== first) isUsed[last.section.id] = 0;
        path.pop();
        continue;
      }
      const { onto } = turn;
      const earlier = passes.get(onto.from);
      if (earlier && !crosses(earlier, turn)) continue;
      const doubt = last.doubt + turn.doubt;
      if (onto === first) {
        const merit = last.length / (1 + doubt);
        if (merit > leastKept) cycles.push({ sections: path.map(({ section }) => section), merit });
        if (cycles.length < 2 * MOST_KEPT) continue;
        cycles = cycles.sort(byMerit).slice(0, MOST_KEPT);
        leastKept = cycles[MOST_KEPT - 1].merit;
      } else if (!isUsed[onto.id]) {
        isUsed[onto.id] = 1;
        if (!earlier) passes.set(onto.from, turn);
        path.push({ section: onto, tried: 0, length: last.length + onto.length, doubt, isFirstPass: !earlier });
      }
    }
  }
  return { cycles: cycles.sort(byMerit), isComplete: true };
}

/** The first few cycles, with those that differ widely ahead of those that differ by a chicane. */
export function mostDistinct(cycles: readonly Cycle[], count: number): Cycle[] {
  const lengthOf = (sections: readonly Section[]): number => sum(sections.map(({ length }) => length));
  const chosen = new Map<Cycle, { ids: Set<number>; length: number }>();
  for (const cycle of cycles) {
    if (chosen.size === count) break;
    const length = lengthOf(cycle.sections);
    const isDistinct = [...chosen.values()].every(
      (other) =>
        lengthOf(cycle.sections.filter(({ id }) => other.ids.has(id))) <
        (1 - DISTINCT) * Math.max(length, other.length),
    );
    if (isDistinct) chosen.set(cycle, { ids: new Set(cycle.sections.map(({ id }) => id)), length });
  }
  return [...chosen.keys(), ...cycles.filter((cycle) => !chosen.has(cycle))].slice(0, count);
}
