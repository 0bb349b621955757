import type { CarFacts } from "../../car/types.ts";
import { type Plan, planFor } from "../../drivers/racer/plan/plan.ts";
import type { Race } from "../../race/types.ts";
import { sampleAt } from "../../track/road-axis.ts";
import type { Track } from "../../track/types.ts";
import type { Guide } from "../../view/types.ts";

/** Samples of the racing line, about 2 m apart, that are shown ahead of the car. */
const SHOWN = 90;
/** Shares of the racer's speed: from the first the line turns amber, and at the second it is red. A person needs a margin. */
const [EASE, BRAKE] = [0.8, 0.9];
/** Seconds from seeing red to braking. */
const REACTION = 0.25;

/** Metres. The racer brushes a barrier that stands at the road's edge, so there the line is planned for a wider car. */
const ELBOW_ROOM = 1.5;

const widened = new WeakMap<CarFacts, CarFacts>();

function planOf({ line, file }: Track, car: CarFacts): Plan {
  // Otherwise it is the rivals' own plan, which costs nothing more.
  if ((file.runoff ?? Infinity) >= ELBOW_ROOM) return planFor(line, car);
  const wide = widened.get(car) ?? { ...car, width: car.width + 2 * ELBOW_ROOM };
  widened.set(car, wide);
  return planFor(line, wide);
}

/** The racer's line for a car, and how its present speed compares with what each place ahead allows. */
export class BrakeLine {
  private readonly urgency = new Float32Array(SHOWN);

  /** Null unless the car is racing. Its urgencies are overwritten by the next call. */
  ahead(race: Pick<Race, "track" | "frame" | "senses">, car: number): Guide | null {
    const { place, speed, standing, onTrack } = race.frame.cars[car];
    if (!onTrack || standing.status !== "racing") return null;
    const { line, profile } = planOf(race.track, race.senses(car).car);
    const from = line.sampleBeside(place.distance);
    const lead = Math.round((speed * REACTION) / line.spacing);
    for (let step = 0; step < SHOWN; step++) {
      const limit = Math.min(
        profile.limit[sampleAt(line, from + step)],
        profile.limit[sampleAt(line, from + step + lead)],
      );
      this.urgency[step] = Math.max(0, (speed / limit - EASE) / (BRAKE - EASE));
    }
    return { line, from, urgency: this.urgency };
  }
}
