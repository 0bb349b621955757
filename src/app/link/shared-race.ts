import { COUNTDOWN, TICK } from "../../race/frame.ts";
import { playerSlot } from "../session/grid.ts";
import { playersPart } from "../session/players-part.ts";
import type { RaceSetup, Session, TimedCommand } from "../session/types.ts";
import { isLinkable } from "./format.ts";

const GREEN_TICK = Math.round(COUNTDOWN / TICK);
/** The most ticks, times cars, that are run unseen as a link opens: five minutes of eight cars. */
const MOST_SKIPPED = 144_000;

type Source = Pick<Session, "setup" | "commands" | "player" | "hasDriven"> & {
  readonly race: Pick<Session["race"], "frame" | "seed" | "result">;
};

/** The hand-back that makes a spectator of whoever follows the link, if its sender was one. */
function handBackToShare({ setup, commands, player, race }: Source): TimedCommand | undefined {
  const first = commands.find(({ command }) => command.type === "handBack" && command.car === playerSlot(setup));
  if (!first || player !== null) return undefined;
  const part = playersPart(commands, race.result());
  if (!part) return { ...first, tick: 0 };
  // A convoy waits for its leader, who may press Watch at any time.
  return setup.mode === "convoy" && !part.isWhole ? first : undefined;
}

/** The setup that runs the session's race again, and in words whatever it cannot carry. */
export function sharedRace(source: Source): { setup: RaceSetup; leftOut: string[] } {
  const { setup, commands, race, hasDriven } = source;
  const toCome = (setup.commands ?? []).filter(({ tick }) => tick > race.frame.tick);
  const handBack = handBackToShare(source);
  const changes = commands.filter(({ command }) => /^(tune|drop)/.test(command.type));
  const kept = [...(handBack ? [handBack] : []), ...changes, ...toCome];

  const leftOut: string[] = [];
  const tookPart = playersPart(commands, race.result()) !== undefined;
  if (
    setup.mode === "versus" ||
    (tookPart && (hasDriven || !handBack)) ||
    commands.some(({ command }) => command.type === "reset")
  )
    leftOut.push("Your own driving is not in it: share a replay for that.");
  if (!setup.drivers.every(isLinkable))
    leftOut.push("A link carries no code, so the classic driver stands in for your bot.");
  if (typeof setup.car === "object" && setup.car.model !== undefined)
    leftOut.push("The car's own body is not in it: share its file for that.");
  const drivers = setup.drivers.map((driver) => (isLinkable(driver) ? driver : "classic"));
  return { setup: { ...setup, drivers, seed: race.seed, commands: kept, connect: undefined }, leftOut };
}

/** The ticks for which a shared convoy only stood waiting for its leader to be handed back, and which are skipped. */
export function ticksOfWaiting({ mode, cars, commands = [] }: RaceSetup): number {
  const tick = commands.find(({ command }) => command.type === "handBack")?.tick ?? 0;
  return mode === "convoy" && tick > GREEN_TICK ? Math.min(tick, Math.floor(MOST_SKIPPED / cars)) : 0;
}
