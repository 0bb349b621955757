import { messageOf } from "../math/errors.ts";
import { el } from "./dom.ts";
import { closeButton, icon } from "./icons.ts";
import "./messages.css";

/** Milliseconds for which a notice stays: a start, and more for each character to be read. */
const NOTICE_TIME = 1800;
const READING_TIME = 60;

/**
 * One error, one passing notice and any lasting ones. Each may have an `offer`, a button beside its words.
 * They show in a bar that takes its room from the top of the page, and so covers nothing.
 */
export class Messages {
  private readonly errorText = el("p", { "data-testid": "error", role: "alert" });
  private readonly errorBody = el("div", { class: "words" }, this.errorText);
  private readonly errorRow = el(
    "div",
    { class: "message error", hidden: true },
    icon("warning"),
    this.errorBody,
    closeButton(() => this.clearError(), "Dismiss"),
  );
  private readonly notice = el("div", { class: "notice words", "data-testid": "notice", role: "status", hidden: true });
  private readonly bar = el("div", { class: "messages" }, this.errorRow, this.notice);
  private readonly lasting = new Map<string, HTMLElement>();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(root: HTMLElement) {
    root.prepend(this.bar);
    // On the document, to come after any field that has a use for Esc and before the game's keys.
    document.addEventListener("keydown", (event) => {
      if (event.code !== "Escape" || event.defaultPrevented || this.errorRow.hidden) return;
      event.stopPropagation();
      this.clearError();
    });
  }

  /** The error on show, or "". */
  get error(): string {
    return this.errorText.textContent ?? "";
  }

  /** It stays until it is dismissed, or the screen that it came on is left. */
  showError(error: unknown, offer?: HTMLElement): void {
    this.errorRow.hidden = false;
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
    this.errorRow.hidden = true;
    this.errorText.textContent = "";
  }

  /** It goes by itself, once there has been time to read it. */
  notify(message: string, offer?: HTMLElement): void {
    this.notice.hidden = false;
    this.notice.replaceChildren(el("p", {}, message), offer ?? "");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.clearNotice(), NOTICE_TIME + READING_TIME * message.length);
  }

  /**
   * It stays on every screen until it is dismissed, or the function returned is called.
   * The same words are shown only once.
   */
  showLasting(message: string, offer?: HTMLElement): () => void {
    const remove = (): void => {
      this.lasting.get(message)?.remove();
      this.lasting.delete(message);
    };
    remove();
    const row = el(
      "div",
      { class: "message lasting", "data-testid": "lasting-notice" },
      icon("warning"),
      el("div", { class: "words" }, el("p", { role: "alert" }, message), offer),
      closeButton(remove, "Dismiss"),
    );
    this.lasting.set(message, row);
    this.errorRow.after(row);
    return remove;
  }

  /** Puts passing notices in `slot`, or with none back in the bar, which would jog the picture of a race. */
  placeNotices(slot: HTMLElement | undefined): void {
    const parent = slot ?? this.bar;
    if (this.notice.parentElement !== parent) parent.append(this.notice);
  }

  /** Clears the error and the passing notice. */
  clear(): void {
    this.clearError();
    this.clearNotice();
  }

  private clearNotice(): void {
    this.notice.hidden = true;
  }
}
