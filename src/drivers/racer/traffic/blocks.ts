import { hypot } from "../../../math/scalar.ts";
import type { Obstacle } from "../../../track/types.ts";
import type { RacingLine } from "../plan/racing-line.ts";

/** A patch of road that something standing takes up, against the racing line. Metres. */
export class Block {
  /** Along the line to its middle, and half its length. */
  distance = 0;
  reach = 0;
  /** The offsets of its sides. */
  low = 0;
  high = 0;
}

/** Metres by which a box is grown, so that a thin one can't fall between two samples. */
const THICKEN = 1;
/** Metres. A box whose top is lower above the road passes under the car; one whose base is higher, over it. */
const UNDER = 0.1;
const OVER = 1.6;

/** Where the line across the road at one sample cuts a box, if it does. */
function cut(line: RacingLine, i: number, box: Obstacle): Block | undefined {
  const [x, z] = [box.x - line.x[i], box.z - line.z[i]];
  const [dirX, dirZ] = [line.dirX[i], line.dirZ[i]];
  const [halfX, halfZ] = [box.size[0] / 2, box.size[2] / 2];
  const thickness = (THICKEN * line.spacing) / 2;
  const corners = [
    [x - halfX, z - halfZ],
    [x + halfX, z - halfZ],
    [x + halfX, z + halfZ],
    [x - halfX, z + halfZ],
  ].map(([east, north]) => ({ ahead: east * dirX + north * dirZ, right: east * dirZ - north * dirX }));
  const offsets = corners.flatMap((from, k) => {
    const to = corners[(k + 1) % 4];
    const crossings = [-thickness, thickness]
      .map((edge) => (edge - from.ahead) / (to.ahead - from.ahead))
      .filter((t) => t > 0 && t < 1)
      .map((t) => from.right + (to.right - from.right) * t);
    return Math.abs(from.ahead) <= thickness ? [from.right, ...crossings] : crossings;
  });
  const low = Math.max(Math.min(...offsets), -line.left[i] - line.runoffLeft[i] - 1);
  const high = Math.min(Math.max(...offsets), line.right[i] + line.runoffRight[i] + 1);
  const road = line.y[i] - ((low + high) / 2) * line.camber[i];
  const tilt = (Math.abs(line.camber[i]) * (high - low)) / 2;
  if (!(low <= high) || box.y + box.size[1] < road - tilt + UNDER || box.y > road + tilt + OVER) return undefined;
  return Object.assign(new Block(), { distance: i * line.spacing, reach: thickness, low, high });
}

function blocksOf(line: RacingLine, box: Obstacle): Block[] {
  const radius = hypot(box.size[0], box.size[2]) / 2 + line.spacing;
  const blocks: Block[] = [];
  for (let i = 0; i < line.count; i++) {
    const [x, z] = [box.x - line.x[i], box.z - line.z[i]];
    const width = Math.max(line.left[i] + line.runoffLeft[i], line.right[i] + line.runoffRight[i]);
    if (Math.abs(x * line.dirX[i] + z * line.dirZ[i]) > radius || hypot(x, z) > radius + width) continue;
    const block = cut(line, i, box);
    if (block) blocks.push(block);
  }
  return blocks;
}

const known = new WeakMap<RacingLine, WeakMap<object, readonly Block[]>>();

/** The obstacles that stand on or beside the road, in order round the lap. Cars on one line share the work. */
export function blocksOn(line: RacingLine, obstacles: readonly Obstacle[]): readonly Block[] {
  const shelf = known.get(line) ?? new WeakMap<object, readonly Block[]>();
  known.set(line, shelf);
  const kept = (key: object, make: () => readonly Block[]): readonly Block[] => {
    const blocks = shelf.get(key) ?? make();
    shelf.set(key, blocks);
    return blocks;
  };
  return kept(obstacles, () =>
    obstacles.flatMap((box) => kept(box, () => blocksOf(line, box))).sort((a, b) => a.distance - b.distance),
  );
}
