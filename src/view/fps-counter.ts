/** Milliseconds over which frames are counted. */
const WINDOW = 500;

/** Frames divided by the time they took, over windows of half a second. */
export class FpsWindow {
  private start: number | undefined;
  private frames = 0;

  /** Counts a frame drawn at a time in milliseconds, and returns the rate if that closes a window. */
  count(now: number): number | undefined {
    if (this.start === undefined) {
      this.start = now;
      return undefined;
    }
    this.frames++;
    if (now - this.start < WINDOW) return undefined;
    const rate = (this.frames * 1000) / (now - this.start);
    this.start = now;
    this.frames = 0;
    return rate;
  }

  /** Forgets the open window; the next frame starts one. */
  restart(): void {
    this.start = undefined;
    this.frames = 0;
  }
}

/** A label that reads `FPS: 60`. */
export interface FpsCounter {
  /** The label, with `data-testid="fps"` and the class `whisker-fps`. */
  readonly element: HTMLElement;
  /** Call once for each frame drawn, for example from `scene.onAfterRenderObservable`. */
  frame(): void;
  /** Removes the label and its listener. */
  dispose(): void;
}

/** Options for `createFpsCounter`. */
export interface FpsCounterOptions {
  /** False leaves the label's look and place to your own CSS. True by default. */
  styled?: boolean;
}

const STYLE =
  "position:absolute;z-index:1;margin:8px;padding:2px 8px;border-radius:4px;pointer-events:none;" +
  "background:#000a;color:#fff;font:12px/1.5 ui-monospace,monospace;white-space:nowrap";

/**
 * Shows drawn frames per second of wall-clock time, every 0.5 s, over the top left corner of a canvas or inside
 * any other element. Time spent in a hidden tab is left out.
 */
export function createFpsCounter(over: HTMLElement, options: FpsCounterOptions = {}): FpsCounter {
  const page = over.ownerDocument;
  const element = page.createElement("div");
  element.className = "whisker-fps";
  element.dataset.testid = "fps";
  element.textContent = "FPS: 0";
  if (options.styled ?? true) element.style.cssText = STYLE;
  // A canvas shows no children, so the label goes beside it and is moved over its corner.
  const floats = over.tagName === "CANVAS";
  if (floats) over.after(element);
  else over.prepend(element);
  const place = (): void => {
    if (!floats || options.styled === false) return;
    element.style.left = `${over.offsetLeft}px`;
    element.style.top = `${over.offsetTop}px`;
  };
  place();

  const counted = new FpsWindow();
  const restart = (): void => counted.restart();
  page.addEventListener("visibilitychange", restart);
  return {
    element,
    frame() {
      const rate = counted.count(performance.now());
      if (rate === undefined) return;
      place();
      element.textContent = `FPS: ${Math.round(rate)}`;
    },
    dispose() {
      page.removeEventListener("visibilitychange", restart);
      element.remove();
    },
  };
}
