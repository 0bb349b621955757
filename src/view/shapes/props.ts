import { between, createRandom, type Random } from "../../math/random.ts";
import { choose } from "../world/noise.ts";
import { FINISH, type Paint, shade, WHITE } from "./paint.ts";
import { type Point, rectangle, ring, Shape } from "./shape.ts";

const TINT = FINISH.tint + WHITE;
const FACADE = FINISH.facade + WHITE;
const BARK = 0x6b4a32;
const STONE = 0xb9b7b0;
const METAL = 0x7d8792;
const WINDOW = FINISH.glass + 0x26384c;
const SHIRTS = [0xe8322e, 0xffc81e, 0x2f7be8, 0xf4f4ee, 0xff7a1a, 0x22b89a, 0x30343e, 0xf0559f, 0xf4f4ee];
const SKINS = [0xf2c9a4, 0xd9a273, 0x9c6a43, 0x5f3f2a];
/** Metres by which walls go on below the ground, so that nothing floats on a slope. */
const FOOTING = 14;
/** Metres. A facade has one row of windows to a storey. */
export const STOREY = 3.4;

/** A lump of facets, sitting on a point. */
function lump(shape: Shape, paint: Paint, [x, y, z]: Point, radius: number, height: number, sides = 5): Shape {
  const lower = ring(sides, radius, [x, y + 0.3 * height, z]);
  const upper = ring(sides, radius * 0.82, [x, y + 0.76 * height, z], Math.PI / sides);
  for (let i = 0; i < sides; i++) {
    const next = (i + 1) % sides;
    shape.face(paint, [lower[i], lower[next], upper[i]]).face(paint, [lower[next], upper[next], upper[i]]);
  }
  return shape.cone(paint, upper, [x, y + height, z]).cone(paint, lower.toReversed(), [x, y, z]);
}

function pine(shape: Shape, [x, , z]: Point, size: number, paint: Paint): Shape {
  shape.cone(BARK, ring(3, 0.55 * size, [x, -4, z]), [x, 6 * size, z]);
  for (const [tier, [base, radius, tip]] of [
    [1.5, 2.5, 6.2],
    [4, 1.9, 8.2],
    [6.4, 1.25, 10.2],
  ].entries()) {
    shape.cone(shade(paint, 0.84 + 0.08 * tier), ring(5, radius * size, [x, base * size, z], tier + x), [
      x,
      tip * size,
      z,
    ]);
  }
  return shape;
}

function broadleaf(shape: Shape, [x, , z]: Point, size: number, paint: Paint): Shape {
  shape.cone(BARK, ring(3, 0.65 * size, [x, -4, z]), [x, 7 * size, z]);
  return lump(shape, paint, [x, 2 * size, z], 3 * size, 5.6 * size);
}

/** Several trees as one instance, since each instance is costly in software. */
function grove(tree: typeof pine): Shape {
  const random = createRandom(7);
  const shape = new Shape();
  for (const spot of [[0, 0, 0], ...ring(4, 7.5, [0, 0, 0], 0.4)]) {
    const place = spot.map((value) => value + between(random, -1.5, 1.5));
    tree(shape, place, between(random, 0.9, 1.4), shade(TINT, between(random, 0.8, 1)));
  }
  return shape;
}

function gabled(shape: Shape, walls: Paint, roof: Paint, [width, height, depth]: Point): Shape {
  shape.box(walls, [0, -3, 0], [width, height + 3, depth]);
  const [x, z, ridge] = [width / 2, depth / 2, height + width * 0.36];
  for (const end of [-1, 1]) {
    shape.sided(end, walls, [
      [x, height, end * z],
      [0, ridge, end * z],
      [-x, height, end * z],
    ]);
    const [eave, drop] = [end * (x + 0.5), height - 0.3];
    shape.twoSided(roof, [
      [eave, drop, -z - 0.4],
      [0, ridge + 0.06, -z - 0.4],
      [0, ridge + 0.06, z + 0.4],
      [eave, drop, z + 0.4],
    ]);
  }
  return shape;
}

function house(): Shape {
  const shape = gabled(new Shape(), 0xf1e9d6, TINT, [7, 3.6, 11]).box(0x9a5a44, [1.4, 4, 2.5], [0.8, 2.8, 0.8]);
  for (const z of [-3.4, 0, 3.4]) shape.box(WINDOW, [0, 1.3, z], [7.1, 1.3, 1.3]);
  return shape.box(BARK, [0, -1, 0], [1.2, 3.3, 11.1]);
}

/** Someone standing at a point and facing -x: two slanted panels, so that they show from along the track, and a head. */
function spectator(shape: Shape, [x, y, z]: Point, random: Random): void {
  const shirt = choose(SHIRTS, random());
  const neck = y + between(random, 0.7, 1);
  for (const side of [-1, 1]) {
    shape.sided(side, shirt, [
      [x - 0.3, y, z],
      [x, y, z + 0.34 * side],
      [x, neck, z + 0.26 * side],
      [x - 0.2, neck, z],
    ]);
  }
  const head = ring(3, 0.2, [x - 0.05, neck + 0.3, z], -Math.PI / 2);
  const skin = choose(SKINS, random());
  shape
    .face(skin, [head[0], [x - 0.15, neck - 0.15, z], head[1]])
    .face(skin, [head[2], [x - 0.15, neck - 0.15, z], head[0]]);
}

/** A stand 24 m long that faces -x, with its crowd. Nothing in it hides another face, which software would paint twice. */
function stand(distant = false): Shape {
  const random = createRandom(3);
  const shape = new Shape();
  const [rows, half] = [7, 12];
  const sweep = (paint: Paint, [x1, y1]: Point, [x2, y2]: Point): Shape =>
    shape.face(paint, [
      [x1, y1, -half],
      [x1, y1, half],
      [x2, y2, half],
      [x2, y2, -half],
    ]);
  const step = (row: number): Point => [-6 + (11.5 * row) / rows, 1.8 + 0.9 * row];
  sweep(TINT, [-6, -FOOTING], step(0));
  for (let row = 0; row < rows; row++) {
    const [[x, y], [back, above]] = [step(row), step(row + 1)];
    for (let z = -11.3; z < 11.5 && !distant; z += 0.94) {
      if (Math.abs(z) > 0.8 && random() > 0.24) spectator(shape, [x + 0.9, y, z], random);
    }
    // From afar a crowd is only flecks of colour.
    for (let z = -11 + (row % 3) * 0.8; z < 11.3 && distant; z += 2.5) {
      const [foot, top] = [
        [x, y, z],
        [x + 0.7, y + 1.5, z],
      ];
      for (const side of [-1, 1])
        shape.sided(side, choose(SHIRTS, random()), [foot, [x + 0.9, y + 0.5, z + 0.7 * side], top]);
    }
    if (!distant) sweep(STONE, [x, y], [back, y]);
    sweep(row === rows - 1 ? TINT : shade(STONE, 0.9), [distant ? x : back, y], [back, above]);
    for (const end of [-1, 1]) {
      shape.sided(end, STONE, [
        [back, -FOOTING, end * half],
        [back, distant ? above : y, end * half],
        [x, y, end * half],
        [x, -FOOTING, end * half],
      ]);
    }
  }
  sweep(TINT, step(rows), [5.5, -FOOTING]);
  for (const z of distant ? [0] : [-11.6, 0, 11.6]) shape.post(METAL, [5.3, 7, z], 0.35, 4.45);
  for (let bay = 0; bay < 6; bay++) {
    const canvas = rectangle(11, 4, [0.4, 0, bay * 4 - 10]).map(([x, , z]) => [x, 12.2 - 0.14 * x, z]);
    shape.twoSided(bay % 2 ? TINT : 0xf4f4ee, canvas);
  }
  return shape;
}

/** Four garages under a glazed gallery, 24 m long and facing -x. */
function pits(): Shape {
  const shape = new Shape()
    .box(0xeceae4, [0.5, -FOOTING, 0], [9, FOOTING + 4.2, 24])
    .box(TINT, [0, 4.2, 0], [11, 0.7, 24])
    .box(WINDOW, [1, 4.9, 0], [7, 2.3, 23.6])
    .box(0xf4f4ee, [0.3, 7.2, 0], [10.4, 0.4, 24]);
  for (const z of [-9, -3, 3, 9]) {
    shape.box(z === -3 ? 0x2b2e36 : 0x9aa3ad, [-4, -1, z], [0.2, 4.2, 4.6]).post(0xf4f4ee, [-2.5, 4.9, z], 0.3, 2.3);
  }
  return shape;
}

/** A unit cube to be stretched, whose shader draws as many windows as fit. */
function block(): Shape {
  return new Shape()
    .band(STONE, rectangle(1, 1, [0, -1, 0]), rectangle(1, 1, [0, 0, 0]))
    .band(FACADE, rectangle(1, 1, [0, 0, 0]), rectangle(1, 1, [0, 1, 0]))
    .band(shade(TINT, 0.8), rectangle(1, 1, [0, 1, 0]), rectangle(1.04, 1.04, [0, 1.025, 0]))
    .band(0xe6e3dc, rectangle(1.04, 1.04, [0, 1.025, 0]), rectangle(0.94, 0.94, [0, 1.025, 0]))
    .face(0x8b8a8e, rectangle(0.94, 0.94, [0, 1.025, 0]))
    .box(0xbdbbb8, [0.15, 1.02, -0.12], [0.3, 0.07, 0.24]);
}

function floodlight(): Shape {
  const shape = new Shape().band(METAL, ring(4, 0.55, [0, -FOOTING, 0]), ring(4, 0.2, [0, 22, 0]));
  shape.box(0x3a404a, [0, 21, 0], [0.5, 2.6, 5]);
  for (const z of [-1.6, 0, 1.6]) {
    for (const y of [21.25, 22.45]) shape.box(FINISH.glow + 0xfffbe6, [-0.25, y, z], [0.2, 0.9, 1.2]);
  }
  return shape;
}

function camper(): Shape {
  const shape = new Shape().box(0xf4f4ee, [0, 0.4, 0], [2.4, 2.4, 7]).box(TINT, [0, 0.9, 0], [2.46, 0.5, 7.06]);
  for (const z of [-2.2, 2.2]) shape.box(0x24252a, [0, -0.8, z], [2.44, 1.5, 0.8]);
  return shape.box(WINDOW, [0, 1.7, 2.6], [2.46, 0.7, 1.9]).box(WINDOW, [0, 1.7, -1], [2.46, 0.6, 2]);
}

function tent(): Shape {
  const eaves = rectangle(5, 5, [0, 2.3, 0]);
  const shape = new Shape().cone(TINT, eaves, [0, 4, 0]).prism(0xf4f4ee, rectangle(5, 5, [0, 1.95, 0]), eaves);
  for (const corner of rectangle(4.7, 4.7, [0, -1.5, 0])) shape.post(METAL, corner, 0.12, 3.5);
  return shape;
}

/** People on a mound 11 m long, facing -x. */
function crowd(): Shape {
  const random = createRandom(4);
  const top = rectangle(2.2, 9.6, [0.2, 1.1, 0]);
  const shape = new Shape().band(TINT, rectangle(3.4, 11, [0, -0.6, 0]), top).face(TINT, top);
  shape.band(STONE, rectangle(3.4, 11, [0, -FOOTING, 0]), rectangle(3.4, 11, [0, -0.6, 0]));
  for (let z = -4.3; z < 4.5; z += 0.72) {
    const [x, height] = [between(random, -0.6, 1), between(random, 0.85, 1.05)];
    const girth = (width: number, y: number): Point[] => ring(3, width, [x, 1.1 + y * height, z], z * 5);
    shape.band(choose([0x2b3550, 0x30343e, 0x5a5648], random()), girth(0.17, 0), girth(0.24, 0.85));
    const shirt = choose(SHIRTS, random());
    shape.band(shirt, girth(0.27, 0.85), girth(0.33, 1.45)).face(shirt, girth(0.33, 1.45));
    const skin = choose(SKINS, random());
    shape
      .band(skin, girth(0.12, 1.45), girth(0.18, 1.72))
      .cone(choose(SHIRTS, random()), girth(0.19, 1.7), [x, 1.1 + 1.87 * height, z]);
  }
  return shape;
}

/** A pile that lies along z. */
function logs(): Shape {
  const shape = new Shape();
  for (const [x, y] of [
    [-1.1, 0],
    [0, 0],
    [1.1, 0],
    [-0.55, 0.9],
    [0.55, 0.9],
    [0, 1.8],
  ]) {
    const end = (z: number): Point[] => ring(6, 0.56, [0, 0, 0]).map(([u, , v]) => [x - u, y + v + 0.2, z + 0.2 * x]);
    shape.band(BARK, end(-2.8), end(2.8)).face(0xdcb87e, end(2.8)).sided(-1, 0xdcb87e, end(-2.8));
  }
  return shape;
}

/** Scenery that is drawn as instances. Each stands on its origin; those with a front face -x. */
export const PROPS = {
  pine: () => pine(new Shape(), [0, 0, 0], 1, TINT),
  broadleaf: () => lump(broadleaf(new Shape(), [0, 0, 0], 1, TINT), shade(TINT, 0.9), [1.7, 1.9, 0.8], 1.8, 3, 4),
  pineGrove: () => grove(pine),
  broadleafGrove: () => grove(broadleaf),
  /** The same, but never seen from afar, as buildings stand in the way. */
  parkGrove: () => grove(broadleaf),
  /** A bush or a boulder, by its colour. */
  lump: () => lump(new Shape(), TINT, [0, -0.8, 0], 1.4, 2.2),
  house,
  barn: () => gabled(new Shape(), 0xb23a2e, 0x59606b, [10, 5, 15]).box(0xf1e9d6, [0, -1, 0], [4, 5, 15.1]),
  stand,
  pits,
  block,
  floodlight,
  camper,
  tent,
  crowd,
  logs,
  streetLamp: () =>
    new Shape()
      .post(0x39404a, [0, -FOOTING, 0], 0.18, FOOTING + 7.5)
      .box(0x39404a, [-0.6, 7.5, 0], [1.5, 0.14, 0.2])
      .box(FINISH.glow + 0xfff0c0, [-1, 7.38, 0], [0.6, 0.12, 0.28]),
} satisfies Record<string, () => Shape>;

export type PropName = keyof typeof PROPS;

/** Simpler shapes for those props that are dear to draw. */
export const DISTANT_PROPS: Partial<Record<PropName, () => Shape>> = { stand: () => stand(true) };
