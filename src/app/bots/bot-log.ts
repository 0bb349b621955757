import type { Bot } from "../../bots/bot.ts";
import type { BotListener } from "./remote-bot.ts";

const LINES_KEPT = 200;

/** What a bot has printed in its present race, and why it failed. It outlives the editor, as the race does. */
export class BotLog implements BotListener {
  readonly lines: string[] = [];
  failure: string | undefined;
  /** Grows with every change. */
  revision = 0;

  constructor(
    readonly bot: Bot,
    private readonly onFault: (message: string) => void,
  ) {}

  start(): void {
    this.lines.length = 0;
    this.failure = undefined;
    this.revision++;
  }

  log(text: string): void {
    if (this.lines.push(text) > LINES_KEPT) this.lines.shift();
    this.revision++;
  }

  fault(message: string): void {
    this.failure = message;
    this.revision++;
    this.onFault(message);
  }
}
