import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { CarModel } from "../car/types.ts";
import { smoothStep } from "../math/scalar.ts";
import { alloyOf, liveryOf, patternOf } from "../view/livery.ts";
import { bodyOf, tyreWidthOf } from "../view/shapes/cars/body.ts";
import { CAR_DESIGNS } from "../view/shapes/cars/designs.ts";
import { buildWheel } from "../view/shapes/cars/wheel.ts";
import { FINISH, finishOf, multiply, type Paint, paintFromCss } from "../view/shapes/paint.ts";
import type { ShapeArrays } from "../view/shapes/shape.ts";
import { disposer, type Part } from "./part.ts";
import { glowingMaterial, type Painter, plainMaterial, plainMesh } from "./plain-mesh.ts";
import { requireCar, type ShownCar, warnOfUnknown } from "./show.ts";

/** Colours such as "#e8322e". By default each car has the game's livery for its index. */
export interface CarBodyOptions {
  colour?: string;
  stripe?: string;
}

/** A car's looks, made by `addCarBody`. */
export interface CarBody extends Part {
  /** The body, its lamps and four wheels, under `car.node`. They are made afresh if the car's `spec` changes. */
  readonly meshes: readonly Mesh[];
}

const [TINT, TRIM, STRIPES, ROOF, LAMP, GLOW] = (["tint", "trim", "stripes", "roof", "lamp", "glow"] as const).map(
  (name) => finishOf(FINISH[name]),
);
/** How bright the tail lamps are with the brakes off. */
const DIM = 0.42;

function checkedPaint(name: string, colour: string): Paint {
  if (/^#[\da-f]{6}$/i.test(colour)) return paintFromCss(colour);
  throw new RangeError(`addCarBody's ${name} must be like "#e8322e", not ${JSON.stringify(colour)}`);
}

/** All but the lamps, in two colours. The bits of `pattern` choose the parts in the second. */
function livery(first: Paint, second: Paint, pattern: number): Painter {
  return (paint, finish) => {
    if (finish >= LAMP) return undefined;
    if (finish < TINT || finish > ROOF) return paint;
    const isSecond = finish === TRIM || (finish >= STRIPES && ((pattern >> (finish - STRIPES)) & 1) === 1);
    return multiply(paint, isSecond ? second : first);
  };
}

/** Gives a car the game's body for its preset or its file, with wheels that turn and brake lamps that light. */
export function addCarBody(car: ShownCar, options: CarBodyOptions = {}): CarBody {
  requireCar(car, "addCarBody");
  warnOfUnknown(options, { colour: true, stripe: true }, "addCarBody");
  const { node } = car;
  const scene = node.getScene();
  const { index } = car.frame;
  const { colour = liveryOf(index).body, stripe = liveryOf(index).stripe } = options;
  const paintwork = livery(checkedPaint("colour", colour), checkedPaint("stripe", stripe), patternOf(index));
  const paint = plainMaterial("car paint", scene, undefined, 0.35);
  const [lamps, brakeLamps] = ["lamps", "brake lamps"].map((name) => glowingMaterial(name, scene));
  let meshes: Mesh[] = [];
  let wheels: Mesh[] = [];
  let built: CarModel | undefined;

  function add(name: string, shape: ShapeArrays, material: StandardMaterial, painter: Painter): Mesh {
    const mesh = plainMesh(name, [shape], scene, painter);
    mesh.material = material;
    mesh.parent = node;
    // Its own shadow would speckle it, unless the host had tuned its bias.
    mesh.receiveShadows = false;
    meshes.push(mesh);
    return mesh;
  }

  function clear(): void {
    for (const mesh of meshes) mesh.dispose();
    meshes = [];
  }

  function build({ preset, model }: ShownCar["frame"]): void {
    clear();
    built = model;
    const body = bodyOf(preset, model);
    const shape = body.build(false);
    paint.backFaceCulling = !body.isTwoSided;
    paint.twoSidedLighting = body.isTwoSided;
    add("body", shape, paint, paintwork);
    add("lamps", shape, lamps, (own, finish) => (finish === GLOW ? own : undefined));
    add("brake lamps", shape, brakeLamps, (own, finish) => (finish === LAMP ? own : undefined));
    const wheel = buildWheel(CAR_DESIGNS[preset].wheel);
    wheels = [0, 1, 2, 3].map(() => add("wheel", wheel, paint, livery(alloyOf(index), 0, 0)));
    for (const { scaling } of wheels) scaling.set(tyreWidthOf(preset, model), model.wheelRadius, model.wheelRadius);
  }

  function update(): void {
    const { frame } = car;
    if (frame.model !== built) build(frame);
    for (const [i, { hub, spin, steerAngle }] of frame.wheels.entries()) {
      wheels[i].position.set(hub.x, hub.y, hub.z);
      // A left wheel is a right one turned about, so that its spokes face outward.
      if (hub.x < 0) wheels[i].rotation.set(-spin, steerAngle + Math.PI, 0);
      else wheels[i].rotation.set(spin, steerAngle, 0);
    }
    const braking = smoothStep(0.02, 0.12, frame.controls.brake + frame.controls.handbrake);
    brakeLamps.emissiveColor.setAll(DIM + (1 - DIM) * braking);
  }

  update();
  const observer = scene.onBeforeRenderObservable.add(update);
  return {
    get meshes() {
      // A host that has just set `spec` wants the new ones, for its shadows.
      if (meshes.length > 0) update();
      return meshes;
    },
    dispose: disposer(node, () => {
      observer.remove(true);
      clear();
      for (const material of [paint, lamps, brakeLamps]) material.dispose();
    }),
  };
}
