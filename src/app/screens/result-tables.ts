import type { CarResult, RaceResult } from "../../race/types.ts";
import { el } from "../dom.ts";
import { driverLabel, lapTime, ordinal, signedTime } from "../format.ts";
import { numberPlate } from "../hud/widget.ts";

const NUMBER = { class: "number" };
const EXTRA = { class: "extra" };

function table(heads: HTMLElement[], rows: HTMLElement[]): HTMLElement {
  return el("table", {}, el("thead", {}, el("tr", {}, ...heads)), el("tbody", {}, ...rows));
}

function timeText(car: CarResult, winner: CarResult, laps: number): string {
  if (car.error !== null) return "Retired";
  if (car.time === null) return `On lap ${Math.min(laps, car.laps.length + 1)}`;
  return car === winner ? lapTime(car.time) : signedTime(car.time - (winner.time ?? 0), 3);
}

function classification({ cars, laps }: RaceResult, player: CarResult | undefined): HTMLElement[] {
  const bestOf = (car: CarResult) => Math.min(...car.laps);
  const nameOf = (car: CarResult) => (car === player ? "You" : car.name);
  const fastest = Math.min(...cars.map(bestOf));
  const rows = cars.map((car) => {
    const gained = car.grid - car.position;
    const best = car.laps.length === 0 ? "–" : `${bestOf(car) === fastest ? "★ " : ""}${lapTime(bestOf(car))}`;
    return el(
      "tr",
      { "aria-current": car === player },
      el("td", NUMBER, el("b", {}, car.position)),
      el("td", { class: "name" }, numberPlate(car.grid - 1), " ", nameOf(car)),
      el("td", EXTRA, car === player ? "" : driverLabel(car.driver)),
      el("td", EXTRA, gained === 0 ? "–" : `${gained > 0 ? "▲" : "▼"} ${Math.abs(gained)}`),
      el("td", NUMBER, best),
      el("td", NUMBER, timeText(car, cars[0], laps)),
    );
  });
  const heads = [
    el("th", NUMBER, "Pos"),
    el("th", {}, "Car"),
    el("th", EXTRA, "Driver"),
    el("th", EXTRA, "Places"),
    el("th", NUMBER, "Best lap"),
    el("th", NUMBER, "Time"),
  ];
  const retired = cars.filter((car) => car.error !== null);
  return [
    table(heads, rows),
    ...retired.map((car) => el("p", { class: "why" }, `${nameOf(car)} retired: ${car.error}`)),
  ];
}

/** A car alone has no rivals to list, so its laps are listed. */
function lapByLap({ laps }: CarResult): HTMLElement {
  const best = Math.min(...laps);
  const rows = laps.map((time, i) =>
    el(
      "tr",
      { "aria-current": time === best },
      el("td", {}, i + 1),
      el("td", NUMBER, lapTime(time)),
      el("td", NUMBER, time === best ? "★ Best" : signedTime(time - best, 3)),
    ),
  );
  return table([el("th", {}, "Lap"), el("th", NUMBER, "Time"), el("th", NUMBER, "Gap")], rows);
}

export function resultTables(result: RaceResult, player: CarResult | undefined): HTMLElement[] {
  return result.cars.length === 1 ? [lapByLap(result.cars[0])] : classification(result, player);
}

export function describeRace({ track, laps, seed }: RaceResult, car: string): string {
  return `${track.name} · ${car} · ${laps} lap${laps > 1 ? "s" : ""} · seed ${seed}`;
}

export function verdict({ cars }: RaceResult, player: CarResult | undefined): string {
  if (cars.length === 1 && cars[0].time !== null) return `Finished in ${lapTime(cars[0].time)}`;
  if (player?.finished) return player.position === 1 ? "You win!" : `You finished ${ordinal(player.position)}`;
  if (player && player.error !== null) return "You retired";
  return cars[0].finished ? `${cars[0].name} wins` : "Results so far";
}
