import type { Bot } from "../../bots/bot.ts";
import type { SensesData } from "../../bots/senses-copy.ts";
import type { CarFacts } from "../../car/types.ts";
import type { Driver, DriverControls, DriverTuning } from "../../drivers/driver.ts";
import type { Track } from "../../track/types.ts";

/** From the page to a bot's worker. Each gets one `Reply`. */
export type Request =
  | { type: "load"; bot: Bot; seed: number; car: number }
  | { type: "create"; track: Track; facts: CarFacts }
  /** `car` and `obstacles` are left out of the senses while they stay the same. */
  | { type: "drive"; senses: Partial<SensesData>; tunings: DriverTuning[] };

export interface Reply {
  type: "reply";
  fault?: string;
  /** To `create`: the bot's rays, and the line where `drive` begins. */
  extraRays?: Driver["extraRays"];
  line?: number;
  /** To `drive`. */
  controls?: DriverControls;
}

/** From the worker. It says "ready" once its own code has arrived, so that a slow network isn't held against a bot. */
export type Notice = Reply | { type: "ready" } | { type: "log"; text: string };
