import { el, isTyping } from "../dom.ts";
import { closeButton } from "../icons.ts";
import type { Session } from "../session/types.ts";
import { ignoreHeldKeys } from "./held-keys.ts";
import "./screens.css";

/** The screens that need nothing from whatever opens them, and so are opened by name. */
type ScreenName = "start" | "pause" | "help" | "settings" | "results" | "things";

export interface Screen {
  readonly name: ScreenName | "import-options" | "workshop" | "player" | "championship" | "challenge";
  /** Whatever in it has `autofocus` is focused as it opens. */
  readonly element: HTMLElement;
  dispose?(): void;
}

interface ScreenEvents {
  /** A screen has opened or closed. */
  onChange(): void;
  onClose(): void;
}

function isWriting(element: Element | null): boolean {
  return isTyping(element) && !element?.matches("select, [type=range], [type=checkbox], [type=radio], [type=file]");
}

/** The screens over the race, of which only the top one shows. */
export class Screens {
  private readonly stack: { screen: Screen; opener: Element | null }[] = [];
  /** Whether the race was running until a screen stopped it. */
  private resumeOnClose = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly session: Session,
    private readonly events: ScreenEvents,
    private readonly builders: Record<ScreenName, () => Screen>,
  ) {
    root.addEventListener("pointerdown", ({ target }) => target === root && this.close());
    ignoreHeldKeys(root);
  }

  get current(): Screen["name"] | undefined {
    return this.stack.at(-1)?.screen.name;
  }

  /** The start menu leaves the rest of the page in reach. */
  get modal(): boolean {
    return this.current !== undefined && this.current !== "start";
  }

  has(name: Screen["name"]): boolean {
    return this.stack.some(({ screen }) => screen.name === name);
  }

  open(name: ScreenName): void {
    this.push(this.builders[name]());
  }

  push(screen: Screen): void {
    // The race runs on under the start menu and the results, and under whatever they lead to.
    if (this.stack.length === 0 && screen.name !== "start" && screen.name !== "results") {
      this.resumeOnClose = !this.session.paused;
      this.session.paused = true;
    }
    this.stack.push({ screen, opener: document.activeElement });
    this.root.append(screen.element);
    this.show();
    // A screen may open by itself, as the results do, while the player types beside it.
    if (isWriting(document.activeElement) && !this.root.contains(document.activeElement)) return;
    screen.element.querySelector<HTMLElement>("[autofocus]")?.focus({ preventScroll: true });
  }

  close(): void {
    const top = this.stack.pop();
    if (!top) return;
    top.screen.dispose?.();
    top.screen.element.remove();
    this.events.onClose();
    if (this.stack.length === 0 && this.resumeOnClose) {
      this.resumeOnClose = false;
      this.session.paused = false;
    }
    this.show();
    if (top.opener instanceof HTMLElement) top.opener.focus({ preventScroll: true });
  }

  closeAll(): void {
    while (this.stack.length > 0) this.close();
  }

  private show(): void {
    for (const { screen } of this.stack) screen.element.hidden = screen.name !== this.current;
    this.root.classList.toggle("modal", this.modal);
    this.events.onChange();
  }
}

/** A titled panel in the middle of the window, whose body scrolls if it must. */
export function dialog(name: Screen["name"], title: string, onClose: () => void, ...parts: HTMLElement[]): HTMLElement {
  return el(
    "section",
    {
      class: `panel stack dialog ${name}`,
      role: "dialog",
      "aria-modal": true,
      "aria-label": title,
      "data-testid": name,
    },
    el("header", { class: "row" }, el("h2", {}, title), closeButton(onClose)),
    ...parts,
  );
}
