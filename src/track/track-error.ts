import { InputError } from "../math/errors.ts";
import type { TrackWarning } from "./types.ts";

/** One thing wrong with a track: the field it is in, and where on the map if it has a place. */
export interface TrackFault extends TrackWarning {
  readonly path: (string | number)[];
}

const MOST_LISTED = 100;

/** A path as it would be written in code: `points[3].x`. */
export function pathText(path: TrackFault["path"]): string {
  return path.map((step, i) => (typeof step === "number" ? `[${step}]` : i === 0 ? step : `.${step}`)).join("");
}

/** One line for each fault, after its path or else its entry in `places`. `thing` is what has them. */
export function listFaults(faults: readonly TrackFault[], thing: string, places: readonly string[] = []): string {
  const lines = faults
    .slice(0, MOST_LISTED)
    .map(({ path, message }, i) => [places[i] ?? pathText(path), message].filter(Boolean).join(": "));
  if (faults.length > MOST_LISTED) lines.push(`and ${faults.length - MOST_LISTED} more`);
  return lines.length === 1 ? lines[0] : `The ${thing} has ${faults.length} faults:\n  ${lines.join("\n  ")}`;
}

/** A track that cannot be built, with every fault found. */
export class TrackError extends InputError {
  override name = "TrackError";
  readonly faults: readonly TrackFault[];

  constructor(faults: readonly TrackFault[]) {
    super(listFaults(faults, "track"));
    this.faults = faults;
  }
}
