// Math.sin and its kin differ in the last bit between engines, which would part two copies of a race.
// These use arithmetic alone, and are within 1e-10 of the true values.

const HALF_PI = Math.PI / 2;
const TAN_PI_OVER_12 = 2 - Math.sqrt(3);
const SQRT_3 = Math.sqrt(3);

export function sin(angle: number): number {
  let x = Math.abs(angle);
  const halfTurns = Math.round(x / Math.PI);
  x -= halfTurns * Math.PI;
  const s = x * x;
  const tail = 1 / 362880 - s * (1 / 39916800 - s * (1 / 6227020800 - s / 1307674368000));
  const value = x * (1 - s * (1 / 6 - s * (1 / 120 - s * (1 / 5040 - s * tail))));
  return (halfTurns % 2 === 1) !== angle < 0 ? -value : value;
}

export function cos(angle: number): number {
  return angle === 0 ? 1 : sin(HALF_PI - Math.abs(angle));
}

export function tan(angle: number): number {
  return sin(angle) / cos(angle);
}

export function atan(ratio: number): number {
  const size = Math.abs(ratio);
  let x = size > 1 ? 1 / size : size;
  const shifted = x > TAN_PI_OVER_12;
  if (shifted) x = (x * SQRT_3 - 1) / (SQRT_3 + x);
  const s = x * x;
  const tail = 1 / 9 - s * (1 / 11 - s * (1 / 13 - s / 15));
  let angle = x * (1 - s * (1 / 3 - s * (1 / 5 - s * (1 / 7 - s * tail))));
  if (shifted) angle += Math.PI / 6;
  if (size > 1) angle = HALF_PI - angle;
  return ratio < 0 ? -angle : angle;
}

export function atan2(y: number, x: number): number {
  if (x === 0) return Math.sign(y) * HALF_PI;
  const angle = atan(y / x);
  if (x > 0) return angle;
  return y < 0 ? angle - Math.PI : angle + Math.PI;
}
