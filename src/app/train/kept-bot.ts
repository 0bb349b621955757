import type { Bot } from "../../bots/bot.ts";
import { botKind } from "../bots/bot-kind.ts";
import type { Library, Revision } from "../documents/library.ts";
import { freeName, newId } from "../documents/naming.ts";

/** The document that holds one training's best driver. It may be hours of work, so no later one pushes it out. */
export class KeptBot {
  private last: (Revision & { fileName: string }) | undefined;

  constructor(private readonly library: Library) {}

  /** Replaces the last one saved, unless the user has changed or deleted that meanwhile, in any tab. */
  save(source: string): Bot {
    const bots = this.library.list(botKind);
    const own = bots.some(({ id, digest }) => id === this.last?.id && digest === this.last.digest)
      ? this.last
      : undefined;
    const bot = { fileName: own?.fileName ?? freeName("trained.js", bots), source };
    this.last = { ...this.library.save(botKind, bot, own ?? { id: newId(), digest: "" }), fileName: bot.fileName };
    return bot;
  }
}
