import { lineOfFault } from "../../bots/bot.ts";
import { button, el } from "../dom.ts";
import type { CodeView } from "./code-view.ts";
import type { Journal } from "./journal.ts";

/** A bot's log and its fault, under its code. */
export class JournalView {
  private readonly fault = el("div", { class: "bot-fault", role: "alert", "data-testid": "bot-error", hidden: true });
  private readonly log = el("pre", { class: "bot-log", tabindex: 0, "aria-label": "Log", "data-testid": "bot-log" });
  readonly elements = [this.fault, this.log];
  private shown: { journal?: Journal; revision?: number; failure?: string } = {};

  constructor(private readonly code: CodeView) {}

  /** Cheap when nothing has changed, so it is called on every frame, and not for every line. */
  show(journal: Journal | undefined): void {
    const { shown, log } = this;
    if (!journal || (journal === shown.journal && journal.revision === shown.revision)) return;
    this.shown = { journal, revision: journal.revision, failure: journal.failure };
    const isAtEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 4;
    log.textContent = journal.lines.join("\n");
    if (isAtEnd) log.scrollTop = log.scrollHeight;
    if (journal !== shown.journal || journal.failure !== shown.failure) this.showFailure(journal);
  }

  private showFailure({ bot, failure }: Journal): void {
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
