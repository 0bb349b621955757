import type { CarResult, RaceResult } from "../../race/types.ts";
import { type Conditions, conditionsOf } from "../../track/conditions.ts";
import type { Cast } from "../cast/cast.ts";
import { el } from "../dom.ts";
import { distanceWords, driverLabel, lapTime, ordinal, signedTime } from "../format.ts";
import type { PlayersPart } from "../session/players-part.ts";
import { versusVerdict } from "../versus/players.ts";

const NUMBER = { class: "number" };
const EXTRA = { class: "extra" };

export function table(heads: HTMLElement[], rows: HTMLElement[]): HTMLElement {
  return el("table", {}, el("thead", {}, el("tr", {}, ...heads)), el("tbody", {}, ...rows));
}

function isPlayers(car: CarResult, part: PlayersPart | undefined): boolean {
  return car.grid - 1 === part?.car;
}

function nameOf(car: CarResult, part: PlayersPart | undefined, cast: Cast): string {
  return cast.nameOf(car.grid - 1, car, part?.car);
}

/** Marks a lap of the player's car that they did not drive all of. */
function lapText(car: CarResult, lap: number, part: PlayersPart | undefined): string {
  return (isPlayers(car, part) && !part?.ownLaps[lap] ? "AI " : "") + lapTime(car.laps[lap]);
}

function timeText(car: CarResult, winner: CarResult, laps: number, closed: boolean): string {
  if (car.error !== null) return "Retired";
  if (car.time === null) return closed ? `On lap ${Math.min(laps, car.laps.length + 1)}` : "Running";
  if (car === winner) return closed ? lapTime(car.time) : "–";
  return signedTime(car.time - (winner.time ?? 0), 3);
}

function classification(
  { cars, laps, startInterval }: RaceResult,
  part: PlayersPart | undefined,
  closed: boolean,
  cast: Cast,
): HTMLElement {
  const bestOf = (car: CarResult) => Math.min(...car.laps);
  const fastest = Math.min(...cars.map(bestOf));
  const rows = cars.map((car) => {
    const gained = car.grid - car.position;
    const star = bestOf(car) === fastest ? "★ " : "";
    const best = car.laps.length === 0 ? "–" : star + lapText(car, car.laps.indexOf(bestOf(car)), part);
    const isPerson = isPlayers(car, part) || cast.versusSlots.includes(car.grid - 1);
    const driver = isPerson ? (part?.isWhole === false ? "You and the AI" : "") : driverLabel(car.driver);
    return el(
      "tr",
      { "aria-current": isPerson },
      el("td", NUMBER, el("b", {}, car.position)),
      el("td", { class: "name" }, cast.plate(car.grid - 1), " ", nameOf(car, part, cast)),
      el("td", EXTRA, driver),
      !startInterval && el("td", EXTRA, gained === 0 ? "–" : `${gained > 0 ? "▲" : "▼"} ${Math.abs(gained)}`),
      el("td", NUMBER, best),
      el("td", NUMBER, timeText(car, cars[0], laps, closed)),
    );
  });
  const heads = [
    el("th", NUMBER, "Pos"),
    el("th", {}, "Car"),
    el("th", EXTRA, "Driver"),
    ...(startInterval ? [] : [el("th", EXTRA, "Places")]),
    el("th", NUMBER, closed ? "Best lap" : "Time"),
    el("th", NUMBER, closed ? "Time" : "Gap"),
  ];
  return table(heads, rows);
}

/** A car alone has no rivals to list, so its laps are listed. */
function lapByLap(car: CarResult, part: PlayersPart | undefined): HTMLElement {
  const { laps } = car;
  if (laps.length === 0) return el("p", {}, "No lap has been finished.");
  const best = Math.min(...laps);
  const rows = laps.map((time, i) =>
    el(
      "tr",
      { "aria-current": time === best },
      el("td", {}, i + 1),
      el("td", NUMBER, lapText(car, i, part)),
      el("td", NUMBER, time === best ? "★ Best" : signedTime(time - best, 3)),
    ),
  );
  return table([el("th", {}, "Lap"), el("th", NUMBER, "Time"), el("th", NUMBER, "Gap")], rows);
}

export function resultTables(
  result: RaceResult,
  part: PlayersPart | undefined,
  closed: boolean,
  cast: Cast,
): HTMLElement[] {
  const { cars } = result;
  const retired = cars.filter((car) => car.error !== null);
  const shared = "The AI drove your car for part of the race. A time marked AI was not all yours, and sets no record.";
  return [
    cars.length === 1 && closed ? lapByLap(cars[0], part) : classification(result, part, closed, cast),
    ...retired.map((car) => el("p", { class: "why" }, `${nameOf(car, part, cast)} retired: ${car.error}`)),
    ...(part && !part.isWhole ? [el("p", { class: "muted" }, shared)] : []),
  ];
}

export function describeRace(
  { track, laps, seed }: RaceResult,
  car: string,
  closed: boolean,
  conditions: Conditions,
): string {
  return [
    track.name,
    car,
    distanceWords(laps, closed),
    ...Object.values(conditionsOf(conditions)),
    `seed ${seed}`,
  ].join(" · ");
}

export function verdict(result: RaceResult, part: PlayersPart | undefined, cast: Cast): string {
  const { cars } = result;
  const duel = versusVerdict(result, cast.versusSlots, cast.versusNames);
  if (duel) return duel;
  const own = cars.find((car) => isPlayers(car, part));
  const who = part?.isWhole ? "You" : "Your car";
  if (own && own.error !== null) return `${who} retired`;
  if (cars.length === 1 && cars[0].time !== null) return `Finished in ${lapTime(cars[0].time)}`;
  if (own?.finished)
    return own.position === 1 && part?.isWhole ? "You win!" : `${who} finished ${ordinal(own.position)}`;
  if (cars[0].finished) return `${nameOf(cars[0], part, cast)} wins`;
  if (cars.some(({ error }) => error === null)) return "Results so far";
  return cars.length === 1 ? `${nameOf(cars[0], part, cast)} retired` : "Nobody finished";
}
