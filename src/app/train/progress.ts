import type { Generation } from "../../learning/trainer/trainer.ts";
import { el } from "../dom.ts";
import { Plot, rangeOf } from "../instruments/plot.ts";

/** Generations that the plots have room for at first. */
const FIRST_WIDTH = 20;
const KPH = 3.6;

const wholeOnly = (generation: number): string => (Number.isInteger(generation) ? String(generation) : "");

/** Speed and crashes, generation by generation. */
export class ProgressPlots {
  private readonly speed = new Plot(
    "km/h, by generation",
    [
      { label: "In practice", colour: "#62cdff" },
      { label: "Best clean trial", colour: "#ffcf33" },
    ],
    wholeOnly,
  );
  private readonly crashes = new Plot(
    "Crashes a minute",
    [{ label: "In practice", colour: "#ff8178", unlisted: true }],
    wholeOnly,
  );
  readonly element = el("div", { class: "train-plots" }, this.speed.element, this.crashes.element);

  show(history: readonly Generation[]): void {
    const numbers = history.map(({ number }) => number);
    const width = [0, Math.max(FIRST_WIDTH, history.length)] as const;
    const practice = history.map(({ speed }) => KPH * speed);
    let best = 0;
    const trials = history.map(({ trial }) => {
      best = Math.max(best, trial?.speed ?? 0);
      return best > 0 ? KPH * best : null;
    });
    const crashes = history.map(({ failures }) => failures);
    this.speed.show(numbers, [practice, trials], width, rangeOf([practice, trials], [0, 100]));
    this.crashes.show(numbers, [crashes], width, rangeOf([crashes], [0, 4]));
  }

  dispose(): void {
    this.speed.dispose();
    this.crashes.dispose();
  }
}
