import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { requireFinite } from "../math/errors.ts";
import { clamp } from "../math/scalar.ts";
import { type CarFrame, TICK } from "../race/frame.ts";
import type { Replay } from "../race/replay/open.ts";
import { CarNode } from "./car-node.ts";
import { disposer, type Part } from "./part.ts";
import { requireScene, type Show, type ShownCar, showsOf } from "./show.ts";

/** Seconds of a replay for one picture, at most, so that a hidden tab doesn't lose its place. */
const LONGEST_FRAME = 0.25;

/** A car of a replay. It has no body in the scene's physics. */
export interface ReplayCar extends ShownCar {
  /** As for a car from `addCar`. */
  attachWheels(wheels: readonly TransformNode[]): void;
}

/** A replay playing in your scene, made by `addReplay`. Its frames move it on, and it stops at the end. */
export interface SceneReplay extends Part {
  /** In grid order. They have no meshes: parent yours to each `node`, or call `addCarBody`. */
  readonly cars: readonly ReplayCar[];
  /** The tick being shown. Set it to jump. */
  tick: number;
  /** 1 at first; 0 pauses it, and below 0 it runs backward. */
  speed: number;
}

/** Plays a replay from `openReplay` in a scene, which needs no physics. */
export function addReplay(scene: Scene, replay: Replay): SceneReplay {
  requireScene(scene, "addReplay");
  if (!replay?.seek) throw new TypeError("addReplay needs a replay from openReplay");
  const { frame } = replay;
  let { tick } = frame;
  let speed = 1;
  const show = { cars: [] as ReplayCar[], time: frame.time, elapsed: 0, events: [] as Show["events"] };
  const movers = frame.cars.map((car: CarFrame) => {
    const node = new TransformNode(car.name, scene);
    const mover = new CarNode(node);
    show.cars.push({ node, frame: car, show, attachWheels: (wheels) => mover.attachWheels(wheels) });
    return mover;
  });

  function moveTo(wanted: number): void {
    const shown = frame.tick;
    tick = clamp(wanted, 0, replay.ticks);
    if (Math.ceil(tick) !== shown) replay.seek(Math.ceil(tick));
    show.events = frame.tick > shown ? frame.events : [];
    show.time = frame.time;
    for (const [i, car] of frame.cars.entries()) {
      movers[i].remember({ position: car.previousPosition, rotation: car.previousRotation }, car.wheels);
      movers[i].place(car, car.wheels, car.model.wheelRadius, 1 - (frame.tick - tick));
      show.cars[i].node.setEnabled(car.onTrack);
    }
  }

  function play(): void {
    const from = tick;
    moveTo(tick + (speed * Math.min(LONGEST_FRAME, scene.getEngine().getDeltaTime() / 1000)) / TICK);
    show.elapsed = Math.abs(tick - from) * TICK;
  }

  moveTo(tick);
  const observer = scene.onBeforeRenderObservable.add(play, undefined, true);
  showsOf(scene).add(show);
  return {
    cars: show.cars,
    get tick() {
      return tick;
    },
    set tick(wanted) {
      requireFinite("tick", wanted);
      moveTo(wanted);
    },
    get speed() {
      return speed;
    },
    set speed(wanted) {
      requireFinite("speed", wanted);
      speed = wanted;
    },
    dispose: disposer(scene, () => {
      observer.remove(true);
      showsOf(scene).delete(show);
      for (const { node } of show.cars) node.dispose();
    }),
  };
}
