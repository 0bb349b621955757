import type { PresetName } from "../car/types.ts";
import { clamp } from "../math/scalar.ts";
import type { CarFrame } from "../race/frame.ts";
import { cycleFrequency, cycleSpectrum, ENGINE_NOTES } from "./engine-notes.ts";
import type { Placing } from "./hearing.ts";
import { chain, glide, startNoise, wobble } from "./nodes.ts";

/** Seconds for which the throttle is heard to close on a change of gear. */
const SHIFT_TIME = 0.09;

/** One car's engine: exhaust pulses, and the rasp of the gas in each. */
export class EngineVoice {
  private readonly context: BaseAudioContext;
  private readonly pulses: OscillatorNode;
  private readonly rasp: GainNode;
  private readonly exhaust: BiquadFilterNode;
  private readonly muffler: BiquadFilterNode;
  private readonly level: GainNode;
  private readonly panner: StereoPannerNode;
  private preset: PresetName | null = null;
  private gear = 1;
  private shiftEnds = 0;

  constructor(context: BaseAudioContext, output: AudioNode) {
    this.context = context;
    this.pulses = new OscillatorNode(context, { frequency: 10 });
    this.rasp = new GainNode(context, { gain: 0 });
    this.exhaust = new BiquadFilterNode(context, { type: "peaking", Q: 1.1, gain: 6 });
    this.muffler = new BiquadFilterNode(context, { type: "lowpass", Q: 1 });
    this.level = new GainNode(context, { gain: 0 });
    this.panner = new StereoPannerNode(context);
    const rumbleCut = new BiquadFilterNode(context, { type: "highpass", frequency: 45 });
    const gate = new GainNode(context, { gain: 0 });
    this.pulses.connect(gate.gain);
    chain(startNoise(context, 0, 0.25), gate, this.rasp, this.exhaust);
    chain(this.pulses, this.exhaust, this.muffler, rumbleCut, this.level, this.panner, output);
    // A perfectly steady pitch sounds like an organ.
    wobble(context, this.pulses.detune, 14, 45);
    this.pulses.start();
  }

  play(car: CarFrame, placing: Placing, at: number): void {
    const note = ENGINE_NOTES[car.preset];
    if (car.preset !== this.preset) {
      this.preset = car.preset;
      this.pulses.setPeriodicWave(new PeriodicWave(this.context, cycleSpectrum(note)));
    }
    if (car.gear > this.gear) this.shiftEnds = at + SHIFT_TIME;
    this.gear = car.gear;
    const load = at < this.shiftEnds ? 0 : Math.abs(car.controls.accel);
    const revs = clamp(car.revs, 0, 1.05);
    const treble = note.brightness * (450 + 900 * revs + load * (600 + 2200 * revs));
    glide(this.pulses.frequency, cycleFrequency(car.model.revLimit, revs) * placing.pitch, at);
    glide(this.exhaust.frequency, note.resonance * placing.pitch, at);
    // Air takes the treble out of a distant car.
    glide(this.muffler.frequency, treble * (0.5 + 0.5 * placing.gain), at);
    glide(this.rasp.gain, 0.35 + 0.55 * load, at);
    glide(this.level.gain, placing.gain * (0.16 + 0.11 * revs + 0.23 * load), at);
    glide(this.panner.pan, placing.pan, at);
  }

  hush(at: number): void {
    glide(this.level.gain, 0, at);
  }
}
