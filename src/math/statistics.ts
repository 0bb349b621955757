type Numbers = readonly number[] | Float64Array;

export function sum(values: Numbers): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The upper of the two middle values if there are two, and 0 if there is none. */
export function median(values: Numbers): number {
  return Float64Array.from(values).sort()[values.length >> 1] ?? 0;
}

/** `Math.max(...values)` overflows the stack on a long list. */
export function largest(values: Numbers): number {
  let most = -Infinity;
  for (const value of values) most = Math.max(most, value);
  return most;
}

export function smallest(values: Numbers): number {
  let least = Infinity;
  for (const value of values) least = Math.min(least, value);
  return least;
}

export function spread(values: Numbers): number {
  return largest(values) - smallest(values);
}
