import { DEGREE, GRAVITY, KPH_PER_MPS } from "../math/units.ts";
import type { Havok } from "../physics/havok.ts";
import { SURFACES, type SurfaceName } from "../track/surfaces.ts";
import { factsOf } from "./facts.ts";
import { ProvingGround } from "./proving-ground.ts";
import type { CarSpec } from "./spec.ts";
import { tunedSpec } from "./tuning.ts";

/** One thing that the car did, beside what a textbook says of it. */
export interface PhysicsCheck {
  readonly name: string;
  readonly unit: string;
  readonly measured: number;
  readonly theory: number;
  /** How the two should compare, in words. */
  readonly wanted: string;
  readonly holds: boolean;
}

/** m/s and m/s² of the gentle turn. */
const TURN = { speed: 15, lateral: 0.25 * GRAVITY } as const;
/** Seconds into the launch at which it is measured: after the clutch has bitten, and before the first change. */
const LAUNCH_TIME = 1;
/** m/s, slow enough that the air has little say. */
const STOP_FROM = 50 / KPH_PER_MPS;
const SLOPE = 10 * DEGREE;
const MOST_CREEP = 0.005;

function within(share: number, name: string, unit: string, measured: number, theory: number): PhysicsCheck {
  const holds = Math.abs(measured / theory - 1) <= share;
  return { name, unit, measured, theory, wanted: `within ${share * 100}%`, holds };
}

/** m/s² at which the driven tyres let go, with the load that the launch itself moves to the rear. */
function launchLimit({ tyres, frontDrive, frontWeight, centreHeight, wheelbase }: CarSpec, grip: number): number {
  const front = frontDrive > 0 ? grip * tyres.grip * tyres.lengthways : 0;
  const rear = frontDrive < 1 ? grip * tyres.grip * tyres.lengthways * tyres.rearGrip : 0;
  const atRest = front * frontWeight + rear * (1 - frontWeight);
  return (GRAVITY * atRest) / (1 - ((rear - front) * centreHeight) / wheelbase);
}

/** Drives a car, with its assists on unless a check is of them, and compares it with closed forms. */
export function checkPhysics(havok: Havok, car: CarSpec): PhysicsCheck[] {
  const spec = tunedSpec(car, { abs: true, traction: true });
  const { wheelbase, understeer, surfaceGrip, topSpeed, envelope } = factsOf(spec);
  const on = (surface: SurfaceName, test: (ground: ProvingGround) => number, tested = spec): number =>
    ProvingGround.use(havok, tested, SURFACES[surface], test);
  const stop = (ground: ProvingGround): number => ground.stop(STOP_FROM).distance;

  const speed = Math.min(TURN.speed, topSpeed);
  const angle = (TURN.lateral * (wheelbase + understeer * speed * speed)) / (speed * speed);
  const yawRate = on("asphalt", (ground) => ground.yawRate(speed, angle));
  const launch = on("snow", (ground) => ground.accelerate(LAUNCH_TIME).at(-1)?.rate ?? 0);
  const dry = on("asphalt", stop);
  const locked = on("asphalt", stop, tunedSpec(spec, { abs: false }));
  const creep = on("asphalt", (ground) => ground.creep(SLOPE));
  // A weak engine reaches its own limit before the tyres reach theirs.
  const mostLaunch = Math.min(launchLimit(spec, surfaceGrip.snow), envelope[0].accel);
  return [
    within(0.05, "Yaw rate at 0.25 g", "rad/s", yawRate, TURN.lateral / speed),
    within(0.1, "Launch on snow", "m/s²", launch, mostLaunch),
    ...(["wet", "ice"] as const).map((surface) =>
      within(0.1, `50-0 km/h on ${surface}`, "m", on(surface, stop), dry / surfaceGrip[surface]),
    ),
    { name: "50-0 km/h with no ABS", unit: "m", measured: locked, theory: dry, wanted: "longer", holds: locked > dry },
    { name: "Creep on a 10° slope", unit: "m", measured: creep, theory: 0, wanted: "none", holds: creep < MOST_CREEP },
  ];
}
