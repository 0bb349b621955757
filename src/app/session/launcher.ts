import { chooseCar } from "../../car/choice.ts";
import type { CarChoice } from "../../car/spec.ts";
import { fitTrack } from "../../race/fit-track.ts";
import { gridSlots } from "../../track/grid.ts";
import { forgetParameters, PARAMETERS } from "../address.ts";
import { withAssists } from "../cars/assists.ts";
import type { CarShelf } from "../cars/car-shelf.ts";
import type { Settings } from "../storage/settings.ts";
import { driversOf, START_INTERVAL } from "./grid.ts";
import type { RaceSetup, Session, TrackChoice } from "./types.ts";

/** The race behind the menu. */
const DEMO = { mode: "spectate", drivers: ["classic"], cars: 8, laps: 3, startInterval: 0 } as const;
/** Ticks that it has run before it is seen, so that it is under way. */
const HEAD_START = 420;

export function randomSeed(): number {
  return 1 + Math.floor(Math.random() * 9999);
}

/** Turns the player's choices into races. Each start says whether it succeeded. */
export class RaceLauncher {
  private demosStarting = 0;

  constructor(
    private readonly session: Session,
    private readonly settings: Settings,
    private readonly cars: CarShelf,
  ) {}

  get startingDemo(): boolean {
    return this.demosStarting > 0;
  }

  /** Starts a race with as many of its cars as the track holds, and takes the one before out of the address. */
  async start(changes: Partial<RaceSetup>): Promise<boolean> {
    const { session } = this;
    const { track, cars, car, mode } = { ...session.setup, ...changes };
    const { spec } = chooseCar(car);
    const { line, obstacles } = fitTrack(track, [spec]);
    const room = Math.max(1, gridSlots(line, obstacles, cars, spec.length).length);
    if (!(await session.start({ ...changes, cars: room }))) return false;
    if (room < cars && mode !== "trial") session.notify(`This track's grid holds ${room} of the ${cars} cars.`);
    forgetParameters(PARAMETERS, { link: true });
    return true;
  }

  /** The menu's car, less the assists that it turns off. */
  async chosenCar(): Promise<CarChoice> {
    const { values } = this.settings;
    return withAssists(await this.cars.load(values.car), values);
  }

  /** Starts the race that the menu's choices describe. */
  async startChosen(track: TrackChoice): Promise<boolean> {
    const car = await this.chosenCar();
    const { mode, opponents, level, laps, oneByOne } = this.settings.values;
    const field = { cars: opponents + 1, drivers: driversOf(level), startInterval: oneByOne ? START_INTERVAL : 0 };
    return this.start({ ...track, ...field, mode, car, laps, seed: randomSeed() });
  }

  /** Starts the race that runs behind the menu. */
  async startDemo(track?: TrackChoice): Promise<boolean> {
    const car = await this.cars.load(this.settings.values.car);
    this.demosStarting++;
    const changes = { ...track, ...DEMO, car, seed: randomSeed(), commands: undefined };
    const started = await this.start(changes).finally(() => this.demosStarting--);
    if (started) await this.session.advance(HEAD_START);
    return started;
  }
}
