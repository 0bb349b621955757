export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function lerp(from: number, to: number, fraction: number): number {
  return from + (to - from) * fraction;
}

export function square(value: number): number {
  return value * value;
}

/** Length of (a, b). `Math.hypot` is slow, and its last bit differs between engines. */
export function hypot(a: number, b: number): number {
  return Math.sqrt(a * a + b * b);
}

/** The value brought into 0 up to `period`. */
export function wrap(value: number, period: number): number {
  const wrapped = value - Math.floor(value / period) * period;
  return wrapped >= 0 && wrapped < period ? wrapped : 0;
}

/** The value brought into ±half a period: the shortest way round a loop. */
export function wrapSigned(value: number, period: number): number {
  return value - Math.round(value / period) * period;
}

/** One step of at most `most` from `value` toward `target`. */
export function moveToward(value: number, target: number, most: number): number {
  return value + clamp(target - value, -most, most);
}

/** 0 at `from`, 1 at `to`, and level at both. */
export function smoothStep(from: number, to: number, value: number): number {
  const t = clamp((value - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}
