import { presetSpec } from "../../../car/presets.ts";
import type { CarModel, CarShape, PresetName } from "../../../car/types.ts";
import { Vector } from "../../../math/vector.ts";
import { type PackedModel, unpackModel } from "../../models/packing.ts";
import { cross, normalise } from "../../pose.ts";
import { WHITE } from "../paint.ts";
import { type Point, Shape, type ShapeArrays } from "../shape.ts";
import type { Roundel } from "./design.ts";
import { CAR_DESIGNS } from "./designs.ts";
import { type Fit, FittedShape, fitBetween, stretch } from "./fit.ts";
import { buildFixedWheels } from "./wheel.ts";

/** Metres by which a number stands off its panel. */
const PROUD = 0.012;

/** How one car looks, about its own origin. */
export interface CarBody {
  /** Whether its faces are to be drawn from behind too. */
  readonly isTwoSided: boolean;
  /** Where the bonnet camera is. */
  readonly eye: Point;
  /** A `distant` body is simpler, and has its wheels built in. */
  build(distant: boolean): ShapeArrays;
  /** The roundels that carry its number, if it has any. Their details run from -1 to 1, rightward and downward. */
  buildNumbers?(): ShapeArrays;
}

/** Metres. A tyre grows with both its wheel and its car. */
export function tyreWidthOf(preset: PresetName, { width, wheelRadius }: CarShape): number {
  const usual = presetSpec(preset);
  return CAR_DESIGNS[preset].wheel.width * Math.sqrt((width * wheelRadius) / (usual.width * usual.wheelRadius));
}

/** It stays round, however its panel is stretched. */
function addRoundel(shape: Shape, fit: Fit, [middle, ...arms]: Roundel): void {
  const fitted = (arm: Point, way: number): Vector => {
    const [x, y, z] = fit(middle.map((value, axis) => value + way * arm[axis]));
    return new Vector(x, y, z);
  };
  const [right, down] = arms.map((arm) => fitted(arm, 1).addScaled(fitted(arm, -1), -1));
  const radius = Math.min(...[right, down].map(({ x, y, z }) => Math.hypot(x, y, z))) / 2;
  const centre = fitted(middle, 0).addScaled(cross(normalise(right), normalise(down), new Vector()), PROUD);
  const corners = [
    [-1, 1],
    [-1, -1],
    [1, -1],
    [1, 1],
  ].map(([u, v]) => {
    const { x, y, z } = new Vector()
      .copy(centre)
      .addScaled(right, u * radius)
      .addScaled(down, v * radius);
    return [x, y, z, u, v];
  });
  shape.face(WHITE, corners);
}

function fittedBody(preset: PresetName, model: CarModel): CarBody {
  const [design, size] = [CAR_DESIGNS[preset], presetSpec(preset)];
  const fit = fitBetween(size, model);
  return {
    isTwoSided: false,
    eye: fit(design.eye),
    build(distant) {
      const shape = new FittedShape(fit);
      if (distant) buildFixedWheels(shape, size, design.wheel.width);
      design.build(shape, distant);
      return shape.arrays();
    },
    buildNumbers() {
      const shape = new Shape();
      for (const roundel of design.roundels) addRoundel(shape, fit, roundel);
      return shape.arrays();
    },
  };
}

function importedBody(preset: PresetName, model: CarModel, packed: PackedModel): CarBody {
  const { length, width, height, wheelbase } = model;
  const [rear, front] = packed.axles;
  const hasAxles = rear > 0 && rear < front && front < 1;
  const from = hasAxles ? [0, rear, front, 1] : [0, 1];
  const to = (hasAxles ? [-length, -wheelbase, wheelbase, length] : [-length, length]).map((span) => span / 2);
  return {
    isTwoSided: true,
    // Above the roof, since nothing says where its windscreen is.
    eye: [0, height + 0.2, 0.1 * length],
    build(distant) {
      const { positions, indices, colours } = distant ? packed.distant : packed.near;
      const shape = new Shape();
      const place = (vertex: number): Point => {
        const [x, y, z] = positions.subarray(3 * vertex, 3 * vertex + 3);
        return [(x - 0.5) * width, y * height, stretch(from, to, z)];
      };
      for (const [i, colour] of colours.entries())
        shape.face(colour, [...indices.subarray(3 * i, 3 * i + 3)].map(place));
      if (distant) buildFixedWheels(shape, model, tyreWidthOf(preset, model));
      return shape.arrays();
    },
  };
}

/** A car's own model if it has a sound one, or else its preset's body. Either is stretched to the car's size. */
export function bodyOf(preset: PresetName, model: CarModel): CarBody {
  const packed = unpackModel(model.body ?? "");
  return packed ? importedBody(preset, model, packed) : fittedBody(preset, model);
}
