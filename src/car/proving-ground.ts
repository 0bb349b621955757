import { orientation } from "../math/orientation.ts";
import { hypot, lerp, wrapSigned } from "../math/scalar.ts";
import { atan2 } from "../math/trig.ts";
import { KPH_PER_MPS } from "../math/units.ts";
import type { Havok } from "../physics/havok.ts";
import { OwnWorld } from "../physics/own-world.ts";
import { STEP } from "../physics/world.ts";
import { CarController } from "./car-controller.ts";
import { ENVELOPE_STEP } from "./facts.ts";
import { addVehicle, SURFACES } from "./layers.ts";
import type { CarSpec } from "./spec.ts";
import type { EnvelopeRow } from "./types.ts";
import type { Vehicle } from "./vehicle.ts";

/** What a car did on the proving ground. Seconds, metres and m/s. */
export interface CarMeasures {
  zeroTo100: number;
  brakingFrom100: number;
  topSpeed: number;
  envelope: EnvelopeRow[];
}

/** One step of a straight run: the speed at its end, and the acceleration over it. */
interface Sample {
  readonly speed: number;
  readonly rate: number;
  readonly shifting: boolean;
}

const HUNDRED = 100 / KPH_PER_MPS;
/** Metres square: room to reach any preset's top speed. */
const GROUND_SIZE = 24_000;
const STEPS_A_SECOND = Math.round(1 / STEP);
/** The car is at its top speed once it gains less than this many m/s in a stretch longer than any gear change costs. */
const LEVELLED_OFF = 0.01;
const LEVELLING_STEPS = 5 * STEPS_A_SECOND;
/** Seconds over which the steering is wound on: slowly enough that every moment is a settled turn. */
const WINDING_TIME = 15;

/** One car on flat asphalt, driven through `Move` like any other. */
class ProvingGround {
  private readonly world: OwnWorld;
  private readonly vehicle: Vehicle;
  private readonly car: CarController;

  constructor(havok: Havok, spec: CarSpec) {
    this.world = new OwnWorld(havok);
    const slab = { type: "box", centre: { x: 0, y: -1, z: 0 }, size: [GROUND_SIZE, 2, GROUND_SIZE] } as const;
    this.world.addFixed(slab, SURFACES.ground, { kind: "road", index: 0 });
    this.vehicle = addVehicle(this.world, spec, { position: { x: 0, y: 0, z: 0 }, rotation: orientation(0) }, 0);
    this.car = new CarController(this.vehicle);
  }

  /** Flat out from rest until the speed levels off. */
  accelerate(): Sample[] {
    this.launch(0);
    this.car.Move(0, 1, 0);
    const run: Sample[] = [];
    do run.push(this.sample());
    while (
      run.length <= LEVELLING_STEPS ||
      this.vehicle.speed - run[run.length - 1 - LEVELLING_STEPS].speed > LEVELLED_OFF
    );
    return run;
  }

  /** Full brake from a speed to rest. */
  stop(speed: number): { run: Sample[]; distance: number } {
    this.launch(speed);
    const start = this.car.position.z;
    this.car.Move(0, 0, 1);
    const run: Sample[] = [];
    do run.push(this.sample());
    while (this.vehicle.forwardSpeed > 0.1);
    return { run, distance: this.car.position.z - start };
  }

  /** The best half second of a turn that tightens slowly, with the speed held from outside as on a test rig. */
  corner(speed: number): number {
    this.launch(speed);
    const { wheelbase, steerLock, peakSlipAngle } = this.car.facts;
    const beyondTheLimit = Math.min(1, ((20 * wheelbase) / (speed * speed) + peakSlipAngle) / steerLock);
    const span = STEPS_A_SECOND / 2;
    const headings: number[] = [];
    let best = 0;
    for (let step = 0; step < WINDING_TIME * STEPS_A_SECOND; step++) {
      this.car.Move((beyondTheLimit * step * STEP) / (WINDING_TIME - 1), 0, 0);
      this.stepAt(speed);
      headings.push(atan2(this.car.velocity.x, this.car.velocity.z));
      if (step >= span)
        best = Math.max(
          best,
          (speed * wrapSigned(headings[step] - headings[step - span], 2 * Math.PI)) / (span * STEP),
        );
    }
    return best;
  }

  dispose(): void {
    this.world.dispose();
  }

  /** Puts the car at the start, settled on its springs at a speed. */
  private launch(speed: number): void {
    this.vehicle.teleport({ position: { x: 0, y: 0, z: 0 }, rotation: orientation(0) });
    this.vehicle.body.setVelocity({ x: 0, y: 0, z: speed });
    this.car.Move(0, 0, 0);
    for (let step = 0; step < STEPS_A_SECOND; step++) this.stepAt(speed);
  }

  private stepAt(speed: number): void {
    this.sample();
    const { x, y, z } = this.car.velocity;
    const scale = speed === 0 ? 0 : speed / hypot(x, z);
    this.vehicle.body.setVelocity({ x: x * scale, y, z: z * scale });
  }

  private sample(): Sample {
    const { vehicle } = this;
    const before = hypot(this.car.velocity.x, this.car.velocity.z);
    vehicle.applyForces();
    this.world.step();
    vehicle.readMotion();
    const speed = hypot(this.car.velocity.x, this.car.velocity.z);
    return { speed, rate: (speed - before) / STEP, shifting: vehicle.drivetrain.shifting };
  }
}

function timeTo(run: readonly Sample[], speed: number): number {
  const after = run.findIndex((sample) => sample.speed >= speed);
  return lerp(after, after + 1, (speed - run[after - 1].speed) / (run[after].speed - run[after - 1].speed)) * STEP;
}

/** Measures a car by driving it. */
export function measureCar(havok: Havok, spec: CarSpec): CarMeasures {
  const ground = new ProvingGround(havok, spec);
  try {
    const flatOut = ground.accelerate();
    const topSpeed = flatOut[flatOut.length - 1].speed;
    // Begun above the top speed, so that the nose has settled by the first row.
    const braking = ground.stop(topSpeed + 10).run;
    const envelope = Array.from({ length: Math.floor(topSpeed / ENVELOPE_STEP) }, (_, row): EnvelopeRow => {
      const speed = (row + 1) * ENVELOPE_STEP;
      return {
        speed,
        accel: Math.max(0, flatOut.find((sample) => sample.speed >= speed && !sample.shifting)?.rate ?? 0),
        brake: Math.max(0, -(braking.find((sample) => sample.speed <= speed)?.rate ?? 0)),
        lateral: ground.corner(speed),
      };
    });
    return { zeroTo100: timeTo(flatOut, HUNDRED), brakingFrom100: ground.stop(HUNDRED).distance, topSpeed, envelope };
  } finally {
    ground.dispose();
  }
}
