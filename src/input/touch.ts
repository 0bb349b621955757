import { el, svg } from "../dom/elements.ts";
import { type HELD_CONTROLS, LABELS } from "./bindings.ts";
import type { GearLever } from "./gear-lever.ts";
import type { PlayerInput } from "./human-driver.ts";
import { TOUCH_STYLE } from "./touch-style.ts";

const TAPS = ["reset", "manual", "shiftUp", "shiftDown"] as const;
/** A button that acts once, as it is touched. `manual` turns manual gears on or off. */
export type Tap = (typeof TAPS)[number];
type TouchButton = (typeof HELD_CONTROLS)[number] | Tap;

const isTap = (name: TouchButton): name is Tap => (TAPS as readonly string[]).includes(name);

/** The handbrake has words instead, as its sign on a dashboard reads as Pause. */
const ICONS: Readonly<Record<TouchButton, string | null>> = {
  left: "M15 5 8 12l7 7",
  right: "m9 5 7 7-7 7",
  accelerate: "m6 12 6-6 6 6M6 19l6-6 6 6",
  brake: "m6 7 6 6 6-6M6 18h12",
  handbrake: null,
  reset: "M5 5v5h5M5.5 10a7 7 0 1 1 .3 5",
  lookBehind: "M2 12s4-6.5 10-6.5S22 12 22 12s-4 6.5-10 6.5S2 12 2 12m7.5 0a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  manual: "M5 5v14M12 5v14M19 5v7H5",
  shiftUp: "M5 12h14M12 5v14",
  shiftDown: "M5 12h14",
};

export const TOUCH_LABELS: Readonly<Record<TouchButton, string>> = { ...LABELS, manual: "Manual gears" };

export const TOUCH_BUTTONS = Object.keys(ICONS) as TouchButton[];

/** What is drawn on a button. */
export function touchFace(name: TouchButton): Element {
  const path = ICONS[name];
  if (path === null) return el("span", { class: "touch-face" }, "Hand brake");
  return svg("svg", { class: "touch-face", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: path }));
}

/** Buttons under the thumbs. A finger may slide from one to the next without lifting. */
export class TouchControls {
  private readonly element: HTMLElement;
  private readonly buttons = new Map<TouchButton, HTMLElement>();
  private readonly fingers = new Map<number, TouchButton | undefined>();

  /** Everything that it adds to the page goes when `signal` aborts. */
  constructor(root: HTMLElement, onTap: (name: Tap) => void, signal: AbortSignal, hasRearView = false) {
    for (const name of TOUCH_BUTTONS.filter((name) => hasRearView || name !== "lookBehind")) {
      const attributes = {
        class: name,
        role: "button",
        "aria-label": TOUCH_LABELS[name],
        "data-testid": `touch-${name}`,
      };
      this.buttons.set(name, el("div", attributes, touchFace(name)));
    }
    const lift = (event: PointerEvent): void => {
      this.fingers.delete(event.pointerId);
      this.showHeld();
    };
    this.element = el(
      "div",
      {
        class: "touch-controls",
        hidden: true,
        onpointerdown: (event: PointerEvent) => {
          this.element.setPointerCapture(event.pointerId);
          const button = this.buttonUnder(event);
          this.fingers.set(event.pointerId, button);
          this.showHeld();
          if (button && isTap(button)) onTap(button);
        },
        onpointermove: (event: PointerEvent) => this.fingers.has(event.pointerId) && this.follow(event),
        onpointerup: lift,
        onpointercancel: lift,
        oncontextmenu: (event: Event) => event.preventDefault(),
      },
      ...this.buttons.values(),
    );
    const style = el("style", {}, TOUCH_STYLE);
    document.head.prepend(style);
    root.append(this.element);
    window.addEventListener("touchend", (event) => this.tapWithSecondFinger(event), { signal });
    signal.addEventListener("abort", () => {
      this.show(false);
      this.element.remove();
      style.remove();
    });
  }

  /** While they show, the page has the class `touch-driving`, so that instruments can make room. */
  show(shown: boolean): void {
    this.element.hidden = !shown;
    document.documentElement.classList.toggle("touch-driving", shown);
    if (!shown) this.release();
  }

  /** The shift buttons show only with manual gears, so that a stray thumb can't leave automatic by them. */
  showGears({ isManual, hasGears }: GearLever): void {
    const gears = hasGears ? (isManual ? "manual" : "automatic") : "none";
    if (this.element.dataset.gears === gears) return;
    this.element.dataset.gears = gears;
    this.buttons.get("manual")?.setAttribute("aria-pressed", String(gears === "manual"));
  }

  addTo(input: PlayerInput): void {
    for (const button of this.fingers.values()) if (button && !isTap(button)) input[button] = 1;
  }

  release(): void {
    this.fingers.clear();
    this.showHeld();
  }

  /** Browsers make no click of a tap while another finger is down, as a thumb on a pedal is. */
  private tapWithSecondFinger(event: TouchEvent): void {
    if (![...event.touches].some(({ target }) => target instanceof Node && this.element.contains(target))) return;
    for (const { target, clientX, clientY } of event.changedTouches) {
      const button = target instanceof Element ? target.closest("button") : null;
      if (!button?.contains(document.elementFromPoint(clientX, clientY))) continue;
      if (event.cancelable) event.preventDefault();
      button.click();
    }
  }

  private buttonUnder({ clientX, clientY }: PointerEvent): TouchButton | undefined {
    const under = document.elementFromPoint(clientX, clientY);
    return [...this.buttons].find(([, element]) => element === under)?.[0];
  }

  /** A thumb that drifts off a button still means it, until it reaches another that is held. */
  private follow(event: PointerEvent): void {
    const button = this.buttonUnder(event);
    if (!button || isTap(button)) return;
    this.fingers.set(event.pointerId, button);
    this.showHeld();
  }

  private showHeld(): void {
    const held = new Set(this.fingers.values());
    for (const [name, element] of this.buttons) element.classList.toggle("held", held.has(name));
  }
}
