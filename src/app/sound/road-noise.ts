import { smoothStep, square } from "../../math/scalar.ts";
import type { CarFrame } from "../../race/frame.ts";
import { chain, glide, startNoise, wobble } from "./nodes.ts";

/** m/s² from a wall at which the scrape is at its loudest. */
const LOUDEST_SCRAPE = 20;

/** Filtered noise whose level and pitch can be played. */
class Hiss {
  readonly filter: BiquadFilterNode;
  private readonly level: GainNode;

  constructor(context: BaseAudioContext, output: AudioNode, type: BiquadFilterType, Q: number) {
    this.filter = new BiquadFilterNode(context, { type, Q });
    this.level = new GainNode(context, { gain: 0 });
    chain(startNoise(context), this.filter, this.level, output);
  }

  play(gain: number, frequency: number, at: number): void {
    glide(this.level.gain, gain, at, 0.05);
    glide(this.filter.frequency, frequency, at, 0.05);
  }
}

/** The followed car's tyres, the wind, and its bodywork along a wall. */
export class RoadNoise {
  private readonly wind: Hiss;
  private readonly gravel: Hiss;
  private readonly scrape: Hiss;
  private readonly squeals: Hiss[];

  constructor(context: BaseAudioContext, output: AudioNode) {
    this.wind = new Hiss(context, output, "lowpass", -3);
    this.gravel = new Hiss(context, output, "lowpass", 4);
    this.scrape = new Hiss(context, output, "bandpass", 3);
    this.squeals = [0, 1].map(() => new Hiss(context, output, "bandpass", 28));
    wobble(context, this.wind.filter.detune, 350, 3);
    wobble(context, this.gravel.filter.detune, 1200, 40);
    wobble(context, this.scrape.filter.detune, 700, 70);
    for (const squeal of this.squeals) wobble(context, squeal.filter.detune, 110, 24);
  }

  /** `scrape` is the m/s² that its touches are taking. */
  play(car: CarFrame, scrape: number, pitch: number, at: number): void {
    let skid = 0;
    let loose = 0;
    for (const wheel of car.wheels) {
      if (wheel.grounded && wheel.offRoad) loose += 0.25;
      else if (wheel.grounded) skid += 0.25 * wheel.skid;
    }
    const moving = smoothStep(0, 15, car.speed);
    const pace = Math.min(1.2, car.speed / 70);
    // The wind drops in a tow, so a slipstream can be heard.
    this.wind.play(0.3 * square(pace) * (car.inTow ? 0.4 : 1), (350 + 900 * pace) * pitch, at);
    this.gravel.play(0.9 * loose * moving, (160 + 240 * pace) * pitch, at);
    this.scrape.play(0.8 * Math.sqrt(Math.min(1, scrape / LOUDEST_SCRAPE)) * moving, (1700 + 900 * pace) * pitch, at);
    const squeal = Math.sqrt(skid) * (0.4 + 0.6 * moving);
    const note = (1050 - 220 * skid) * pitch;
    this.squeals[0].play(3 * squeal, note, at);
    this.squeals[1].play(1.1 * squeal, note * 2.07, at);
  }
}
