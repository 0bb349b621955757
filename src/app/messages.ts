import { messageOf } from "../math/errors.ts";
import { el } from "./dom.ts";
import { closeButton, icon } from "./icons.ts";

/** Milliseconds for which a notice stays: a start, and more for each character to be read. */
const NOTICE_TIME = 1800;
const READING_TIME = 60;

/** Errors, which stay until dismissed, and passing notices. Either may have a button under its words. */
export class Messages {
  private readonly errorText = el("p", { "data-testid": "error", role: "alert" });
  private readonly errorBody = el("div", { class: "stack" }, this.errorText);
  private readonly errorPanel = el(
    "div",
    { class: "panel error", hidden: true },
    icon("warning"),
    this.errorBody,
    closeButton(() => this.clearError(), "Dismiss"),
  );
  private readonly notice = el("div", {
    class: "panel stack notice",
    "data-testid": "notice",
    role: "status",
    hidden: true,
  });
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(root: HTMLElement) {
    root.append(el("div", { class: "messages stack" }, this.errorPanel, this.notice));
  }

  /** The error on show, or "". */
  get error(): string {
    return this.errorText.textContent ?? "";
  }

  showError(error: unknown, offer?: HTMLElement): void {
    this.errorPanel.hidden = false;
    this.errorText.textContent = messageOf(error);
    this.errorBody.replaceChildren(this.errorText, offer ?? "");
  }

  /** Runs a task, and shows whatever it throws. */
  async attempt<Result>(task: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await task();
    } catch (error) {
      this.showError(error);
      return undefined;
    }
  }

  clearError(): void {
    this.errorPanel.hidden = true;
    this.errorText.textContent = "";
  }

  notify(message: string, offer?: HTMLElement): void {
    this.notice.hidden = false;
    this.notice.replaceChildren(el("p", {}, message), offer ?? "");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.clearNotice(), NOTICE_TIME + READING_TIME * message.length);
  }

  clear(): void {
    this.clearError();
    this.clearNotice();
  }

  private clearNotice(): void {
    this.notice.hidden = true;
  }
}
