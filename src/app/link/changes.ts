import { COUNTDOWN, TICK } from "../../race/frame.ts";
import { afterCommand, NO_SETTINGS, PARTS, type RaceSettings } from "../../race/settings.ts";
import { lapTime } from "../format.ts";
import type { TimedCommand } from "../session/types.ts";

const MOST_LISTED = 6;

/** Every value that is set, by whose it is and its name. */
function valuesOf(settings: RaceSettings): Map<string, { name: string; whose: string; value: unknown }> {
  const owners = [
    [settings, "all cars"] as const,
    ...[...settings.cars].map(([slot, own]) => [own, `Car ${slot + 1}`] as const),
  ];
  const values = owners.flatMap(([tuning, whose]) =>
    PARTS.flatMap((part) => Object.entries(tuning[part]).map(([name, value]) => ({ name, whose, value }))),
  );
  return new Map(values.map((set) => [`${set.whose} ${set.name}`, set]));
}

function valueText(value: unknown): string {
  if (typeof value === "number") return String(Number(value.toPrecision(4)));
  return value === undefined ? "reset" : value ? "on" : "off";
}

/** In a sentence, what a link's commands tune and drop; "" if nothing. A setting is given as it ends up. */
export function describeChanges(commands: readonly TimedCommand[]): string {
  const changes = new Map<string, string>();
  let settings = NO_SETTINGS;
  let after = valuesOf(settings);
  for (const { tick, command } of commands.toSorted((a, b) => a.tick - b.tick)) {
    const before = after;
    settings = afterCommand(settings, command);
    after = valuesOf(settings);
    const seconds = tick * TICK - COUNTDOWN;
    for (const [key, { name, whose }] of new Map([...before, ...after])) {
      const value = after.get(key)?.value;
      if (value === before.get(key)?.value) continue;
      changes.set(key, `${name} ${valueText(value)} for ${whose}${seconds > 0 ? ` from ${lapTime(seconds, 1)}` : ""}`);
    }
  }
  const listed = [...changes.values()].slice(0, MOST_LISTED);
  if (changes.size > listed.length) listed.push(`${changes.size - listed.length} more, which the inspector shows`);
  const boxes = commands.filter(({ command }) => command.type === "dropObstacle").length;
  if (boxes > 0) listed.push(boxes === 1 ? "a box on the road" : `${boxes} boxes on the road`);
  return listed.length > 0 ? `This link has ${listed.join("; ")}.` : "";
}
