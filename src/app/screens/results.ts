import type { CarResult, RaceResult } from "../../race/types.ts";
import { el, setText } from "../dom.ts";
import { driverLabel, lapTime, ordinal, PRESET_LABELS, signedTime } from "../format.ts";
import { numberPlate } from "../hud/widget.ts";
import { type IconName, iconButton } from "../icons.ts";
import type { Page } from "../page.ts";
import { dialog, type Screen } from "./screens.ts";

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

function verdict({ cars }: RaceResult, player: CarResult | undefined): string {
  if (cars.length === 1 && cars[0].time !== null) return `Finished in ${lapTime(cars[0].time)}`;
  if (player?.finished) return player.position === 1 ? "You win!" : `You finished ${ordinal(player.position)}`;
  if (player && player.error !== null) return "You retired";
  return cars[0].finished ? `${cars[0].name} wins` : "Results so far";
}

/** The outcome, which fills in as the other cars finish. */
export function resultsScreen({ session, screens, flow, timer, replays }: Page): Screen {
  const body = el("div", { class: "body stack", tabindex: 0 });
  const record = el("p", { class: "new-record", "data-testid": "new-record", hidden: true });
  const action = (name: IconName, label: string, testId: string, onclick: () => void) =>
    iconButton(name, label, onclick, { "data-testid": testId });
  const again = action("restart", "Race again", "race-again", () => void flow.restart());
  again.className = "primary";
  again.toggleAttribute("autofocus", true);
  const { track, car, laps, seed } = session.setup;
  const element = dialog(
    "results",
    "Results",
    () => screens.close(),
    el(
      "p",
      { class: "muted" },
      `${track.name} · ${PRESET_LABELS[car]} · ${laps} lap${laps > 1 ? "s" : ""} · seed ${seed}`,
    ),
    record,
    body,
    el(
      "footer",
      { class: "row" },
      again,
      action("film", "Watch replay", "watch-replay", () => flow.watchReplay()),
      action("save", "Save replay", "save-replay", () => replays.save()),
      action("link", "Copy link", "menu-copy-link", () => void flow.copyLink()),
      action("home", "Main menu", "main-menu", () => void flow.openMenu()),
    ),
  );

  function fill(): void {
    const result = session.race.result();
    const player = result.cars.find(({ grid }) => grid - 1 === flow.playersCar);
    setText(element.querySelector("h2") as Element, verdict(result, player));
    body.replaceChildren(...(result.cars.length === 1 ? [lapByLap(result.cars[0])] : classification(result, player)));
    record.hidden = !timer.newRecord;
    if (!timer.newRecord) return;
    const caveat = timer.newRecord.stored ? "" : ". This browser is not storing it.";
    setText(record, `★ New best lap: ${lapTime(timer.newRecord.time)}${caveat}`);
  }
  fill();
  requestAnimationFrame(() => body.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" }));
  const dispose = session.on("tick", ({ events }) => {
    if (events.some(({ type }) => type === "lap" || type === "finish" || type === "retire")) fill();
  });
  return { name: "results", element, dispose };
}
