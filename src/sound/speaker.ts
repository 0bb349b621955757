import { Soundscape } from "./soundscape.ts";

/** A soundscape on the browser's audio, from the first key or tap: browsers allow no sound before one. */
export class Speaker {
  private readonly life = new AbortController();
  private output: { context: AudioContext; scape: Soundscape } | undefined = undefined;
  private volume: number;
  private muted: boolean;

  /** `volume` runs from 0 to 1. */
  constructor(volume: number, muted = false) {
    this.volume = volume;
    this.muted = muted;
    for (const gesture of ["keydown", "pointerup", "touchend", "gamepadconnected"]) {
      window.addEventListener(gesture, () => this.wake(), { signal: this.life.signal, capture: true });
    }
  }

  /** Nothing while its clock is stopped, since all that is scheduled on it would pile up. */
  get live(): { readonly context: AudioContext; readonly scape: Soundscape } | undefined {
    return this.output?.context.state === "running" ? this.output : undefined;
  }

  set(volume: number, muted = false): void {
    this.volume = volume;
    this.muted = muted;
    if (muted) this.output?.context.suspend().catch(() => {});
    else this.wake();
  }

  dispose(): void {
    this.life.abort();
    this.output?.context.close().catch(() => {});
    this.output = undefined;
  }

  private wake(): void {
    if (this.muted || this.life.signal.aborted || navigator.userActivation?.hasBeenActive === false) return;
    try {
      if (!this.output) {
        const context = new AudioContext();
        this.output = { context, scape: new Soundscape(context) };
      }
      const { context, scape } = this.output;
      scape.setVolume(this.volume, context.currentTime);
      if (context.state !== "running") context.resume().catch(() => {});
    } catch {
      // A browser with no audio still races.
      this.dispose();
    }
  }
}
