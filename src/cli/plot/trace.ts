import { type CarFrame, type Frame, TICK } from "../../race/frame.ts";
import { rounded } from "../../race/result.ts";
import { SAME_CONTACT } from "../../race/tally.ts";

/** Bounds on a plot's size, which a browser must still open. */
export const MOST_PLOTTED_CARS = 12;
export const MOST_PLOTTED_MINUTES = 20;
const TICKS_A_POINT = 6;

export type Mark = "wall" | "obstacle" | "car" | "reset";

/** Where one car was, in world coordinates and along the road. A reset is marked where the car was taken from. */
export interface TracePoint {
  readonly car: number;
  readonly lap: number;
  readonly x: number;
  readonly z: number;
  readonly distance: number;
  readonly offset: number;
  readonly speed: number;
  readonly mark?: Mark;
}

function pointOf({ index, standing, position, place, speed }: CarFrame): TracePoint {
  const [x, z, distance, offset] = [position.x, position.z, place.distance, place.offset].map(rounded);
  return { car: index, lap: standing.lap, x, z, distance, offset, speed: rounded(speed) };
}

/** Picks from each of a race's frames what a plot shows. */
export class Tracer {
  private readonly latest = new Map<number, TracePoint>();
  /** The tick on which each car last touched each kind of thing. */
  private readonly touched = new Map<string, number>();

  points(frame: Frame): TracePoint[] {
    if (frame.time < 0 || frame.time > 60 * MOST_PLOTTED_MINUTES + TICK) return [];
    const points = this.marks(frame);
    for (const car of frame.cars.slice(0, MOST_PLOTTED_CARS)) {
      if (car.standing.status !== "racing") this.latest.delete(car.index);
      else if (frame.tick % TICKS_A_POINT === 0) {
        const point = pointOf(car);
        this.latest.set(car.index, point);
        points.push(point);
      }
    }
    return points;
  }

  private marks({ events, cars, tick }: Frame): TracePoint[] {
    return events.flatMap((event): TracePoint | [] => {
      const latest = this.latest.get(event.car);
      if (latest && event.type === "reset") return { ...latest, mark: "reset" };
      if (!latest || event.type !== "contact") return [];
      const key = `${event.car} ${event.against}`;
      const isNew = tick - (this.touched.get(key) ?? -Infinity) > SAME_CONTACT;
      this.touched.set(key, tick);
      return isNew ? { ...pointOf(cars[event.car]), mark: event.against } : [];
    });
  }
}
