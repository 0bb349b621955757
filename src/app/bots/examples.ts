import centreLine from "../../../examples/bots/centre-line.js?raw";
import racingLine from "../../../examples/bots/racing-line.js?raw";
import raysOnly from "../../../examples/bots/rays-only.js?raw";
import type { Bot } from "../../bots/bot.ts";

export const EXAMPLES: readonly Bot[] = [
  { fileName: "centre-line.js", source: centreLine },
  { fileName: "rays-only.js", source: raysOnly },
  { fileName: "racing-line.js", source: racingLine },
];

/** What a first visit opens on. */
export const STARTER: Bot = { fileName: "my-bot.js", source: centreLine };
