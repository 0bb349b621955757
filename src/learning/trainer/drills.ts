import { between, type Random } from "../../math/random.ts";
import { gapAlong } from "../../track/road-axis.ts";
import type { LearningEnvironment } from "../environment.ts";
import type { Place } from "../scenarios.ts";

/** Cars of a shard that drill. They take turns to start one, so a drill lasts as many generations. */
const DRILLING = 2;
/** Places that are remembered, and the metres within which two are the same. */
const MOST_PLACES = 8;
const SAME_PLACE = 60;
/** Metres before the place, in which a car gets up to its usual speed. */
const RUN_UP = { least: 100, most: 220 } as const;

/** Sends cars back to where they have lately crashed. A good driver meets too few such corners to learn from by chance. */
export class Drills {
  private readonly environment: LearningEnvironment;
  private readonly random: Random;
  /** The newest first. */
  private places: readonly Place[] = [];
  private turn = 0;

  constructor(environment: LearningEnvironment, random: Random) {
    this.environment = environment;
    this.random = random;
  }

  remember(crash: Place): void {
    const { line } = this.environment.tracks[crash.track];
    const isElsewhere = ({ track, distance }: Place): boolean =>
      track !== crash.track || Math.abs(gapAlong(line, distance, crash.distance)) > SAME_PLACE;
    this.places = [crash, ...this.places.filter(isElsewhere)].slice(0, MOST_PLACES);
  }

  /** Call it between generations, where cutting an episode short costs the car nothing. */
  startOne(): void {
    const { places, random } = this;
    if (places.length === 0) return;
    const { track, distance } = places[Math.floor(random() * places.length)];
    const place = { track, distance: distance - between(random, RUN_UP.least, RUN_UP.most) };
    this.environment.restartAt(this.turn++ % DRILLING, place);
  }
}
