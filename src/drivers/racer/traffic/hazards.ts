import type { Obstacle } from "../../../track/types.ts";
import type { Senses } from "../../driver.ts";
import type { Plan } from "../plan/plan.ts";
import { Block, blocksOn } from "./blocks.ts";
import { type Corridor, STATIONS } from "./corridor.ts";
import type { Neighbours } from "./neighbours.ts";
import { Sighting, type Sightings } from "./sightings.ts";

const MOST_HAZARDS = 96;

/** Something standing, as the car's middle meets it: metres ahead, and the offsets at which the car would touch it. */
export class Hazard {
  from = 0;
  to = 0;
  low = 0;
  high = 0;
  isCar = false;
  /** Whether only rays have told of it, so that it may turn out wider. */
  isGlimpsed = false;
}

/** Whatever stands along the corridor: stopped cars, what the rays have met, and the track's obstacles. */
export class Hazards {
  readonly list = Array.from({ length: MOST_HAZARDS }, () => new Hazard());
  count = 0;
  private obstacles: readonly Obstacle[] | undefined;
  private blocks: readonly Block[] = [];
  private readonly parked = new Block();
  private readonly corridor: Corridor;

  constructor(corridor: Corridor) {
    this.corridor = corridor;
  }

  gather(senses: Senses, plan: Plan, neighbours: Neighbours, sightings: Sightings): void {
    const { parked } = this;
    const { car } = plan;
    this.count = 0;
    for (let i = 0; i < neighbours.count; i++) {
      const other = neighbours.list[i];
      if (!other.isStill) continue;
      const half = other.breadth - car.width / 2;
      const creep = other.across * 0.7;
      // A car coming the wrong way takes up the road as far as where we would meet it.
      const toward = Math.min(0, other.along) * Math.min(2, Math.abs(other.gap) / Math.max(5, senses.speed));
      parked.distance = other.distance + toward / 2;
      parked.reach = (car.width + Math.abs(other.facing) * (car.length - car.width) - toward) / 2;
      parked.low = other.offset - half + Math.min(0, creep);
      parked.high = other.offset + half + Math.max(0, creep);
      this.add(parked, plan, true);
    }
    for (let i = 0; i < sightings.list.length && !senses.track; i++) {
      if (sightings.list[i].until > senses.time) this.add(sightings.list[i], plan, false);
    }
    if (senses.obstacles !== this.obstacles) this.blocks = blocksOn(plan.line, senses.obstacles);
    this.obstacles = senses.obstacles;
    this.addBlocks(plan);
  }

  private addBlocks(plan: Plan): void {
    const { blocks, corridor } = this;
    const { length } = plan.line;
    const from = corridor.start - 8 + (corridor.start < 8 ? length : 0);
    let first = 0;
    for (let high = blocks.length; first < high; ) {
      const middle = (first + high) >> 1;
      if (blocks[middle].distance < from) first = middle + 1;
      else high = middle;
    }
    for (let i = 0; i < blocks.length; i++) {
      const block = blocks[(first + i) % blocks.length];
      const ahead = block.distance - from + (block.distance < from ? length : 0);
      if (ahead > corridor.spacing * STATIONS + 8) break;
      this.add(block, plan, false);
    }
  }

  private add(block: Block, { line, car }: Plan, isCar: boolean): void {
    const { corridor } = this;
    let ahead = block.distance - corridor.start;
    ahead -= Math.floor((ahead + 12) / line.length) * line.length;
    const reach = block.reach + car.length / 2;
    if (this.count === MOST_HAZARDS || ahead + reach < 0 || ahead - reach > corridor.spacing * (STATIONS - 2)) return;
    const hazard = this.list[this.count++];
    hazard.from = ahead - reach;
    hazard.to = ahead + reach;
    hazard.low = block.low - car.width / 2;
    hazard.high = block.high + car.width / 2;
    hazard.isCar = isCar;
    hazard.isGlimpsed = block instanceof Sighting;
  }
}
