import type uPlot from "uplot";
import { stepSize } from "../../followers/player.ts";
import type { StepResponse } from "../../followers/step-response.ts";
import { type FollowerWorld, TRIAL_SECONDS } from "../../followers/world.ts";
import { clamp } from "../../math/scalar.ts";
import { el } from "../dom.ts";
import { fixed } from "../instruments/numbers.ts";
import { Plot, rangeOf } from "../instruments/plot.ts";
import { COLOURS } from "./colours.ts";

const LINK_COLOURS = [COLOURS.error, "#9be36a", "#45d6c0", "#6fb1ff"];
const FORECAST = 0;
/** A runaway leaves the plot at this many jumps, so that its beginning can still be seen. */
const TALLEST = 5;

/** The green followers' errors as they happen, over the step test's forecast, and that test's three figures. */
export class ErrorPlot {
  readonly element: HTMLElement;
  private readonly world: FollowerWorld;
  private readonly plot = new Plot("Error", [
    { label: "forecast", colour: "#8f9cba", dashed: true },
    ...LINK_COLOURS.map((colour, link) => ({ label: `link ${link + 1}`, colour })),
  ]);
  private readonly figures = {
    overshoot: el("dd", { "data-testid": "overshoot" }),
    settlingTime: el("dd", { "data-testid": "settling-time" }),
    steadyError: el("dd", { "data-testid": "steady-error" }),
  };
  private response: StepResponse | undefined;
  private forecast: number[] = [];
  private forecastTimes: number[] = [];
  private run = 0;
  private times: number[] = [];
  private errors: number[][] = LINK_COLOURS.map(() => []);

  constructor(world: FollowerWorld) {
    this.world = world;
    this.plot.decorate = (chart) => this.markFigures(chart);
    const figure = (name: string, value: HTMLElement): HTMLElement =>
      el("div", {}, el("dt", { class: "caption" }, name), value);
    this.element = el(
      "section",
      { class: "lab-results" },
      this.plot.element,
      el(
        "dl",
        { title: "Measured on the first green follower when the player jumps" },
        figure("Overshoot", this.figures.overshoot),
        figure("Settling time", this.figures.settlingTime),
        figure("Steady error", this.figures.steadyError),
      ),
    );
  }

  /** Takes the step test for the present settings. */
  setResponse(response: StepResponse): void {
    const { timeStep, pattern, links } = this.world.settings;
    const { overshoot, settlingTime, steadyError, errors } = response;
    this.response = response;
    this.forecast = errors.slice(0, Math.round(TRIAL_SECONDS / timeStep));
    this.forecastTimes = this.forecast.map((_, step) => step * timeStep);
    this.figures.overshoot.textContent = overshoot === null ? "runaway" : `${Math.round(overshoot * 100)}%`;
    this.figures.settlingTime.textContent = settlingTime === null ? "never" : `${fixed(settlingTime, 2)} s`;
    this.figures.steadyError.textContent = steadyError === null ? "–" : fixed(steadyError, 2);
    this.plot.listKey(FORECAST, pattern === "step");
    for (let link = 0; link < LINK_COLOURS.length; link++) this.plot.listKey(link + 1, link < links);
  }

  afterStep(): void {
    const { world, times, errors } = this;
    const stale =
      this.run === world.run ? times.findIndex((time) => time > world.time - TRIAL_SECONDS - 1) : times.length;
    for (const column of [times, ...errors]) column.splice(0, stale);
    this.run = world.run;
    times.push(world.time - world.settings.timeStep);
    for (const [link, column] of errors.entries()) column.push(world.green[link].error);
  }

  draw(): void {
    const { settings, time, run, greenRuns } = this.world;
    const live = this.errors.map((column, link) =>
      greenRuns && link < settings.links && run === this.run ? column : [],
    );
    if (settings.pattern === "step") {
      const size = stepSize(settings);
      const range = rangeOf([this.forecast, ...live], [-0.3 * size, size], TALLEST * size);
      this.plot.show(this.forecastTimes, [this.forecast, ...live], [0, TRIAL_SECONDS], range);
    } else {
      const end = Math.max(time, TRIAL_SECONDS);
      this.plot.show(this.times, [[], ...live], [end - TRIAL_SECONDS, end], rangeOf(live, [-0.3, 0.3]));
    }
  }

  dispose(): void {
    this.plot.dispose();
  }

  /** The line of no error, and where on the curve each figure was read. */
  private markFigures(chart: uPlot): void {
    const { ctx, bbox } = chart;
    const { response, forecast, forecastTimes } = this;
    const pixel = devicePixelRatio;
    ctx.save();
    ctx.fillStyle = "#ffffff55";
    ctx.fillRect(bbox.left, chart.valToPos(0, "y", true), bbox.width, pixel);
    ctx.fillStyle = "#f3f6fc";
    ctx.font = `${12 * pixel}px sans-serif`;
    ctx.textBaseline = "middle";

    const mark = (text: string, step: number, below: boolean): void => {
      if (step >= forecast.length) return;
      const x = chart.valToPos(forecastTimes[step], "x", true);
      const y = chart.valToPos(forecast[step], "y", true);
      const width = ctx.measureText(text).width;
      ctx.beginPath();
      ctx.arc(x, y, 3.5 * pixel, 0, 2 * Math.PI);
      ctx.fill();
      ctx.textAlign = "left";
      const left = clamp(x + 7 * pixel, bbox.left, bbox.left + bbox.width - width);
      ctx.fillText(text, left, Math.min(y + (below ? 9 : -11) * pixel, bbox.top + bbox.height - 4 * pixel));
    };
    if (response && !response.ranAway && this.world.settings.pattern === "step" && this.world.settings.links === 1) {
      const { jump, overshoot, settlingTime, steadyError } = response;
      const firstDip = forecast.findIndex(
        (error, step) => step > jump && error < forecast[step - 1] && error <= forecast[step + 1],
      );
      if ((overshoot ?? 0) >= 0.01 && firstDip > 0) mark("overshoot", firstDip, true);
      if (settlingTime) mark("settled", jump + Math.round(settlingTime / this.world.settings.timeStep), false);
      if (Math.abs(steadyError ?? 0) >= 0.005) mark("steady error", forecast.length - 1, true);
    }
    ctx.restore();
  }
}
