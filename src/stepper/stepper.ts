import type { DriverControls } from "../drivers/driver.ts";
import { hypot } from "../math/scalar.ts";
import type { Vec3 } from "../math/vector.ts";
import type { OwnWorld } from "../physics/own-world.ts";
import { type BodyTag, type Contact, HOSTS_WALL, type World } from "../physics/world.ts";
import type { Course } from "./course.ts";
import type { DrivenCar } from "./driven-car.ts";
import { showNearestRivals, showRivalsAlong } from "./rivals.ts";
import type { Sensor } from "./senses.ts";
import { STEPS_PER_TICK, TICK } from "./tick.ts";

/** What a car can touch, other than the ground. */
export type Touched = BodyTag & { readonly kind: "wall" | "obstacle" | "car" };

const isTouched = (tag: BodyTag): tag is Touched => tag.kind !== "road" && tag.kind !== "verge";

/** A layer over the stepper, such as a race. */
export interface Rules {
  /** What drives a car on this tick. With nothing, it keeps its controls. */
  controlsFor(car: DrivenCar): Readonly<DriverControls> | undefined;
  /** A car touched something, which changed its velocity by `strength` m/s. */
  onTouch?(car: DrivenCar, other: Touched, point: Readonly<Vec3>, strength: number): void;
  /** The tick's motion is over, and the cars have yet to sense it. */
  onMoved?(): void;
}

const NO_RULES: Rules = { controlsFor: (car) => car.askDriver() };

type Road = Pick<Course, "line" | "obstacles">;

export interface StepperOptions {
  readonly course?: Road;
  readonly rules?: Rules;
  /** Ticks that run before the time is 0. */
  readonly countdown?: number;
}

/**
 * The one tick, for cars in any world: drive, move twice, sense. Whoever steps the world calls `beforeStep` and
 * `afterStep` round each step.
 */
export class Stepper {
  /** Replaced, never changed, so that a driver may add and remove cars in the middle of a step. */
  cars: readonly DrivenCar[] = [];
  /** Whole ticks run. */
  ticks = 0;
  private steps = 0;
  private sensors: Sensor[] = [];
  private readonly byIndex = new Map<number, DrivenCar>();
  private readonly world: World;
  private readonly course: Road | undefined;
  private readonly rules: Rules;
  private readonly countdown: number;

  constructor(world: World, { course, rules = NO_RULES, countdown = 0 }: StepperOptions = {}) {
    this.world = world;
    this.course = course;
    this.rules = rules;
    this.countdown = countdown;
  }

  /** Seconds. */
  get time(): number {
    return (this.ticks - this.countdown) * TICK;
  }

  get isBetweenTicks(): boolean {
    return this.steps % STEPS_PER_TICK === 0;
  }

  add(car: DrivenCar): void {
    this.cars = [...this.cars, car];
    this.sensors = [...this.sensors, car.sensor];
    this.byIndex.set(car.index, car);
  }

  /** Its body is for its maker to release. */
  remove(car: DrivenCar): void {
    car.isInWorld = false;
    this.cars = this.cars.filter((other) => other !== car);
    this.sensors = this.sensors.filter((other) => other !== car.sensor);
    this.byIndex.delete(car.index);
  }

  /** A whole tick, in a world of our own. */
  tick(world: OwnWorld): void {
    for (let step = 0; step < STEPS_PER_TICK; step++) {
      this.beforeStep();
      world.step();
      this.afterStep();
    }
  }

  beforeStep(): void {
    if (this.isBetweenTicks) this.drive();
    const { cars } = this;
    for (let i = 0; i < cars.length; i++) cars[i].vehicle.applyForces();
  }

  afterStep(): void {
    const { cars } = this;
    for (let i = 0; i < cars.length; i++) cars[i].vehicle.readMotion();
    this.world.forEachContact(this.noteContact);
    if (++this.steps % STEPS_PER_TICK !== 0) return;
    this.ticks++;
    for (let i = 0; i < cars.length; i++) cars[i].trackPosition?.update(cars[i].vehicle.body);
    this.rules.onMoved?.();
    this.sense();
  }

  /** Brings senses up to date. Each tick ends so; call it too after moving or changing cars between two ticks. */
  sense(cars = this.cars): void {
    const { course, ticks, countdown } = this;
    for (let i = 0; i < cars.length; i++) {
      const { sensor, startDelay } = cars[i];
      sensor.sense();
      sensor.senses.time = (ticks - countdown - startDelay) * TICK;
      if (course) sensor.senses.obstacles = course.obstacles;
    }
    if (course) showRivalsAlong(course.line, this.sensors);
    else showNearestRivals(this.sensors);
  }

  private drive(): void {
    const { cars } = this;
    for (let i = 0; i < cars.length; i++) {
      const controls = cars[i].isInWorld ? this.rules.controlsFor(cars[i]) : undefined;
      if (controls) cars[i].obey(controls);
    }
  }

  private readonly noteContact = (contact: Contact): void => {
    this.noteTouch(contact.a, contact.b, contact);
    this.noteTouch(contact.b, contact.a, contact);
  };

  private noteTouch(own: BodyTag, other: BodyTag, { point, normal, impulse }: Contact): void {
    const car = own.kind === "car" ? this.byIndex.get(own.index) : undefined;
    if (!car || !isTouched(other)) return;
    const { body, spec, scrape } = car.vehicle;
    const push = impulse / spec.mass;
    // A host's own bodies have the friction that it gave them.
    const isBarrier = other.kind !== "car" && other !== HOSTS_WALL;
    if (isBarrier) scrape.touch(body, normal, push);
    this.rules.onTouch?.(car, other, point, isBarrier ? hypot(push, scrape.loss) : push);
  }
}
