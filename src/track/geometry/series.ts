// Arithmetic on a series of numbers that runs round a loop, so that the last is followed by the first.

export function series(count: number, valueAt: (index: number) => number): Float64Array {
  const values = new Float64Array(count);
  for (let i = 0; i < count; i++) values[i] = valueAt(i);
  return values;
}

/** The entry at any index, however far before the start or past the end. */
export function around(values: ArrayLike<number>, index: number): number {
  const count = values.length;
  return values[index >= 0 && index < count ? index : ((index % count) + count) % count];
}

/** Change per metre, for entries `spacing` metres apart. */
export function slopes(values: Float64Array, spacing: number): Float64Array {
  return series(values.length, (i) => (around(values, i + 1) - around(values, i - 1)) / (2 * spacing));
}

/** Each entry replaced by the largest within `reach` entries. */
export function widen(values: Float64Array, reach: number): Float64Array {
  return series(values.length, (i) => {
    let most = values[i];
    for (let k = 1; k <= reach; k++) most = Math.max(most, around(values, i - k), around(values, i + k));
    return most;
  });
}

/** The lowest smooth cover: never below the values, and changing by at most `step` from one entry to the next. */
export function cover(values: Float64Array, step: number): Float64Array {
  const rounding = 3;
  const count = values.length;
  const raised = widen(values, rounding);
  for (let i = 1; i < 2 * count; i++) raised[i % count] = Math.max(raised[i % count], raised[(i - 1) % count] - step);
  for (let i = 2 * count; i > 0; i--)
    raised[(i - 1) % count] = Math.max(raised[(i - 1) % count], raised[i % count] - step);
  return series(count, (i) => {
    let sum = 0;
    for (let k = -rounding; k <= rounding; k++) sum += around(raised, i + k);
    return sum / (2 * rounding + 1);
  });
}

/** The index of the peak of each stretch in which the values are above `floor`. */
export function peaks(values: Float64Array, floor: number): number[] {
  const count = values.length;
  const start = values.findIndex((value) => value <= floor) + 1;
  const found: number[] = [];
  let inside = false;
  for (let step = 0; step < count; step++) {
    const i = (start + step) % count;
    if (values[i] > floor && !inside) found.push(i);
    inside = values[i] > floor;
    if (inside && values[i] > values[found[found.length - 1]]) found[found.length - 1] = i;
  }
  return found;
}
