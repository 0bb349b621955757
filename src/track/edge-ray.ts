// The road's edge is a line of paint, with no collider. So a ray walks the road, from one sample's cell to the next.
import type { Vec3, Vector } from "../math/vector.ts";
import { nextSample, sampleAt } from "./road-axis.ts";
import type { CentreLine } from "./types.ts";

interface EdgeRay {
  readonly origin: Readonly<Vec3>;
  readonly direction: Readonly<Vec3>;
  readonly length: number;
  distance: number;
  readonly normal: Vector;
}

const outlines = new WeakMap<CentreLine, Float64Array>();

/** The road's edges in plan: x and z of the left one, then of the right one, for each sample. */
export function outlineOf(line: CentreLine): Float64Array {
  let outline = outlines.get(line);
  if (outline) return outline;
  outline = new Float64Array(4 * line.count);
  const { x, z, dirX, dirZ, left, right } = line;
  for (let i = 0; i < line.count; i++) {
    const sides = [-left[i], right[i]].flatMap((offset) => [x[i] + offset * dirZ[i], z[i] - offset * dirX[i]]);
    outline.set(sides, 4 * i);
  }
  outlines.set(line, outline);
  return outline;
}

/** Ends the ray where it crosses the edge between two corners of the outline, the first on its left. */
function crossEdge(outline: Float64Array, from: number, to: number, ray: EdgeRay): boolean {
  const { origin, direction } = ray;
  const alongX = outline[to] - outline[from];
  const alongZ = outline[to + 1] - outline[from + 1];
  const distance =
    ((outline[from] - origin.x) * alongZ - (outline[from + 1] - origin.z) * alongX) /
    (direction.x * alongZ - direction.z * alongX);
  if (!(distance < ray.length)) return false;
  const size = Math.sqrt(alongX * alongX + alongZ * alongZ);
  ray.distance = Math.max(0, distance);
  ray.normal.set(alongZ / size, 0, -alongX / size);
  return true;
}

/**
 * Finds where a ray that starts beside sample `index` leaves the road, seen from above. It keeps to its own stretch, so
 * it takes no notice of a road that crosses over or under. From the verge, it finds the far edge if it points at the
 * road, and 0 if it points away. Returns whether the edge is within the ray's length.
 */
export function castAtEdge(line: CentreLine, index: number, ray: EdgeRay): boolean {
  const outline = outlineOf(line);
  const { x: dirX, z: dirZ } = ray.direction;
  const level = dirX * ray.origin.z - dirZ * ray.origin.x;
  const way = dirX * line.dirX[index] + dirZ * line.dirZ[index] >= 0 ? 1 : -1;
  // A ray that runs against the road has the road's right edge on its left.
  const left = 1 - way;
  const right = 1 + way;
  let near = way > 0 ? index : nextSample(line, index);
  // Metres to the ray's left.
  let nearLeft = dirX * outline[4 * near + left + 1] - dirZ * outline[4 * near + left] - level;
  let nearRight = dirX * outline[4 * near + right + 1] - dirZ * outline[4 * near + right] - level;
  // Behind a ray that points across the road, the edge that it meets may lie a few samples back.
  for (let back = 0; back < line.count && (nearLeft < 0 || nearRight >= 0); back++) {
    const before = sampleAt(line, near - way);
    const beforeLeft = dirX * outline[4 * before + left + 1] - dirZ * outline[4 * before + left] - level;
    const beforeRight = dirX * outline[4 * before + right + 1] - dirZ * outline[4 * before + right] - level;
    if (nearLeft < 0 ? beforeLeft <= nearLeft : beforeRight >= nearRight) break;
    near = before;
    nearLeft = beforeLeft;
    nearRight = beforeRight;
  }
  ray.distance = ray.length;
  // The inside of a bend is shorter than the centre line.
  for (let cells = (2 * ray.length) / line.spacing + 20; cells > 0; cells--) {
    const far = sampleAt(line, near + way);
    if (far === near) return false;
    const farLeft = dirX * outline[4 * far + left + 1] - dirZ * outline[4 * far + left] - level;
    const farRight = dirX * outline[4 * far + right + 1] - dirZ * outline[4 * far + right] - level;
    if (nearLeft >= 0 && farLeft < 0) return crossEdge(outline, 4 * near + left, 4 * far + left, ray);
    if (nearRight < 0 && farRight >= 0) return crossEdge(outline, 4 * far + right, 4 * near + right, ray);
    if ((farLeft < 0 && farLeft <= nearLeft) || (farRight >= 0 && farRight >= nearRight)) {
      ray.distance = 0;
      ray.normal.set(-dirX, 0, -dirZ);
      return true;
    }
    near = far;
    nearLeft = farLeft;
    nearRight = farRight;
  }
  return false;
}
