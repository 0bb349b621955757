import { chooseCar } from "../../car/choice.ts";
import type { CarChoice } from "../../car/spec.ts";
import { fitTrack } from "../../race/fit-track.ts";
import type { Conditions } from "../../track/conditions.ts";
import { gridSlots } from "../../track/grid.ts";
import type { Track } from "../../track/types.ts";
import { forgetParameters, PARAMETERS } from "../address.ts";
import { withAssists } from "../cars/assists.ts";
import type { CarShelf } from "../cars/car-shelf.ts";
import { RIVALS_SEED } from "../cast/rivals.ts";
import { lapsToRace, type Settings } from "../storage/settings.ts";
import { driversOf, isSolo, START_INTERVAL } from "./grid.ts";
import type { RaceSetup, Session, TrackChoice } from "./types.ts";

/** The race behind the menu. */
const DEMO = { mode: "spectate", drivers: ["classic"], cars: 8, laps: 3, startInterval: 0 } as const;
/** Ticks that it has run before it is seen, so that it is under way. */
const HEAD_START = 420;

export function randomSeed(): number {
  return 1 + Math.floor(Math.random() * 9999);
}

/** How many of the cars fit on a track's grid. */
export function gridRoom(track: Track, car: CarChoice, cars: number): number {
  const { spec } = chooseCar(car);
  const { line, obstacles } = fitTrack(track, [spec]);
  return gridSlots(line, obstacles, cars, spec.length).length;
}

/** Turns the player's choices into races. Each start says whether it succeeded. */
export class RaceLauncher {
  private demosStarting = 0;

  constructor(
    private readonly session: Session,
    private readonly settings: Settings,
    private readonly cars: CarShelf,
  ) {}

  /** The menu's time of day and weather. */
  get conditions(): Required<Conditions> {
    const { time, weather } = this.settings.values;
    return { time, weather };
  }

  get startingDemo(): boolean {
    return this.demosStarting > 0;
  }

  /** Starts a race with as many of its cars as the track holds, and takes the one before out of the address. */
  async start(changes: Partial<RaceSetup>): Promise<boolean> {
    const { session } = this;
    const { track, cars, car, mode } = { ...session.setup, ...changes };
    const room = Math.max(1, gridRoom(track, car, cars));
    if (!(await session.start({ ...changes, cars: room }))) return false;
    if (room < cars && !isSolo(mode)) session.notify(`This track's grid holds ${room} of the ${cars} cars.`);
    forgetParameters(PARAMETERS, { link: true });
    return true;
  }

  /** A car, the menu's by default, less the assists that the menu turns off. */
  async chosenCar(id = this.settings.values.car): Promise<CarChoice> {
    return withAssists(await this.cars.load(id), this.settings.values);
  }

  /** Starts the race that the menu's choices describe. */
  async startChosen(track: TrackChoice): Promise<boolean> {
    const car = await this.chosenCar();
    const { mode: chosen, opponents, aiCars, level, oneByOne } = this.settings.values;
    const laps = lapsToRace(this.settings.values);
    // The editor tests its track in one race.
    const mode = chosen === "championship" ? "drive" : chosen;
    const cars = mode === "versus" ? aiCars + 2 : opponents + 1;
    const field = { cars, drivers: driversOf(level), startInterval: oneByOne ? START_INTERVAL : 0 };
    return this.start({
      ...track,
      ...field,
      mode,
      car,
      laps,
      ...this.conditions,
      seed: mode === "spectate" ? randomSeed() : RIVALS_SEED,
    });
  }

  /** Starts the race that runs behind the menu, if it is still wanted once its car has loaded. */
  async startDemo(track?: TrackChoice, carId = this.settings.values.car, isWanted = () => true): Promise<boolean> {
    const car = await this.cars.load(carId);
    if (!isWanted()) return false;
    this.demosStarting++;
    const changes = { ...track, ...DEMO, car, ...this.conditions, seed: randomSeed(), commands: undefined };
    const started = await this.start(changes).finally(() => this.demosStarting--);
    if (started) await this.session.advance(HEAD_START);
    return started;
  }
}
