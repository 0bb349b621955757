import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import type { CarModel, PresetName } from "../car/types.ts";
import { clamp } from "../math/scalar.ts";
import { Vector } from "../math/vector.ts";
import { watchGestures } from "./cameras/gestures.ts";
import { Lens } from "./cameras/lens.ts";
import { Pose } from "./pose.ts";
import { Cars } from "./render/cars.ts";
import { createScene } from "./render/engine.ts";
import { Materials } from "./render/materials.ts";
import { Instances } from "./render/meshes.ts";
import { SceneCamera } from "./render/scene-camera.ts";
import { WHITE } from "./shapes/paint.ts";
import { ring, Shape, type ShapeArrays } from "./shapes/shape.ts";
import { PALETTES } from "./world/palette.ts";

const BACKDROP = new Color4(0.17, 0.19, 0.24, 1);
const SKYWARD = new Vector(0, 1, 0);
/** rad/s, until it is dragged. */
const TURN_RATE = 0.35;
/** Radians, across the narrower side of the picture. */
const FOV = 0.5;
/** Metres: so far that there is no haze. */
const RANGE = 3000;
/** Radians clockwise from north. The camera looks this way, with the sun behind it. */
const BEARING = 0.3;

/** One car on a turntable. */
export interface CarPreview {
  show(preset: PresetName, model: CarModel): void;
  /** The canvas can't be drawn on afterwards. */
  dispose(): void;
}

/** Of unit radius, with its top at the origin. */
function buildTurntable(): ShapeArrays {
  const edge = (radius: number, y: number) => ring(48, radius, [0, y, 0]);
  return new Shape()
    .face(0x767c88, edge(0.97, 0))
    .band(0xffc81e, edge(0.985, 0), edge(0.97, 0))
    .band(0x767c88, edge(1, 0), edge(0.985, 0))
    .band(0x4a4f5a, edge(1, -0.04), edge(1, 0))
    .arrays();
}

/** Looks down by `elevation` radians, from far enough to see the car whichever way it is turned. */
function frame(lens: Lens, { length, width, height }: CarModel, elevation: number): void {
  const across = Math.hypot(length, width);
  const tall = height * Math.cos(elevation) + across * Math.sin(elevation);
  const away = across / 4 + (0.56 * Math.max(tall, across / lens.aspect)) / Math.tan(FOV / 2);
  const level = away * Math.cos(elevation);
  const target = new Vector(0, 0.32 * height, 0);
  lens.position.set(-level * Math.sin(BEARING), target.y + away * Math.sin(elevation), -level * Math.cos(BEARING));
  lens.lookAt(target, SKYWARD);
  lens.fov = FOV;
}

/** Starts drawing on a canvas, which needs a size from CSS. Throws an error in plain words if there is no WebGL 2. */
export function createCarPreview(canvas: HTMLCanvasElement): CarPreview {
  const scene = createScene(canvas, true);
  scene.autoClear = true;
  scene.clearColor = BACKDROP;
  const engine = scene.getEngine();
  const camera = new SceneCamera(scene);
  const materials = new Materials(scene);
  materials.setPalette(PALETTES.countryside);
  const cars = new Cars(materials);
  const turntable = new Instances(buildTurntable(), "solid", materials);
  const [lens, pose] = [new Lens(), new Pose()];
  const listeners = new AbortController();
  let shown: { preset: PresetName; model: CarModel } | undefined;
  let turning = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  let heading = BEARING + 2.4;
  let elevation = 0.26;

  function turn(around: number, up: number): void {
    turning = false;
    heading -= around;
    elevation = clamp(elevation + up, 0.02, 1.3);
  }

  function draw(): void {
    if (!shown || canvas.clientWidth * canvas.clientHeight === 0) return;
    const { preset, model } = shown;
    const ratio = Math.min(2, window.devicePixelRatio);
    engine.setSize(Math.ceil(canvas.clientWidth * ratio), Math.ceil(canvas.clientHeight * ratio));
    if (turning) heading += TURN_RATE * Math.min(0.1, engine.getDeltaTime() / 1000);
    pose.forward.set(Math.sin(heading), 0, Math.cos(heading));
    pose.right.set(Math.cos(heading), 0, -Math.sin(heading));
    lens.aspect = canvas.width / canvas.height;
    frame(lens, model, elevation);
    camera.lookThrough(lens, RANGE);
    materials.setViewpoint(camera.position, RANGE);
    turntable.add(pose, 0.55 * Math.hypot(model.length, model.width)).trim(WHITE, 0);
    turntable.flush();
    cars.addParked(preset, model, pose);
    cars.flush();
    scene.render();
  }

  watchGestures(canvas, { turn, zoom: () => {} }, listeners.signal);
  engine.runRenderLoop(draw);
  return {
    show(preset, model) {
      shown = { preset, model };
    },
    dispose() {
      listeners.abort();
      engine.dispose();
      // A browser allows few contexts, and takes the oldest, the race's, to make room.
      canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
    },
  };
}
