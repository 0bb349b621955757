import { lineOfFault } from "../../bots/bot.ts";
import { button, el } from "../dom.ts";
import type { BotLog } from "./bot-log.ts";
import type { CodeView } from "./code-view.ts";

/** A bot's log and its fault, under its code. */
export class LogView {
  private readonly fault = el("div", { class: "bot-fault", role: "alert", "data-testid": "bot-error", hidden: true });
  private readonly log = el("pre", { class: "bot-log", tabindex: 0, "aria-label": "Log", "data-testid": "bot-log" });
  readonly elements = [this.fault, this.log];
  private shown: { botLog?: BotLog; revision?: number; failure?: string } = {};

  constructor(private readonly code: CodeView) {}

  /** Cheap when nothing has changed, so it is called on every frame, and not for every line. */
  show(botLog: BotLog | undefined): void {
    const { shown, log } = this;
    if (!botLog || (botLog === shown.botLog && botLog.revision === shown.revision)) return;
    this.shown = { botLog, revision: botLog.revision, failure: botLog.failure };
    const isAtEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 4;
    log.textContent = botLog.lines.join("\n");
    if (isAtEnd) log.scrollTop = log.scrollHeight;
    if (botLog !== shown.botLog || botLog.failure !== shown.failure) this.showFailure(botLog);
  }

  private showFailure({ bot, failure }: BotLog): void {
    const { fault, code } = this;
    fault.hidden = failure === undefined;
    fault.replaceChildren(el("span", {}, failure));
    const line = lineOfFault(bot, failure ?? "");
    if (line === undefined) return;
    const goThere = (): void => {
      code.showLine(line);
      code.focus();
    };
    fault.append(button(`Line ${line}`, goThere));
    // The cursor is left alone once the code has been edited, as someone may be typing.
    if (code.source === bot.source) code.showLine(line);
  }
}
