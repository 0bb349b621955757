import type { Placing } from "./hearing.ts";
import { chain, startNoise } from "./nodes.ts";

/** Plays `source` through an envelope that rises at once, holds, and dies away; then frees it. */
function strike(
  source: AudioScheduledSourceNode,
  through: AudioNode[],
  { at, peak, hold = 0, decay }: { at: number; peak: number; hold?: number; decay: number },
): void {
  const envelope = new GainNode(source.context, { gain: 0 });
  envelope.gain.setTargetAtTime(peak, at, 0.002);
  envelope.gain.setTargetAtTime(0, at + 0.01 + hold, decay);
  chain(source, envelope, ...through);
  source.stop(at + hold + 8 * decay);
  source.onended = () => envelope.disconnect();
}

export function playBeep(output: AudioNode, frequency: number, seconds: number, at: number): void {
  const tone = new OscillatorNode(output.context, { type: "triangle", frequency });
  tone.start(at);
  strike(tone, [output], { at, peak: 0.22, hold: seconds, decay: 0.04 });
}

/** A thud and a crunch. `strength` is the change of speed in m/s. */
export function playImpact(output: AudioNode, strength: number, placing: Placing, at: number): void {
  const { context } = output;
  const force = Math.min(1, Math.sqrt(strength / 12));
  const peak = force * placing.gain;
  const panner = new StereoPannerNode(context, { pan: placing.pan });
  const thud = new OscillatorNode(context, { frequency: 130 });
  thud.frequency.setTargetAtTime(45, at, 0.05);
  thud.start(at);
  strike(thud, [panner, output], { at, peak: 0.8 * peak, decay: 0.07 });
  const body = new BiquadFilterNode(context, { type: "lowpass", frequency: 700 + 4500 * force, Q: 5 });
  body.frequency.setTargetAtTime(500, at, 0.12);
  strike(startNoise(context, at, 0.4), [body, panner], { at, peak, decay: 0.03 + 0.09 * force });
}
