import type { PresetName } from "../car/types.ts";

/** What gives an engine its voice. */
interface EngineNote {
  readonly cylinders: number;
  /** 0 to 1: how unlike one another the cylinders sound, which is heard as burble. */
  readonly unevenness: number;
  /** Hz at which the exhaust rings, whatever the revs. */
  readonly resonance: number;
  /** A factor on how much treble gets through. */
  readonly brightness: number;
}

export const ENGINE_NOTES: Readonly<Record<PresetName, EngineNote>> = {
  gt: { cylinders: 8, unevenness: 0.75, resonance: 240, brightness: 0.9 },
  roadster: { cylinders: 4, unevenness: 0.25, resonance: 420, brightness: 0.9 },
  supercar: { cylinders: 6, unevenness: 0.4, resonance: 780, brightness: 1.3 },
  // A two-stroke single fires as often as a four-stroke twin.
  kart: { cylinders: 2, unevenness: 0.05, resonance: 1100, brightness: 1.6 },
  hatch: { cylinders: 4, unevenness: 0.15, resonance: 310, brightness: 0.65 },
  rally: { cylinders: 5, unevenness: 0.9, resonance: 520, brightness: 1.15 },
  drift: { cylinders: 6, unevenness: 0.12, resonance: 600, brightness: 1.1 },
  truck: { cylinders: 6, unevenness: 0.55, resonance: 130, brightness: 0.55 },
};

const HARMONICS = 96;

/** Four-stroke cycles a second, at a share of a limit in rpm. Every cylinder fires once in each. */
export function cycleFrequency(revLimit: number, revs: number): number {
  return (revLimit * Math.max(0.11, revs)) / 120;
}

/** The Fourier series of one cycle: a sharp, decaying pulse from each cylinder, no two quite alike. */
export function cycleSpectrum({ cylinders, unevenness }: EngineNote): { real: Float32Array; imag: Float32Array } {
  const real = new Float32Array(HARMONICS);
  const imag = new Float32Array(HARMONICS);
  for (let cylinder = 0; cylinder < cylinders; cylinder++) {
    const strength = 1 + unevenness * Math.sin(cylinder * cylinder * 2.4 + 1);
    const moment = (cylinder + 0.2 * unevenness * Math.sin(cylinder * 4.1)) / cylinders;
    for (let harmonic = 1; harmonic < HARMONICS; harmonic++) {
      const order = harmonic / cylinders;
      const size = strength / Math.hypot(1, 1.4 * order);
      const phase = 2 * Math.PI * harmonic * moment + Math.atan(1.4 * order);
      real[harmonic] += size * Math.cos(phase);
      imag[harmonic] += size * Math.sin(phase);
    }
  }
  return { real, imag };
}
