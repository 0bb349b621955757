import { KPH_PER_MPS } from "../math/units.ts";
import { dot, Vector } from "../math/vector.ts";
import type { Body } from "../physics/body.ts";
import type { AirSpec, CarSpec } from "./spec.ts";
import type { RayReading } from "./types.ts";

/** Half the density of air at sea level, kg/m³. */
export const HALF_AIR_DENSITY = 0.6125;
/** Metres over which a car's wake lasts. */
const TOW_RANGE = 40;
/** m/s that a car must make along our heading to leave a useful wake. */
const TOW_SPEED = 150 / KPH_PER_MPS;

/** Whether an outer front ray rests on a car whose wake we are in. An oncoming or crossing car has none. */
export function givesTow(ray: RayReading): boolean {
  return ray.hit === "car" && ray.distance <= TOW_RANGE && dot(ray.velocity, ray.direction) >= TOW_SPEED;
}

/** Drag and downforce. */
export class Aerodynamics {
  private readonly spec: AirSpec;
  private readonly dragArea: number;
  /** Metres by which downforce acts ahead of the centre of mass. */
  private readonly lead: number;
  private readonly force = new Vector();
  private readonly arm = new Vector();

  constructor({ air, dragArea, frontWeight, wheelbase }: CarSpec) {
    this.spec = air;
    this.dragArea = dragArea;
    this.lead = (air.frontDownforce - frontWeight) * wheelbase;
  }

  push(body: Body, inTow: boolean): void {
    const { velocity, forward, up } = body;
    const { spec, force, arm, lead } = this;
    const drag = HALF_AIR_DENSITY * this.dragArea * (inTow ? spec.towDrag : 1) * Math.sqrt(dot(velocity, velocity));
    body.force.addScaled(velocity, -drag);
    const headwind = Math.max(0, dot(velocity, forward));
    const downforce = HALF_AIR_DENSITY * spec.downforceArea * headwind * headwind;
    force.set(-up.x * downforce, -up.y * downforce, -up.z * downforce);
    arm.set(forward.x * lead, forward.y * lead, forward.z * lead);
    body.addForce(force, arm);
  }
}
