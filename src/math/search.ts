/** The greatest value up to `most` for which `holds` is true, given that it holds below some value and not above. */
export function greatest(most: number, holds: (value: number) => boolean): number {
  let [low, high] = [0, most];
  for (let halvings = 0; halvings < 30; halvings++) {
    const middle = (low + high) / 2;
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return low;
}
