import { lerp } from "../math/scalar.ts";
import { KPH_PER_MPS } from "../math/units.ts";
import type { Havok } from "../physics/havok.ts";
import { STEP } from "../physics/world.ts";
import { SURFACES } from "../track/surfaces.ts";
import { ENVELOPE_STEP } from "./facts.ts";
import { ProvingGround, type Sample } from "./proving-ground.ts";
import type { CarSpec } from "./spec.ts";
import type { EnvelopeRow } from "./types.ts";

/** What a car did on the proving ground, with its pedals pressed flat. Seconds, metres and m/s. */
export interface CarMeasures {
  /** Null if it never gets there. */
  zeroTo100: number | null;
  brakingFrom100: number;
  topSpeed: number;
  envelope: EnvelopeRow[];
}

const HUNDRED = 100 / KPH_PER_MPS;
/** Steps after a change of gear in which the wheels are still taking up the drive. */
const TAKE_UP = 12;

function timeTo(run: readonly Sample[], speed: number): number | null {
  const after = run.findIndex((sample) => sample.speed >= speed);
  if (after < 1) return null;
  return lerp(after, after + 1, (speed - run[after - 1].speed) / (run[after].speed - run[after - 1].speed)) * STEP;
}

/** Measures a car by driving it. */
export function measureCar(havok: Havok, spec: CarSpec, surface = SURFACES.asphalt): CarMeasures {
  return ProvingGround.use(havok, spec, surface, (ground) => {
    const flatOut = ground.accelerate();
    const topSpeed = flatOut[flatOut.length - 1].speed;
    const isPulling = (step: number) =>
      flatOut.slice(Math.max(0, step - TAKE_UP), step + 1).every(({ shifting }) => !shifting);
    const pulling = flatOut.filter((_, step) => isPulling(step));
    // Begun above the top speed, so that the nose has settled by the first row.
    const braking = ground.stop(topSpeed + 10).run;
    const envelope = Array.from({ length: Math.floor(topSpeed / ENVELOPE_STEP) }, (_, row): EnvelopeRow => {
      const speed = (row + 1) * ENVELOPE_STEP;
      return {
        speed,
        accel: Math.max(0, pulling.find((sample) => sample.speed >= speed)?.rate ?? 0),
        brake: Math.max(0, -(braking.find((sample) => sample.speed <= speed)?.rate ?? 0)),
        lateral: ground.corner(speed),
      };
    });
    return { zeroTo100: timeTo(flatOut, HUNDRED), brakingFrom100: ground.stop(HUNDRED).distance, topSpeed, envelope };
  });
}
