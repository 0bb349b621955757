import { COUNTDOWN, TICK } from "../../race/frame.ts";
import { playerSlot } from "../session/grid.ts";
import type { RaceSetup, Session, TimedCommand } from "../session/types.ts";
import { isLinkable } from "./format.ts";

const GREEN_TICK = Math.round(COUNTDOWN / TICK);

type Source = Pick<Session, "setup" | "commands"> & { readonly race: Pick<Session["race"], "frame" | "seed"> };

/** The setup that runs the session's race again, and in words whatever it cannot carry. */
export function sharedRace({ setup, commands, race }: Source): { setup: RaceSetup; leftOut: string[] } {
  const toCome = (setup.commands ?? []).filter(({ tick }) => tick > race.frame.tick);
  const kept: TimedCommand[] = [];
  let driving = false;
  let driven = false;
  for (const timed of [...commands, ...toCome]) {
    const { type } = timed.command;
    driven ||= driving && timed.tick > GREEN_TICK;
    if (type === "takeOver" || type === "handBack") driving = type === "takeOver";
    else if (type === "reset") driven = true;
    else if (type !== "retire") kept.push(timed);
  }
  driven ||= driving;
  // A player who gave the car to its driver before the green light only watched, and so will whoever follows the link.
  const slot = playerSlot(setup);
  if (slot !== null && !driven) kept.unshift({ tick: 0, command: { type: "handBack", car: slot } });

  const leftOut: string[] = [];
  if (driven) leftOut.push("Your own driving is not in it: share a replay for that.");
  if (!setup.drivers.every(isLinkable))
    leftOut.push("A link carries no code, so the classic driver stands in for your bot.");
  const drivers = setup.drivers.map((driver) => (isLinkable(driver) ? driver : "classic"));
  return { setup: { ...setup, drivers, seed: race.seed, commands: kept, connect: undefined }, leftOut };
}
