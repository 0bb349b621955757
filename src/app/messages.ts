import { messageOf } from "../math/errors.ts";
import { el } from "./dom.ts";
import { closeButton, icon } from "./icons.ts";

/** Milliseconds for which a notice stays: a start, and more for each character to be read. */
const NOTICE_TIME = 1800;
const READING_TIME = 50;

/** Errors, which stay until dismissed, and passing notices. */
export class Messages {
  private readonly text = el("p", { "data-testid": "error", role: "alert" });
  private readonly panel = el(
    "div",
    { class: "panel error", hidden: true },
    icon("warning"),
    this.text,
    closeButton(() => this.clearError(), "Dismiss"),
  );
  private readonly notice = el("p", { class: "panel notice", "data-testid": "notice", role: "status", hidden: true });
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(root: HTMLElement) {
    root.append(el("div", { class: "messages stack" }, this.panel, this.notice));
  }

  showError(error: unknown): void {
    this.panel.hidden = false;
    this.text.textContent = messageOf(error);
  }

  /** The error on show, or "". */
  get error(): string {
    return this.text.textContent ?? "";
  }

  clearError(): void {
    this.panel.hidden = true;
    this.text.textContent = "";
  }

  notify(message: string): void {
    this.notice.hidden = false;
    this.notice.textContent = message;
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => {
        this.notice.hidden = true;
      },
      NOTICE_TIME + READING_TIME * message.length,
    );
  }
}
