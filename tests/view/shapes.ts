/** A shape's vertices, as x, y, z. */
export function pointsOf({ positions }) {
  return Array.from({ length: positions.length / 3 }, (_, i) => [...positions.subarray(3 * i, 3 * i + 3)]);
}

/** How far a shape reaches from its origin along each axis. */
export function reachOf(shape) {
  const points = pointsOf(shape);
  return [0, 1, 2].map((axis) => points.reduce((most, point) => Math.max(most, Math.abs(point[axis])), 0));
}
