import { Camera } from "@babylonjs/core/Cameras/camera.js";
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { ARENA, stepSize } from "../../followers/player.ts";
import type { FollowerSettings } from "../../followers/settings.ts";
import { lerp } from "../../math/scalar.ts";
import { DEGREE } from "../../math/units.ts";
import type { Shown } from "./colours.ts";

/** Down from level: enough to show that the pieces are solid, and little enough to leave circles round. */
const PITCH = 62 * DEGREE;
const DISTANCE = 60;
/** Seconds for the camera to cover most of a move. */
const EASE = 0.2;
/** Pixels along the foot of the canvas that the key covers. */
const FOOT = 32;

/** A part of the floor: its middle along x, and its half width and half depth. */
interface Area {
  x: number;
  halfWidth: number;
  halfDepth: number;
}

function areaToShow(settings: FollowerSettings, shown: Shown): Area {
  const { pattern, gap, links } = settings;
  const crowded = shown.red || shown.blue;
  if (pattern === "stopAndGo" && !crowded && links === 1) return { x: 0, halfWidth: 9.5, halfDepth: 7 };
  if (pattern === "circle") return { x: -gap * links * 0.4, halfWidth: 6 + gap * links * 0.6, halfDepth: 7 };
  if (pattern !== "step") return { x: 0, halfWidth: ARENA.x + 0.6, halfDepth: ARENA.y + 0.6 };
  const left = -gap * (crowded ? 4 : links) - 1.8;
  const right = stepSize(settings) + gap + 0.4;
  return { x: (left + right) / 2, halfWidth: (right - left) / 2, halfDepth: crowded ? 2.4 * gap + 1 : gap + 0.5 };
}

/** A camera with no perspective, which glides to take in whatever the pattern needs. */
export class Framing {
  private readonly camera: TargetCamera;
  private x = 0;
  private width = 1;
  private height = 1;
  /** Floor units across one CSS pixel; 0 until the first frame. */
  unitsPerPixel = 0;

  constructor(scene: Scene) {
    const position = new Vector3(0, DISTANCE * Math.sin(PITCH), -DISTANCE * Math.cos(PITCH));
    this.camera = new TargetCamera("lab", position, scene);
    this.camera.mode = Camera.ORTHOGRAPHIC_CAMERA;
    this.camera.rotation.x = PITCH;
    this.camera.maxZ = 2 * DISTANCE;
  }

  /** The canvas's size in CSS pixels. */
  resize(width: number, height: number): void {
    this.width = Math.max(1, width);
    this.height = Math.max(1, height - FOOT);
    this.unitsPerPixel = 0;
  }

  update(settings: FollowerSettings, shown: Shown, seconds: number): void {
    const { camera, width, height } = this;
    const area = areaToShow(settings, shown);
    const wanted = Math.max((2 * area.halfWidth) / width, (2 * area.halfDepth * Math.sin(PITCH)) / height);
    const fraction = this.unitsPerPixel === 0 ? 1 : 1 - Math.exp(-seconds / EASE);
    this.unitsPerPixel = lerp(this.unitsPerPixel, wanted, fraction);
    camera.position.x = this.x = lerp(this.x, area.x, fraction);
    camera.orthoRight = (this.unitsPerPixel * width) / 2;
    camera.orthoTop = (this.unitsPerPixel * height) / 2;
    camera.orthoLeft = -camera.orthoRight;
    camera.orthoBottom = -camera.orthoTop - FOOT * this.unitsPerPixel;
  }

  /** The floor under a point of the canvas. */
  toFloor(left: number, top: number): { x: number; y: number } {
    return {
      x: this.x + (left - this.width / 2) * this.unitsPerPixel,
      y: ((this.height / 2 - top) * this.unitsPerPixel) / Math.sin(PITCH),
    };
  }

  toCanvas(x: number, y: number): { left: number; top: number } {
    return {
      left: this.width / 2 + (x - this.x) / this.unitsPerPixel,
      top: this.height / 2 - (y * Math.sin(PITCH)) / this.unitsPerPixel,
    };
  }
}
