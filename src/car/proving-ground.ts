import { orientation } from "../math/orientation.ts";
import { hypot, wrapSigned } from "../math/scalar.ts";
import { atan2, cos, sin } from "../math/trig.ts";
import { GRAVITY } from "../math/units.ts";
import { distance } from "../math/vector.ts";
import type { Havok } from "../physics/havok.ts";
import { OwnWorld } from "../physics/own-world.ts";
import { STEP } from "../physics/world.ts";
import type { Surface } from "../track/surfaces.ts";
import { CarController } from "./car-controller.ts";
import { OVERRUN } from "./engine.ts";
import { addVehicle, MATERIALS } from "./layers.ts";
import type { CarSpec } from "./spec.ts";
import type { Vehicle } from "./vehicle.ts";

/** One step of a straight run: the speed at its end, and the acceleration over it. */
export interface Sample {
  readonly speed: number;
  readonly rate: number;
  readonly shifting: boolean;
}

const STEPS_A_SECOND = Math.round(1 / STEP);
/** Metres square, and seconds of one run: enough for any car's top speed, and its stop on ice. */
const GROUND_SIZE = 120_000;
const LONGEST_RUN = 280;
/** The car is at its top speed once it gains less than this many m/s in a stretch longer than any gear change costs. */
const LEVELLED_OFF = 0.01;
const LEVELLING_STEPS = 5 * STEPS_A_SECOND;
/** Seconds over which the steering is wound on: slowly enough that every moment is a settled turn. */
const WINDING_TIME = 15;
/** Seconds in which a car settles into a turn or on a slope, and for which it is then watched on the slope. */
const SETTLING_TIME = 3;
const STANDING_TIME = 10;
/** The roof's upward part below which a car is going over, and its turn no longer counts. */
const UPRIGHT = 0.95;

/** One car on one flat surface, driven through `Move` like any other. */
export class ProvingGround {
  private readonly world: OwnWorld;
  private readonly vehicle: Vehicle;
  private readonly car: CarController;

  /** Runs tests on a car, and then releases its world. */
  static use<Result>(havok: Havok, spec: CarSpec, surface: Surface, tests: (ground: ProvingGround) => Result): Result {
    const ground = new ProvingGround(havok, spec, surface);
    try {
      return tests(ground);
    } finally {
      ground.world.dispose();
    }
  }

  private constructor(havok: Havok, spec: CarSpec, surface: Surface) {
    this.world = new OwnWorld(havok);
    const slab = { type: "box", centre: { x: 0, y: -1, z: 0 }, size: [GROUND_SIZE, 2, GROUND_SIZE] } as const;
    this.world.addFixed(slab, MATERIALS.ground, { kind: "road", index: 0 });
    const pose = { position: { x: 0, y: 0, z: 0 }, rotation: orientation(0) };
    this.vehicle = addVehicle(this.world, spec, pose, 0, { surfaceAt: () => surface });
    this.car = new CarController(this.vehicle);
  }

  /** Flat out from rest, for so many seconds or until the speed levels off. */
  accelerate(seconds = LONGEST_RUN): Sample[] {
    this.launch(0);
    this.car.Move(0, 1, 0);
    const run: Sample[] = [];
    const isGaining = () => this.vehicle.speed - (run.at(-1 - LEVELLING_STEPS)?.speed ?? -1) > LEVELLED_OFF;
    do run.push(this.stepStraight());
    while (run.length < seconds * STEPS_A_SECOND && isGaining());
    return run;
  }

  /** Full brake from a speed to rest. */
  stop(speed: number): { run: Sample[]; distance: number } {
    this.launch(speed);
    const start = this.car.position.z;
    this.car.Move(0, 0, 1);
    const run: Sample[] = [];
    do run.push(this.stepStraight());
    while (run.length < LONGEST_RUN * STEPS_A_SECOND && this.car.velocity.z > 0.1);
    return { run, distance: this.car.position.z - start };
  }

  /** m/s² in the best half second of a turn that tightens slowly, with the speed held from outside as on a test rig. */
  corner(speed: number): number {
    this.launch(speed);
    const { wheelbase, steerLock, peakSlipAngle } = this.car.facts;
    const beyondTheLimit = Math.min(1, ((20 * wheelbase) / (speed * speed) + peakSlipAngle) / steerLock);
    const span = STEPS_A_SECOND / 2;
    const headings: number[] = [];
    let best = 0;
    for (let step = 0; step < WINDING_TIME * STEPS_A_SECOND && this.vehicle.body.up.y > UPRIGHT; step++) {
      this.car.Move((beyondTheLimit * step * STEP) / (WINDING_TIME - 1), OVERRUN, 0);
      this.stepAt(speed);
      headings.push(atan2(this.car.velocity.x, this.car.velocity.z));
      const turned = wrapSigned(headings[step] - (headings[step - span] ?? headings[step]), 2 * Math.PI);
      best = Math.max(best, (speed * turned) / (span * STEP));
    }
    return best;
  }

  /** Radians a second in a settled turn, with the front wheels at an angle in radians. */
  yawRate(speed: number, angle: number): number {
    this.launch(speed);
    // In top gear the drive is slight, and so is a differential's hold.
    this.car.manualGear = this.car.facts.gears;
    this.car.Move(angle / this.car.facts.steerLock, OVERRUN, 0);
    for (let step = 0; step < SETTLING_TIME * STEPS_A_SECOND; step++) this.stepAt(speed);
    return this.vehicle.body.angularVelocity.y;
  }

  /** Metres that it creeps on its brakes, on a slope of some radians that falls away behind it and to one side. */
  creep(slope: number): number {
    const { world, car } = this;
    this.launch(0);
    const downhill = (-GRAVITY * sin(slope)) / Math.SQRT2;
    world.gravity.set(downhill, -GRAVITY * cos(slope), downhill);
    car.Move(0, 0, 1);
    for (let step = 0; step < SETTLING_TIME * STEPS_A_SECOND; step++) this.step();
    const from = { ...car.position };
    for (let step = 0; step < STANDING_TIME * STEPS_A_SECOND; step++) this.step();
    world.gravity.set(0, -GRAVITY, 0);
    return distance(from, car.position);
  }

  /** Puts the car at the start, settled on its springs at a speed. */
  private launch(speed: number): void {
    this.vehicle.teleport({ position: { x: 0, y: 0, z: 0 }, rotation: orientation(0) });
    this.car.manualGear = 0;
    this.vehicle.launch({ x: 0, y: 0, z: speed });
    this.car.Move(0, speed > 0 ? OVERRUN : 0, 0);
    for (let step = 0; step < STEPS_A_SECOND; step++) this.stepAt(speed);
  }

  private stepAt(speed: number): void {
    this.step();
    const { x, y, z } = this.car.velocity;
    const scale = speed === 0 ? 0 : speed / hypot(x, z);
    this.vehicle.body.setVelocity({ x: x * scale, y, z: z * scale });
  }

  /** The rig keeps it from turning, as spinning or locked wheels would make it. */
  private stepStraight(): Sample {
    const { body } = this.vehicle;
    const sample = this.step();
    body.setAngularVelocity({ x: body.angularVelocity.x, y: 0, z: 0 });
    return sample;
  }

  private step(): Sample {
    const { vehicle } = this;
    const before = hypot(this.car.velocity.x, this.car.velocity.z);
    vehicle.applyForces();
    this.world.step();
    vehicle.readMotion();
    const speed = hypot(this.car.velocity.x, this.car.velocity.z);
    return { speed, rate: (speed - before) / STEP, shifting: vehicle.drivetrain.gearbox.shiftLeft > 0 };
  }
}
