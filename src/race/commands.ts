import { checkCarTuning } from "../car/tuning.ts";
import { InputError } from "../math/errors.ts";
import type { Obstacle } from "../track/types.ts";
import type { Command } from "./types.ts";

/** A command and the tick after which it was applied. */
export interface LoggedCommand {
  readonly tick: number;
  readonly command: Command;
}

/** Metres. */
const LARGEST_OBSTACLE = 1000;

function checkObstacle(obstacle: Obstacle): Obstacle {
  const { x, y, z, size } = obstacle ?? {};
  const isSize =
    Array.isArray(size) &&
    size.length === 3 &&
    size.every((side) => Number.isFinite(side) && side > 0 && side <= LARGEST_OBSTACLE);
  if (isSize && [x, y, z].every(Number.isFinite)) return { x, y, z, size: [size[0], size[1], size[2]] };
  throw new InputError(
    `An obstacle needs a finite x, y and z, and a size of three lengths up to ${LARGEST_OBSTACLE} m.`,
  );
}

export function requireCar(index: number, cars: number): number {
  if (Number.isInteger(index) && index >= 0 && index < cars) return index;
  throw new InputError(`There is no car with index ${String(index)}. This race's run from 0 to ${cars - 1}.`);
}

/** A checked copy of a command, so that a bad one changes nothing and the log can't be altered afterwards. */
export function checkCommand(command: Command, cars: number): Command {
  switch (command?.type) {
    case "reset":
    case "takeOver":
    case "handBack":
      return { type: command.type, car: requireCar(command.car, cars) };
    case "retire":
      return { type: command.type, car: requireCar(command.car, cars), reason: String(command.reason) };
    case "tuneCar":
    case "tuneDriver": {
      const whose = command.car === undefined ? {} : { car: requireCar(command.car, cars) };
      if (command.type === "tuneCar")
        return { type: command.type, ...whose, tuning: checkCarTuning(command.tuning ?? {}) };
      for (const [name, value] of Object.entries(command.tuning ?? {})) {
        if (typeof value === "boolean" || Number.isFinite(value)) continue;
        throw new InputError(`The driver's ${name} must be a finite number, true or false, not ${String(value)}.`);
      }
      return { type: command.type, ...whose, tuning: { ...command.tuning } };
    }
    case "dropObstacle":
      return { type: command.type, obstacle: checkObstacle(command.obstacle) };
    default:
      throw new InputError(`There is no command of type ${JSON.stringify((command as Command | undefined)?.type)}.`);
  }
}

/** The tuning commands of a log that no later one has replaced, in order. */
export function tuningInForce(log: readonly LoggedCommand[]): Command[] {
  let kept: Extract<Command, { tuning: unknown }>[] = [];
  for (const { command } of log) {
    if (command.type !== "tuneCar" && command.type !== "tuneDriver") continue;
    kept = kept.filter(({ type, car }) => type !== command.type || (command.car !== undefined && car !== command.car));
    kept.push(command);
  }
  return kept;
}
