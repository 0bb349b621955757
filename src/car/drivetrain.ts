import { clamp } from "../math/scalar.ts";
import { STEP } from "../physics/world.ts";
import { Differential } from "./differential.ts";
import { Engine } from "./engine.ts";
import { Gearbox } from "./gearbox.ts";
import type { Rotor } from "./rotor.ts";
import type { CarSpec } from "./spec.ts";
import type { Controls } from "./types.ts";

/** m/s to which reverse is governed. */
const REVERSE_SPEED = 12.5;
/** The pedal past which the clutch is dipped, or the brakes would have the flywheel to stop too. */
const HARD_BRAKING = 0.5;
/** Seconds in which the revs then follow the wheels down. */
const REV_MATCHING = 0.05;
/** Rounds of the solver. Each step begins from the last one's answer, so few are needed. */
const ROUNDS = 2;

/** The engine, gearbox and differentials, and through them the spin of the four wheels. */
export class Drivetrain {
  readonly engine: Engine;
  readonly gearbox: Gearbox;
  /** Each wheel's share of the drive. */
  readonly shares: readonly number[];
  private readonly rotors: readonly Rotor[];
  private readonly differentials: { readonly part: Differential; readonly share: number }[] = [];
  private readonly centre: Differential | undefined;
  private readonly drivesRear: boolean;
  /** m/s of the driven treads, as the gearbox feels it. */
  private treadSpeed = 0;

  constructor(spec: CarSpec, rotors: readonly Rotor[]) {
    const { frontDrive, differentials: kinds } = spec;
    this.engine = new Engine(spec);
    this.gearbox = new Gearbox(spec);
    this.rotors = rotors;
    this.shares = rotors.map((_, i) => (i < 2 ? frontDrive : 1 - frontDrive) / 2);
    this.drivesRear = frontDrive < 1;
    const join = (name: "front" | "rear" | "centre", share: number, first: Rotor[], second: Rotor[]) => {
      const kind = kinds[name];
      const part = kind === "open" || share === 0 ? undefined : new Differential(kind, kinds.lock, first, second);
      if (part) this.differentials.push({ part, share });
      return part;
    };
    this.centre = join("centre", frontDrive > 0 && frontDrive < 1 ? 1 : 0, rotors.slice(0, 2), rotors.slice(2));
    join("front", frontDrive, [rotors[0]], [rotors[1]]);
    join("rear", 1 - frontDrive, [rotors[2]], [rotors[3]]);
  }

  /** As a fraction of the rev limit. */
  get revs(): number {
    return this.engine.speed / this.engine.limit;
  }

  /** Newtons at the road that full throttle asks for in this gear. */
  get fullForce(): number {
    return this.engine.fullTorque * Math.abs(this.gearbox.ratio);
  }

  /** For wheels whose speed has been set from outside: takes the gear and revs that go with it. */
  catchUp(): void {
    const { gearbox, engine } = this;
    this.readTreads();
    gearbox.select(this.treadSpeed < 0 ? -1 : 1);
    for (let gear = 2; gearbox.gear === gear - 1 && this.treadSpeed * gearbox.ratio > engine.limit; gear++) {
      gearbox.select(gear);
    }
    engine.speed = Math.max(engine.idle, this.treadSpeed * gearbox.ratio);
  }

  /** Goes on from where the drivetrain that it replaces was. */
  takeOver(old: Drivetrain): void {
    const { engine, gearbox } = this;
    gearbox.takeOver(old.gearbox);
    engine.speed = Math.max(engine.idle, old.revs * engine.limit);
    engine.clutchImpulse = old.engine.clutchImpulse;
  }

  /** Begins a step, before the wheels do. The gearbox's `roadSpeed` and `isGrounded` are set first. */
  drive({ accel, brake, handbrake }: Readonly<Required<Controls>>): void {
    const { engine, gearbox } = this;
    const { gear } = gearbox;
    this.readTreads();
    gearbox.accel = accel;
    gearbox.treadSpeed = this.treadSpeed;
    gearbox.update();
    const matching = clamp(this.treadSpeed * gearbox.ratio, engine.idle, engine.limit);
    if (gearbox.shiftLeft > 0 || (brake > HARD_BRAKING && accel === 0)) {
      // Its revs are brought to match by the time that the clutch comes back.
      const share = STEP / Math.max(STEP, gearbox.shiftLeft || REV_MATCHING);
      engine.speed = Math.max(matching, engine.speed + (matching - engine.speed) * share);
      engine.clutchLimit = 0;
    } else {
      // A blip of the throttle spares the tyres the shock of a downshift.
      if (gearbox.gear !== gear) engine.speed = matching;
      engine.throttle = accel < 0 ? -accel * clamp(REVERSE_SPEED + this.treadSpeed, 0, 1) : accel;
      engine.fire();
    }
    // The handbrake dips the clutch.
    if (this.drivesRear) engine.clutchLimit *= 1 - handbrake;
    if (this.centre) this.centre.isFreed = handbrake > 0;
  }

  /** Settles the clutch, differentials and brakes against each other, once every rotor has begun the step. */
  solve(): void {
    const { engine, rotors, shares, differentials } = this;
    const { ratio } = this.gearbox;
    let give = 1 / engine.inertia;
    for (let i = 0; i < 4; i++) give += ratio * ratio * shares[i] * shares[i] * rotors[i].give;
    for (let i = 0; i < differentials.length; i++) differentials[i].part.begin();
    let impulse = 0;
    let wanted = engine.clutchImpulse;
    for (let round = 0; round <= ROUNDS; round++) {
      const change = clamp(wanted, -engine.clutchLimit, engine.clutchLimit) - impulse;
      impulse += change;
      engine.speed -= change / engine.inertia;
      for (let i = 0; i < 4; i++) rotors[i].speed += change * ratio * shares[i] * rotors[i].give;
      for (let i = 0; i < differentials.length; i++) {
        differentials[i].part.input = impulse * ratio * differentials[i].share;
        differentials[i].part.solve();
      }
      for (let i = 0; i < 4; i++) rotors[i].applyBrake();
      this.readTreads();
      wanted = impulse + (engine.speed - ratio * this.treadSpeed) / give;
    }
    engine.clutchImpulse = impulse;
  }

  private readTreads(): void {
    const { rotors, shares } = this;
    this.treadSpeed = shares[0] * (rotors[0].speed + rotors[1].speed) + shares[2] * (rotors[2].speed + rotors[3].speed);
  }
}
