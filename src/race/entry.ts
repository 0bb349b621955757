import type { ChosenCar } from "../car/choice.ts";
import type { Vehicle } from "../car/vehicle.ts";
import { createRandom } from "../math/random.ts";
import { Vector } from "../math/vector.ts";
import type { DrivenCar } from "../stepper/driven-car.ts";
import { poseIn, TrackPosition } from "../stepper/position.ts";
import type { Slot, Start } from "../track/grid.ts";
import { TICK } from "./frame.ts";
import { Marshal } from "./marshal.ts";
import type { RacePlan } from "./plan.ts";
import type { RunOut } from "./run-out.ts";
import type { Seat } from "./seat.ts";
import { Tally } from "./tally.ts";
import { Timing } from "./timing.ts";
import type { Venue } from "./venue.ts";

/** One car in a race, with everything that follows it round. */
export class Entry {
  readonly index: number;
  readonly name: string;
  /** As it was entered, before any tuning. */
  readonly chosen: ChosenCar;
  readonly vehicle: Vehicle;
  readonly trackPosition: TrackPosition;
  readonly car: DrivenCar;
  readonly seat: Seat;
  readonly standing: Timing;
  readonly tally = new Tally();
  readonly marshal = new Marshal();
  /** How often it has been put somewhere. Nothing is drawn between the poses either side of a jump. */
  jumps = 0;
  /** Once it has finished a stage. */
  runOut: RunOut | undefined = undefined;
  private readonly venue: Venue;
  private isStopped = false;

  constructor(venue: Venue, { track, grid, seed }: RacePlan, index: number) {
    const { car, slot } = grid[index];
    this.index = index;
    this.name = `Car ${index + 1}`;
    this.chosen = car;
    this.trackPosition = new TrackPosition(track.line);
    this.venue = venue;
    this.car = venue.enter(index, poseIn(track.line, slot), this.trackPosition);
    this.vehicle = this.car.vehicle;
    this.seat = venue.seat(this.car, { track, car: this.vehicle.facts, random: createRandom(seed, index) });
    this.standing = new Timing(index, track.length);
    this.arriveIn(slot);
  }

  get onTrack(): boolean {
    return this.car.isInWorld;
  }

  get isRacing(): boolean {
    return this.standing.status === "racing" && !this.isStopped;
  }

  /** Ends its race where it is. It drives on, and nothing more is counted. */
  stopRacing(): void {
    this.isStopped = true;
    this.tally.lastDriver = this.seat.label;
  }

  /** Puts its green light back by some ticks. */
  delayStart(ticks: number): void {
    this.car.startDelay += ticks;
    this.standing.startTime = this.car.startDelay * TICK;
  }

  putIn(slot: Slot): void {
    this.arriveIn(slot);
    this.marshal.afterReset(this.trackPosition);
  }

  private arriveIn(slot: Start): void {
    this.trackPosition.jumpTo(slot);
    this.venue.place(this.car, poseIn(this.trackPosition.line, slot));
    if (slot.speed) this.vehicle.launch(new Vector().addScaled(this.vehicle.body.forward, slot.speed));
    this.trackPosition.update(this.vehicle.body);
    if (this.isRacing) this.standing.progress = this.trackPosition.progress;
    this.jumps++;
  }
}
