import { planFor } from "../../drivers/racer/plan/plan.ts";
import type { Race } from "../../race/types.ts";
import { sampleAt } from "../../track/road-axis.ts";
import type { Guide } from "../../view/types.ts";

/** Samples of the racing line, about 2 m apart, that are shown ahead of the car. */
const SHOWN = 90;
/** Shares of the racer's speed: from the first the line turns amber, and at the second it is red. A person needs a margin. */
const [EASE, BRAKE] = [0.8, 0.9];
/** Seconds from seeing red to braking. */
const REACTION = 0.25;

/** The racer's line for a car, and how its present speed compares with what each place ahead allows. */
export class BrakeLine {
  private readonly urgency = new Float32Array(SHOWN);

  /** Null unless the car is racing. Its urgencies are overwritten by the next call. */
  ahead(race: Pick<Race, "track" | "frame" | "senses">, car: number): Guide | null {
    const { place, speed, standing, onTrack } = race.frame.cars[car];
    if (!onTrack || standing.status !== "racing") return null;
    const { line, profile } = planFor(race.track.line, race.senses(car).car);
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
