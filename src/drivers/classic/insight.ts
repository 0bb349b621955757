import type { HitKind } from "../../car/types.ts";
import { type SpeedType, speedInWords } from "../../math/units.ts";
import type { Vec3 } from "../../math/vector.ts";
import type { Waypoint } from "../../track/types.ts";
import type { DriverTuning, Insight } from "../driver.ts";
import type { Recovery } from "../recovery.ts";
import type { Avoidance } from "./avoidance.ts";
import type { CornerLimit } from "./corner-limit.ts";
import type { Following } from "./following.ts";
import type { Navigator } from "./navigator.ts";
import type { Passing } from "./passing.ts";

/** The rule that set the speed. */
export type SpeedRule = "top" | "tow" | "corner" | "turn" | "limit" | "hazard" | "gap";

interface Parts {
  readonly navigator: Navigator;
  readonly aim: Readonly<Vec3>;
  readonly corner: CornerLimit;
  readonly avoidance: Avoidance;
  readonly passing: Passing;
  readonly following: Following;
  readonly recovery: Recovery;
}

const NOUNS: Readonly<Record<HitKind, string>> = {
  wall: "a wall",
  obstacle: "an obstacle",
  car: "a car",
  ground: "the ground",
};

function sideInWords(side: number): string {
  return side > 0 ? "right" : "left";
}

/** What the classic driver is doing. The words are made only when asked for. */
export class ClassicInsight implements Insight {
  readonly aim: Readonly<Vec3>;
  readonly waypoints: readonly Waypoint[];
  readonly defaults: DriverTuning;
  desiredSpeed = 0;
  rule: SpeedRule = "top";
  isInTow = false;
  isBraking = false;
  private readonly parts: Parts;

  constructor(parts: Parts, defaults: DriverTuning) {
    this.defaults = defaults;
    this.parts = parts;
    this.aim = parts.aim;
    this.waypoints = parts.navigator.route.waypoints;
  }

  get waypoint(): number {
    return this.parts.navigator.target.index;
  }

  describe(speedType: SpeedType): string {
    const { recovery } = this.parts;
    if (recovery.isActive) return recovery.describe();
    const tow = this.isInTow && this.rule !== "tow" ? "in a tow" : "";
    return [this.describeSteering(), tow, this.describeSpeed(speedType)].filter(Boolean).join(", ");
  }

  private describeSteering(): string {
    const { hit, away } = this.parts.avoidance;
    const { blocker, side, hemmedIn } = this.parts.passing;
    if (hit) return `avoiding ${NOUNS[hit]} on the ${sideInWords(-away)}`;
    if (blocker && side !== 0) {
      if (blocker.isMoving) return `passing on the ${sideInWords(side)}`;
      return `going ${sideInWords(side)} round ${blocker.kind === "car" ? "a stopped car" : NOUNS[blocker.kind]}`;
    }
    return hemmedIn === 0 ? "" : `leaving room on the ${sideInWords(hemmedIn)}`;
  }

  private describeSpeed(speedType: SpeedType): string {
    const { corner, following, avoidance } = this.parts;
    const speed = speedInWords(this.desiredSpeed, speedType);
    switch (this.rule) {
      case "top":
        return avoidance.hit ? `easing off: ${speed}` : `flat out: ${speed}`;
      case "tow":
        return `in a tow: ${speed}`;
      case "corner": {
        if (corner.isFalling && !this.isBraking) return `heading for waypoint ${this.waypoint}: up to ${speed}`;

        const limit = speedInWords(corner.speedThere, speedType);
        return `${this.isBraking ? "braking for" : "held by"} waypoint ${corner.node.index}: ${limit}`;
      }
      case "turn":
        return `turning toward waypoint ${this.waypoint}: ${speed}`;
      case "limit":
        return this.desiredSpeed === 0 ? "told to stop" : `at its speed limit: ${speed}`;
      case "hazard":
        return `slowing for ${NOUNS[following.hazard]} ahead: ${speed}`;
      case "gap":
        return `following a car ${Math.max(0, Math.round(following.leader?.gap ?? 0))} m ahead: ${speed}`;
    }
  }
}
