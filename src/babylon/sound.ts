import { Speaker } from "../sound/speaker.ts";
import { describeValue } from "../track/keys.ts";
import { disposer, type Part } from "./part.ts";
import { requireCar, type ShownCar } from "./show.ts";

/** What is heard from one car, made by `addSound`. */
export interface CarSound extends Part {
  /** Where the listener sits. Set it to move to another. */
  car: ShownCar;
  /** From 0 to 1; 0.7 at first. */
  volume: number;
}

/**
 * Plays a car's engine, tyres, wind and impacts, the nearest other cars, and a race's countdown. It needs no files.
 * Browsers allow no sound until the first key or tap.
 */
export function addSound(car: ShownCar): CarSound {
  requireCar(car, "addSound");
  if (typeof window === "undefined") throw new Error("addSound needs a browser.");
  const scene = car.node.getScene();
  let listener = car;
  let volume = 0.7;
  const speaker = new Speaker(volume);
  speaker.set(volume);
  const observer = scene.onBeforeRenderObservable.add(() => {
    const { live } = speaker;
    const { cars, time, elapsed, events } = listener.show;
    // Left alone, the soundscape soon falls silent.
    if (!live || elapsed === 0 || listener.node.isDisposed()) return;
    const heard = { cars: cars.map(({ frame }) => frame), time, events };
    const { index } = listener.frame;
    live.scape.hear(heard, index, live.context.currentTime);
    live.scape.play(heard, index, 1, live.context.currentTime);
  });
  return {
    get car() {
      return listener;
    },
    set car(other) {
      requireCar(other, "A sound");
      listener = other;
    },
    get volume() {
      return volume;
    },
    set volume(value) {
      if (!(value >= 0 && value <= 1)) throw new RangeError(`volume must be from 0 to 1, not ${describeValue(value)}`);
      volume = value;
      speaker.set(volume);
    },
    dispose: disposer(scene, () => {
      observer.remove(true);
      speaker.dispose();
    }),
  };
}
