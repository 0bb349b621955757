import { InputError } from "../../math/errors.ts";
import { type Candidate, type FileLine, isLoop, isStage, listLines } from "./candidates.ts";
import { findRoad } from "./find-road.ts";
import { type Layout, listLayouts } from "./layouts.ts";
import { type FoundRoad, inWords } from "./line.ts";
import type { MapFile } from "./map-file.ts";
import type { ParseOptions } from "./options.ts";
import { counted, quoted } from "./text.ts";

const MOST_LISTED = 8;
/** Of two about as likely the first wins, so a whole recording beats its own laps. */
const CLEARLY_BETTER = 1.03;
/** A loop under so many metres, in a file with a stage this many times as long, is a roundabout or a car park. */
const ROUNDABOUT = 300;
const ROUNDABOUT_RATIO = 10;

/** Parts that only seemed to follow on, as ways in order do with one of them backward, are better joined as a graph. */
function isSuperseded(line: FileLine, layouts: readonly Layout[]): boolean {
  const replaces = (layout: Layout): boolean =>
    layout.lines.has(line) &&
    (isLoop(layout) ? layout.length > line.length / 2 : !isLoop(line) && layout.wayCount >= line.ways.length);
  return line.ways.length > 1 && !line.isRepeated && layouts.some(replaces);
}

const bestOf = (candidates: readonly Candidate[]): Candidate | undefined =>
  candidates.reduce<Candidate | undefined>((a, b) => (!a || b.merit > CLEARLY_BETTER * a.merit ? b : a), undefined);

/** A circuit beats a stage, which may be only the road that leads to it. */
function likeliest(candidates: readonly Candidate[], closed: boolean | undefined): Candidate {
  const [loop, stage] = [bestOf(candidates.filter(isLoop)), bestOf(candidates.filter(isStage))];
  if (!loop || !stage) return loop ?? stage ?? (bestOf(candidates) as Candidate);
  const isRoundabout = loop.merit < ROUNDABOUT && stage.length > ROUNDABOUT_RATIO * loop.length;
  return isRoundabout || (closed === false && stage.merit > loop.merit) ? stage : loop;
}

/** Lists some of `all` by the numbers that `--pick` takes, loops first. */
function describe(some: readonly Candidate[], all: readonly Candidate[]): string {
  const listed = [...some.filter(isLoop), ...some.filter((each) => !isLoop(each))].slice(0, MOST_LISTED).map((each) => {
    const name = each.name ? ` ${quoted(each.name)}` : "";
    const kind = isLoop(each) ? "" : isStage(each) ? ", a stage" : ", no road";
    return `${all.indexOf(each) + 1}${name} (${inWords(each.length)}${kind})`;
  });
  return listed.join(", ") + (some.length > MOST_LISTED ? ` and ${some.length - MOST_LISTED} more` : "");
}

function findPicked(all: readonly Candidate[], pick: string): Candidate[] {
  const picked = all.filter(({ name }, index) =>
    /^\d+$/.test(pick) ? index + 1 === Number(pick) : name?.toLowerCase() === pick.toLowerCase(),
  );
  if (picked.length > 0) return picked;
  throw new InputError(`The file has no line ${quoted(pick)} to --pick. It has ${describe(all, all)}.`);
}

/** Chooses the line or layout that `pick` numbers or names, or else the likeliest, and says so if there was a choice. */
export function chooseRoad(
  map: MapFile,
  { pick, scale = 1, closed }: ParseOptions,
  warnings: string[],
): { road: FoundRoad; name?: string; width?: number } {
  const lines = listLines(map, scale);
  if (lines.length === 0) throw new InputError("The file has no line or polygon to make a track from.");
  const layouts = listLayouts(map, lines, scale, warnings);
  const all: Candidate[] = [...lines, ...layouts];
  const offered = [...lines.filter((line) => !isSuperseded(line, layouts)), ...layouts];
  const best = likeliest(pick === undefined ? offered : findPicked(all, String(pick)), closed);
  const layout = layouts.find((each) => each === best);
  const road = closed === undefined ? best.road : findRoad(best.line, closed);
  if (road instanceof InputError) {
    if (lines.length === 1 || pick !== undefined) throw road;
    const longest = layout
      ? `The longest road joins ${layout.lines.size} of them`
      : `The longest is number ${all.indexOf(best) + 1}`;
    throw new InputError(`None of the file's ${lines.length} lines makes a track. ${longest}. ${road.message}`);
  }
  const joined = new Set<Candidate>(layout?.lines);
  const others = offered.filter((each) => each !== best && (isLoop(each) || !joined.has(each)));
  if (pick === undefined && others.length > 0) {
    const made = layouts.length > 0 ? `, which make ${counted(layouts.length, "layout")}` : "";
    const count = counted(lines.length, "line") + made;
    const how = joined.size > 1 ? `, which joins ${joined.size} lines` : "";
    warnings.push(
      `The file has ${count}. Took ${describe([best], all)}${how}; choose another with --pick N: ${describe(others, all)}.`,
    );
  }
  warnings.push(...(layout?.warnings ?? []));
  return { road, name: best.name ?? map.name, width: best.width };
}
