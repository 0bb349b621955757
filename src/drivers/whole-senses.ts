// A program may give a built-in driver senses of its own making, from its own physics or in a test. One written for the
// first release knows nothing of the senses added since, so whatever a driver needs of those is filled in here.
import type { CarFacts, RayReading } from "../car/types.ts";
import { SURFACE_NAMES } from "../track/surfaces.ts";
import type { Rival, Senses } from "./driver.ts";

/** Drivers plan again when they are given another object for the car. */
const cars = /* @__PURE__ */ new WeakMap<CarFacts, CarFacts>();

/** That release's cars had both assists, and met only asphalt. */
function wholeCar(car: CarFacts): CarFacts {
  const added: Partial<CarFacts> = {
    traction: car.envelope[0].accel,
    assists: { abs: true, traction: true },
    surfaceGrip: Object.fromEntries(SURFACE_NAMES.map((name) => [name, 1])) as CarFacts["surfaceGrip"],
  };
  const whole = cars.get(car) ?? { ...added, ...car };
  cars.set(car, whole);
  return whole;
}

const hasSize = (rival: Rival): boolean => rival.width !== undefined;
const hasCarSize = (ray: RayReading): boolean => ray.carWidth !== undefined;

/** The same object, unless something is missing. Other cars are then taken to be the size of this one. */
export function wholeSenses(senses: Senses): Senses {
  const { car, rays, extraRays, rivals, speed } = senses;
  if (senses.grip !== undefined && car.assists && rays.every(hasCarSize) && rivals.every(hasSize)) return senses;
  const { length, width, envelope } = car;
  const { accel } = envelope.findLast((row) => row.speed <= speed) ?? envelope[0];
  const sized = <Part>(part: Part) => ({ length, width, carLength: length, carWidth: width, ...part });
  return {
    grip: 1,
    fullThrottle: accel + car.dragPerSpeedSquared * speed * speed,
    ...sized(senses as Partial<Senses>),
    car: wholeCar(car),
    rays: rays.map(sized),
    extraRays: extraRays.map(sized),
    rivals: rivals.map(sized),
  } as Senses;
}
