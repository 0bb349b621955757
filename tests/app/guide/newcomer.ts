import { RIVALS_SEED } from "../../../src/app/cast/rivals.ts";
import { BrakeLine } from "../../../src/app/guide/brake-line.ts";
import { driversOf } from "../../../src/app/session/grid.ts";
import { lapsToRace, Settings } from "../../../src/app/storage/settings.ts";
import { createRace } from "../../../src/index.ts";
import { COUNTDOWN } from "../../../src/race/frame.ts";
import { bundledTrack } from "../../support/havok.ts";
import { memoryStore } from "../../support/memory-store.ts";
import { keyPlayer } from "../input/key-player.ts";

/** Seconds after the start from which a car nearby is a fight, and no longer just the grid. */
const SETTLED = 10;

/** Drives the last car to its flag. `fighting` is the seconds spent within a second of a rival. */
async function drive(options, makePlayer) {
  const race = await createRace(options);
  const { frame } = race;
  const own = frame.cars.at(-1);
  const player = makePlayer({ track: race.track, car: race.senses(own.index).car }, race);
  const isNear = (other) => other !== own && Math.abs(other.standing.progress - own.standing.progress) < own.speed;
  const controls = [];
  let fighting = 0;
  race.command({ type: "takeOver", car: own.index });
  while (own.standing.status === "racing" && frame.time < 600) {
    controls[own.index] = player.drive(race.senses(own.index));
    race.step(controls);
    if (frame.time > SETTLED && frame.cars.some(isNear)) fighting += 1 / 60;
  }
  const result = race.result().cars.find(({ grid }) => grid === own.index + 1);
  race.dispose();
  return { ...result, fighting, seconds: COUNTDOWN + (result.time ?? Infinity) };
}

/** The race that Enter starts on a first visit. */
export function firstRace(makePlayer, seed = RIVALS_SEED) {
  const { values } = new Settings({}, memoryStore().store);
  const field = { drivers: driversOf(values.level), cars: values.opponents + 1, laps: lapsToRace(values) };
  return drive({ track: bundledTrack(values.track), car: values.car, ...field, seed }, makePlayer);
}

/** A player on the keys who follows the brake line, and is flat out unless it is amber or red under the car. */
export function linePlayer(setup, race) {
  const brakeLine = new BrakeLine();
  const car = race.frame.cars.length - 1;
  const { line } = brakeLine.ahead(race, car);
  return keyPlayer(setup, undefined, {
    line,
    distance: ({ track }) => line.sampleBeside(track.distance) * line.spacing,
    pedal() {
      const urgency = brakeLine.ahead(race, car).urgency[2];
      return urgency >= 1 ? "ArrowDown" : urgency < 0.5 && "ArrowUp";
    },
  });
}

export function lapByTheLine(options) {
  return drive({ ...options, cars: 1, laps: 1 }, linePlayer);
}
