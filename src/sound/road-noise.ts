import { smoothStep, square } from "../math/scalar.ts";
import type { CarFrame } from "../race/frame.ts";
import { chain, glide, startNoise, wobble } from "./nodes.ts";
import { tyreSoundsOf } from "./tyre-sounds.ts";

/** m/s² from a wall at which the scrape is at its loudest. */
const LOUDEST_SCRAPE = 20;
/** Metres from one rib of a kerb to the next. */
const RIB_SPACING = 0.5;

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

/** A low buzz, one beat to each rib of a kerb. */
class Rumble {
  private readonly beats: OscillatorNode;
  private readonly level: GainNode;

  constructor(context: BaseAudioContext, output: AudioNode) {
    this.beats = new OscillatorNode(context, { type: "sawtooth", frequency: 20 });
    this.level = new GainNode(context, { gain: 0 });
    chain(this.beats, new BiquadFilterNode(context, { type: "lowpass", frequency: 320, Q: 5 }), this.level, output);
    this.beats.start();
  }

  play(gain: number, frequency: number, at: number): void {
    glide(this.level.gain, gain, at, 0.02);
    glide(this.beats.frequency, frequency, at);
  }
}

/** The followed car's tyres, the wind, and its bodywork along a wall. */
export class RoadNoise {
  private readonly wind: Hiss;
  private readonly crunch: Hiss;
  private readonly spray: Hiss;
  private readonly kerb: Rumble;
  private readonly scrape: Hiss;
  private readonly squeals: Hiss[];

  constructor(context: BaseAudioContext, output: AudioNode) {
    this.wind = new Hiss(context, output, "lowpass", -3);
    this.crunch = new Hiss(context, output, "lowpass", 4);
    this.spray = new Hiss(context, output, "bandpass", 0.7);
    this.kerb = new Rumble(context, output);
    this.scrape = new Hiss(context, output, "bandpass", 3);
    this.squeals = [0, 1].map(() => new Hiss(context, output, "bandpass", 28));
    wobble(context, this.wind.filter.detune, 350, 3);
    wobble(context, this.crunch.filter.detune, 1200, 40);
    wobble(context, this.scrape.filter.detune, 700, 70);
    for (const squeal of this.squeals) wobble(context, squeal.filter.detune, 110, 24);
  }

  /** `scrape` is the m/s² that its touches are taking. */
  play(car: CarFrame, scrape: number, pitch: number, at: number): void {
    const { squeal, crunch, hiss, rumble } = tyreSoundsOf(car);
    const moving = smoothStep(0, 15, car.speed);
    const pace = Math.min(1.2, car.speed / 70);
    // The wind drops in a tow, so a slipstream can be heard.
    this.wind.play(0.3 * square(pace) * (car.inTow ? 0.4 : 1), (350 + 900 * pace) * pitch, at);
    this.crunch.play(0.9 * crunch, (260 + 420 * pace) * pitch, at);
    this.spray.play(0.2 * hiss, (2600 + 2200 * pace) * pitch, at);
    this.kerb.play(0.22 * Math.sqrt(rumble), (car.speed / RIB_SPACING) * pitch, at);
    this.scrape.play(0.8 * Math.sqrt(Math.min(1, scrape / LOUDEST_SCRAPE)) * moving, (1700 + 900 * pace) * pitch, at);
    const note = (1050 - 220 * squeal) * pitch;
    this.squeals[0].play(3 * Math.sqrt(squeal), note, at);
    this.squeals[1].play(1.1 * Math.sqrt(squeal), note * 2.07, at);
  }
}
