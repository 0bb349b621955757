import { type ChosenCar, chooseCar } from "../car/choice.ts";
import { factsOf } from "../car/facts.ts";
import { BUILT_IN_DRIVERS } from "../drivers/built-in.ts";
import { InputError } from "../math/errors.ts";
import type { Random } from "../math/random.ts";
import { MOST_LAPS, type PlanOptions, planRace, type RacePlan } from "../race/plan.ts";
import type { Entrant } from "../race/types.ts";
import { buildTrack } from "../track/build.ts";
import { describeValue } from "../track/keys.ts";
import { ROAD_SURFACES, type RoadSurface } from "../track/surfaces.ts";
import type { Track } from "../track/types.ts";
import { practiceTrack } from "./practice-track.ts";
import { drawStarts } from "./starts.ts";
import type { EnvironmentOptions, EnvironmentSettings } from "./types.ts";

const DEFAULT_TRACKS = Array.from({ length: 16 }, (_, i) => i + 1);
const LEARNER = { name: "learner" };

/** All that was drawn for one episode. */
export interface Scenario {
  readonly track: number;
  readonly car: number;
  readonly plan: RacePlan;
}

/** An index in `tracks`, and metres along that road. */
export interface Place {
  readonly track: number;
  readonly distance: number;
}

function requireList<Item>(list: readonly Item[], name: string): readonly Item[] {
  if (Array.isArray(list) && list.length > 0) return list;
  throw new InputError(`${name} must be a list of at least one, not ${describeValue(list)}.`);
}

function trackOf(given: Track | number, index: number): Track {
  if (typeof given === "number" && Number.isSafeInteger(given)) return practiceTrack(given);
  if (typeof given === "object" && given?.line) return given;
  throw new InputError(
    `tracks[${index}] must be made by parseTrack, or be a whole number, not ${describeValue(given)}.`,
  );
}

function laidWith({ file }: Track, surface: RoadSurface): Track {
  if (!ROAD_SURFACES.includes(surface)) {
    throw new InputError(`surface must be one of ${ROAD_SURFACES.join(", ")}, not ${describeValue(surface)}.`);
  }
  return buildTrack({ ...file, version: 2, surface, points: file.points.map(({ surface: _, ...point }) => point) });
}

/** The tracks, cars and traffic of an environment. An episode is a race with a rolling start, drawn from these. */
export class Scenarios {
  readonly tracks: readonly Track[];
  private readonly cars: readonly ChosenCar[];
  private readonly drivers: readonly Entrant[];
  private readonly settings: EnvironmentSettings;
  /** By track and car, since checking a race's options takes longer than starting it. */
  private readonly plans: readonly (readonly RacePlan[])[];

  constructor(
    { tracks = DEFAULT_TRACKS, car = "gt", surface, traffic = [] }: EnvironmentOptions,
    settings: EnvironmentSettings,
  ) {
    if (!Array.isArray(traffic)) throw new InputError('traffic must be a list, such as ["classic", "racer:easy"].');
    this.settings = settings;
    this.drivers = [LEARNER, ...traffic];
    this.cars = requireList([car].flat(), "car").map(chooseCar);
    const surfaces = surface === undefined ? undefined : requireList([surface].flat(), "surface");
    const given = requireList(tracks, "tracks")
      .map(trackOf)
      .flatMap((track) => surfaces?.map((each) => laidWith(track, each)) ?? [track]);
    // With no starts, it is checked that so many cars fit on each track.
    this.plans = given.map((track) => this.cars.map((_, car) => planRace(this.raceOn(track, car), BUILT_IN_DRIVERS)));
    // A truck or a kart may have a track's corners built differently, which makes it another track.
    this.tracks = this.plans.flatMap((plans) => [...new Set(plans.map(({ track }) => track))]);
  }

  draw(random: Random, place?: Place): Scenario {
    const plans = this.plans[Math.floor(random() * this.plans.length)];
    const car = Math.floor(random() * this.cars.length);
    const seed = Math.floor(random() * 0x1_0000_0000);
    const plan = place ? { ...plans[car], track: this.tracks[place.track] } : plans[car];
    const starts = drawStarts(
      plan.track,
      factsOf(this.cars[car].spec),
      plan.grid.length,
      this.settings.start,
      random,
      place?.distance,
    );
    const grid = plan.grid.map((entry, i) => ({ ...entry, slot: starts[i] }));
    return { track: this.tracks.indexOf(plan.track), car, plan: { ...plan, seed, isRolling: true, grid } };
  }

  /** What gives a scenario's plan, for running it again. */
  optionsOf({ car, plan: { track, seed, grid } }: Scenario): PlanOptions {
    return { ...this.raceOn(track, car), seed, starts: grid.map(({ slot }) => slot) };
  }

  private raceOn(track: Track, car: number): PlanOptions {
    const { drivers, settings } = this;
    return {
      track,
      car: this.cars[car].choice,
      drivers,
      laps: MOST_LAPS,
      retireStalled: false,
      marshals: settings.marshals,
    };
  }
}
