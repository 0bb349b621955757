import { finishOf, type Paint } from "./paint.ts";

/** x, y and z in metres, then up to four numbers of detail for the shader, such as texture coordinates. */
export type Point = readonly number[];

/** A shape's vertices as the GPU takes them. Normals and paints are four bytes each. */
export interface ShapeArrays {
  readonly positions: Float32Array;
  readonly normals: Int8Array;
  readonly paints: Uint8Array;
  /** Four to a vertex, or none at all. */
  readonly details: Float32Array;
  readonly indices: Uint32Array;
}

/** Twice the area of a polygon, as a vector along its normal. */
function areaVector(points: readonly Point[]): number[] {
  const sum = [0, 0, 0];
  const [x, y, z] = points[0];
  for (let i = 2; i < points.length; i++) {
    const a = points[i - 1];
    const b = points[i];
    sum[0] += (a[1] - y) * (b[2] - z) - (a[2] - z) * (b[1] - y);
    sum[1] += (a[2] - z) * (b[0] - x) - (a[0] - x) * (b[2] - z);
    sum[2] += (a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x);
  }
  return sum;
}

export function mirror(point: Point): Point {
  return [-point[0], ...point.slice(1)];
}

/** A level ring of points, clockwise from above. */
export function ring(sides: number, radius: number, [x, y, z]: Point, turn = 0): Point[] {
  return Array.from({ length: sides }, (_, i) => {
    const angle = turn + (2 * Math.PI * i) / sides;
    return [x + radius * Math.sin(angle), y, z + radius * Math.cos(angle)];
  });
}

/** A level rectangle, clockwise from above. */
export function rectangle(width: number, depth: number, [x, y, z]: Point): Point[] {
  return [
    [x - width / 2, y, z + depth / 2],
    [x + width / 2, y, z + depth / 2],
    [x + width / 2, y, z - depth / 2],
    [x - width / 2, y, z - depth / 2],
  ];
}

/** Collects flat-shaded faces. Points go clockwise as seen from outside. */
export class Shape {
  /** Square metres: smaller faces are left out. */
  smallest = 1e-7;
  private readonly positions: number[] = [];
  private readonly normals: number[] = [];
  private readonly paints: number[] = [];
  private readonly details: number[] = [];
  private readonly indices: number[] = [];

  get isEmpty(): boolean {
    return this.indices.length === 0;
  }

  /** Adds one vertex with a normal of any length, and returns its index. */
  vertex(point: Point, normal: Point, paint: Paint): number {
    const scale = 127 / (Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]) || 1);
    this.positions.push(point[0], point[1], point[2]);
    this.normals.push(Math.round(normal[0] * scale), Math.round(normal[1] * scale), Math.round(normal[2] * scale), 0);
    this.paints.push((paint >> 16) & 255, (paint >> 8) & 255, paint & 255, finishOf(paint));
    if (point.length > 3) this.details.push(point[3], point[4] ?? 0, point[5] ?? 0, point[6] ?? 0);
    return this.positions.length / 3 - 1;
  }

  /** Joins vertices into a convex polygon. */
  join(vertices: readonly number[]): void {
    for (let i = 2; i < vertices.length; i++) this.indices.push(vertices[0], vertices[i - 1], vertices[i]);
  }

  /** A convex polygon. */
  face(paint: Paint, points: readonly Point[]): this {
    const normal = areaVector(points);
    if (normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2 < (2 * this.smallest) ** 2) return this;
    this.join(points.map((point) => this.vertex(point, normal, paint)));
    return this;
  }

  /** A face given for the right side, +1, and turned over for the left, -1. */
  sided(side: number, paint: Paint, points: readonly Point[]): this {
    return this.face(paint, side > 0 ? points : points.toReversed());
  }

  /** A face and its image across x = 0. */
  mirrored(paint: Paint, points: readonly Point[]): this {
    return this.face(paint, points).sided(-1, paint, points.map(mirror));
  }

  twoSided(paint: Paint, points: readonly Point[]): this {
    return this.face(paint, points).sided(-1, paint, points);
  }

  /** The walls between a lower and an upper ring. */
  band(paint: Paint, lower: readonly Point[], upper: readonly Point[]): this {
    for (let i = 0; i < lower.length; i++) {
      const next = (i + 1) % lower.length;
      this.face(paint, [lower[i], lower[next], upper[next], upper[i]]);
    }
    return this;
  }

  /** A closed solid between a lower and an upper ring. */
  prism(paint: Paint, lower: readonly Point[], upper: readonly Point[]): this {
    return this.band(paint, lower, upper).face(paint, upper).sided(-1, paint, lower);
  }

  cone(paint: Paint, base: readonly Point[], tip: Point): this {
    for (let i = 0; i < base.length; i++) this.face(paint, [base[i], base[(i + 1) % base.length], tip]);
    return this;
  }

  /** A box with the middle of its base at a point. */
  box(paint: Paint, [x, y, z]: Point, [width, height, depth]: Point): this {
    return this.prism(paint, rectangle(width, depth, [x, y, z]), rectangle(width, depth, [x, y + height, z]));
  }

  /** A box's four walls: a post whose ends are hidden. */
  post(paint: Paint, [x, y, z]: Point, width: number, height: number): this {
    return this.band(paint, rectangle(width, width, [x, y, z]), rectangle(width, width, [x, y + height, z]));
  }

  arrays(): ShapeArrays {
    return {
      positions: new Float32Array(this.positions),
      normals: new Int8Array(this.normals),
      paints: new Uint8Array(this.paints),
      details: new Float32Array(this.details),
      indices: new Uint32Array(this.indices),
    };
  }
}
