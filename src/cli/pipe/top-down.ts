import type { Senses } from "../../drivers/driver.ts";
import { type Vec3, Vector } from "../../math/vector.ts";
import type { CarFrame, Frame } from "../../race/frame.ts";
import { surfacePoint } from "../../track/coordinates.ts";
import { nextSample } from "../../track/road-axis.ts";
import { ROAD_SURFACES, type RoadSurface } from "../../track/surfaces.ts";
import type { CentreLine, Obstacle, Track } from "../../track/types.ts";
import { Canvas, type Colour, type Corner } from "./canvas.ts";

export const PICTURE_SIZE = 400;
const PIXELS_A_METRE = 4;
/** The car is low in the picture, which leaves 80 m ahead of it. */
const CAR_AT: Corner = [200, 320];
/** Metres: beyond this a sample of the road can't reach into the picture. */
const REACH = 160;
/** Metres of each stripe along the road, by which speed is seen. */
const STRIPE = 6;
const BARRIER_WIDTH = 0.6;
const EDGE_WIDTH = 0.4;

const GROUND: Colour = [62, 110, 60];
const VERGES: readonly Colour[] = [
  [96, 152, 80],
  [106, 163, 88],
];
const BARRIER: Colour = [30, 34, 42];
const WHITE: Colour = [240, 240, 240];
const OBSTACLE: Colour = [235, 145, 40];
const RAY: Colour = [250, 220, 90];
const OWN_CAR: Colour = [225, 45, 45];
const OTHER_CAR: Colour = [60, 130, 240];
const ROADS: Readonly<Record<RoadSurface, Colour>> = {
  asphalt: [88, 90, 96],
  wet: [62, 72, 90],
  gravel: [158, 146, 126],
  dirt: [134, 100, 68],
  grass: [78, 134, 66],
  snow: [214, 220, 228],
  ice: [168, 204, 222],
};

type Project = (point: Pick<Vec3, "x" | "z">) => Corner;

function drawStretch(canvas: Canvas, project: Project, line: CentreLine, from: number): void {
  const to = nextSample(line, from);
  const { left, right, runoffLeft, runoffRight, spacing } = line;
  /** Between two offsets, each given for a sample. */
  function band(leftOf: (i: number) => number, rightOf: (i: number) => number, colour: Colour): void {
    const at = (i: number, offset: number): Corner => project(surfacePoint(line, i * spacing, offset, new Vector()));
    canvas.fill([at(from, -leftOf(from)), at(to, -leftOf(to)), at(to, rightOf(to)), at(from, rightOf(from))], colour);
  }
  const layers: [runoff: number, extra: number, colour: Colour][] = [
    [1, BARRIER_WIDTH, BARRIER],
    [1, 0, VERGES[Math.floor((from * spacing) / STRIPE) % 2]],
    [0, 0, WHITE],
    [0, -EDGE_WIDTH, ROADS[ROAD_SURFACES[line.surface[from]]]],
  ];
  for (const [runoff, extra, colour] of layers) {
    band(
      (i) => left[i] + runoff * runoffLeft[i] + extra,
      (i) => right[i] + runoff * runoffRight[i] + extra,
      colour,
    );
  }
}

/** A box's corners in plan, turned so that its length lies along a unit vector. */
function footprint({ x, z }: Vec3, [alongX, alongZ]: Corner, length: number, width: number, project: Project) {
  return [-1, -1, 1, 1].map((end, i) => {
    const [ahead, aside] = [(end * length) / 2, ((i % 3 === 0 ? -1 : 1) * width) / 2];
    return project({ x: x + ahead * alongX + aside * alongZ, z: z + ahead * alongZ - aside * alongX });
  });
}

/** The unit vector along a car's nose, in plan. */
function noseOf({ rotation: { x, y, z, w } }: CarFrame): Corner {
  const heading = Math.atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y));
  return [Math.sin(heading), Math.cos(heading)];
}

/** The first car of a frame from above, nose up, with its road, traffic and extra rays, as RGB. */
export function drawFromAbove({ line }: Track, { cars, obstacles }: Frame, { position, extraRays }: Senses): Buffer {
  const canvas = new Canvas(PICTURE_SIZE, GROUND);
  const [noseX, noseZ] = noseOf(cars[0]);
  const project: Project = ({ x, z }) => {
    const [east, north] = [PIXELS_A_METRE * (x - position.x), PIXELS_A_METRE * (z - position.z)];
    return [CAR_AT[0] + east * noseZ - north * noseX, CAR_AT[1] - east * noseX - north * noseZ];
  };
  // Where the road crosses itself, the car's own level is drawn last.
  const heightFromCar = (i: number): number => Math.abs(line.y[i] - position.y);
  const near = [...line.x.keys()].filter((i) => Math.hypot(line.x[i] - position.x, line.z[i] - position.z) < REACH);
  for (const i of near.sort((a, b) => heightFromCar(b) - heightFromCar(a))) drawStretch(canvas, project, line, i);

  const boxOf = (box: Obstacle): Corner[] => footprint(box, [0, 1], box.size[2], box.size[0], project);
  for (const obstacle of obstacles) canvas.fill(boxOf(obstacle), OBSTACLE);
  for (const { origin, direction, distance } of extraRays) {
    canvas.line(project(origin), project(new Vector().copy(origin).addScaled(direction, distance)), RAY);
  }
  for (const car of cars.filter(({ onTrack }) => onTrack).reverse()) {
    const corners = footprint(car.position, noseOf(car), car.model.length, car.model.width, project);
    canvas.fill(corners, car.index === 0 ? OWN_CAR : OTHER_CAR);
  }
  return canvas.pixels;
}
