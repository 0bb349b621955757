import { Shape, type ShapeArrays } from "../shapes/shape.ts";

/** Metres of track in one mesh: few enough draw calls, and little drawn out of sight. */
const SECTION = 250;

/** Shapes along the track, one for each stretch of it. */
export class Sections {
  private readonly shapes: Shape[] = [];

  /** The shape for a distance along the road. */
  at(distance: number): Shape {
    const index = Math.max(0, Math.floor(distance / SECTION));
    this.shapes[index] ??= new Shape();
    return this.shapes[index];
  }

  arrays(): ShapeArrays[] {
    return this.shapes.flatMap((shape) => shape.arrays());
  }
}

/** Everything built along the track, by how it is drawn. */
export class Trackside {
  readonly road = new Sections();
  /** Paint that lies on the road. */
  readonly markings = new Sections();
  /** Flat-coloured, and casting shadows. */
  readonly solids = new Sections();
  /** Faced with a part of the atlas. */
  readonly signs = new Sections();
  readonly fences = new Sections();
}
