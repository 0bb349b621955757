import type { HitKind } from "../../car/types.ts";
import { type SpeedType, speedInWords } from "../../math/units.ts";
import type { Vec3 } from "../../math/vector.ts";
import type { Waypoint } from "../../track/types.ts";
import type { DriverTuning, Insight } from "../driver.ts";
import type { Hazard } from "../perception/hazard.ts";
import type { Surroundings } from "../perception/surroundings.ts";
import type { Recovery } from "../recovery.ts";
import type { CornerLimit } from "./corner-limit.ts";
import type { Diagonals } from "./diagonals.ts";
import type { Following } from "./following.ts";
import type { Lane } from "./lane.ts";
import type { Navigator } from "./navigator.ts";
import type { RightOfWay } from "./streets/right-of-way.ts";

/** The rule that set the speed. */
export type SpeedRule =
  "top" | "tow" | "corner" | "turn" | "limit" | "blind" | "wary" | "hazard" | "gap" | "end" | "stop" | "chase" | "way";

interface Parts {
  readonly navigator: Navigator;
  readonly aim: Readonly<Vec3>;
  readonly corner: CornerLimit;
  readonly surroundings: Surroundings;
  readonly diagonals: Diagonals;
  readonly lane: Lane;
  readonly following: Following;
  readonly recovery: Recovery;
  readonly rightOfWay: RightOfWay;
}

const NOUNS: Readonly<Record<HitKind, string>> = {
  wall: "a wall",
  obstacle: "an obstacle",
  car: "a car",
  ground: "the ground",
  edge: "the edge of the road",
};

function sideInWords(side: number): string {
  return side > 0 ? "right" : "left";
}

/** What the classic driver is doing. The words are made only when asked for. */
export class ClassicInsight implements Insight {
  readonly aim: Readonly<Vec3>;
  readonly defaults: DriverTuning;
  desiredSpeed = 0;
  rule: SpeedRule = "top";
  /** What it is slowing for, under the rule for hazards. */
  hazard: HitKind = "wall";
  isInTow = false;
  isBraking = false;
  private readonly driverParts: Parts;

  constructor(parts: Parts, defaults: DriverTuning) {
    this.defaults = defaults;
    this.driverParts = parts;
    this.aim = parts.aim;
  }

  get waypoints(): readonly Waypoint[] {
    return this.driverParts.navigator.route.waypoints;
  }

  get waypoint(): number {
    return this.driverParts.navigator.target.index;
  }

  describe(speedType: SpeedType): string {
    const { recovery } = this.driverParts;
    if (recovery.isActive) return recovery.describe();
    if (this.driverParts.rightOfWay.backOff.isActive) return "backing off from a car across its way";
    const tow = this.isInTow && this.rule !== "tow" ? "in a tow" : "";
    return [this.describeSteering(), tow, this.describeSpeed(speedType)].filter(Boolean).join(", ");
  }

  private describeSteering(): string {
    const { hit, away } = this.driverParts.diagonals;
    const { blocker, hasGap, offset, overtaker, hemmedInBy } = this.driverParts.lane;
    if (hit) return `avoiding ${NOUNS[hit]} on the ${sideInWords(-away)}`;
    if (blocker) {
      const thing = blocker.kind === "car" ? "a stopped car" : NOUNS[blocker.kind];
      const named = this.isOnlyFlagged(blocker) ? `${thing} that the marshals have flagged` : thing;
      return hasGap ? `going ${sideInWords(offset - blocker.left)} round ${named}` : `waiting behind ${named}`;
    }
    if (overtaker.side !== 0) return `passing on the ${sideInWords(overtaker.side)}`;
    return hemmedInBy ? `leaving room on the ${sideInWords(hemmedInBy.left - offset)}` : "";
  }

  /** Whether no ray has touched it yet. */
  private isOnlyFlagged({ isReported, ahead, left, right }: Hazard): boolean {
    const { hazards, count, car } = this.driverParts.surroundings;
    const isSame = (felt: Hazard): boolean =>
      !felt.isReported && Math.abs(felt.ahead - ahead) < car.length && felt.left < right && felt.right > left;
    return isReported && !hazards.slice(0, count).some(isSame);
  }

  private describeSpeed(speedType: SpeedType): string {
    const { corner, following, diagonals } = this.driverParts;
    const speed = speedInWords(this.desiredSpeed, speedType);
    switch (this.rule) {
      case "top":
        return diagonals.hit ? `easing off: ${speed}` : `flat out: ${speed}`;
      case "tow":
        return `in a tow: ${speed}`;
      case "corner": {
        if (corner.isFalling && !this.isBraking) return `heading for waypoint ${this.waypoint}: up to ${speed}`;

        const limit = speedInWords(corner.speedThere, speedType);
        return `${this.isBraking ? "braking for" : "held by"} waypoint ${corner.node?.index}: ${limit}`;
      }
      case "turn":
        return `turning toward waypoint ${this.waypoint}: ${speed}`;
      case "limit":
        return this.desiredSpeed === 0 ? "told to stop" : `at its speed limit: ${speed}`;
      case "blind":
        return `taking care where it can't see: ${speed}`;
      case "wary":
        return `wary of what lies ahead: ${speed}`;
      case "hazard":
        return `slowing for ${NOUNS[this.hazard]} ahead: ${speed}`;
      case "end":
        return this.desiredSpeed === 0
          ? "stopped at the end of its route"
          : `stopping at the end of its route: ${speed}`;
      case "stop":
        return this.desiredSpeed === 0 ? "waiting where it was told to stop" : `drawing up to its stop: ${speed}`;
      case "chase":
        return `closing on its target: ${speed}`;
      case "way":
        return `${this.driverParts.rightOfWay.isInQueue ? "queueing" : "giving way"}: ${speed}`;
      case "gap":
        return `following a car ${Math.max(0, Math.round(following.leader?.gap ?? 0))} m ahead: ${speed}`;
    }
  }
}
