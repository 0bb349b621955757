/** A seeded stream of numbers from 0 up to 1. */
export type Random = () => number;

function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return bits ^ (bits >>> 15);
}

/** Streams of one seed are independent, so adding a car never changes what another draws. */
export function createRandom(seed: number, stream = 0): Random {
  const highBits = Math.floor(seed / 0x1_0000_0000);
  let state = scramble(scramble(scramble(seed | 0) + highBits) + Math.imul(stream + 1, 0x632be5ab));
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return (scramble(state) >>> 0) / 0x1_0000_0000;
  };
}

export function between(random: Random, low: number, high: number): number {
  return low + (high - low) * random();
}
