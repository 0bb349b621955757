import { clamp } from "../../math/scalar.ts";
import type { CarFrame } from "../../race/frame.ts";
import type { Track } from "../../track/types.ts";
import type { Cast } from "../cast/cast.ts";
import { el, setText } from "../dom.ts";
import { signedTime } from "../format.ts";
import type { FinishWatcher } from "../session/finish.ts";
import type { Spectator } from "../session/spectator.ts";
import type { Session } from "../session/types.ts";
import { setAttribute, setPlate, setShown, type Widget } from "./widget.ts";

const ROWS = 10;
/** Places at the head of the list that are shown wherever the followed car is. */
const LEADERS = 3;

/** The places to list, from 0: all of a small field, or else the leaders and those round the followed car. */
function placesShown(cars: number, followedPlace: number): number[] {
  const rest = ROWS - LEADERS;
  const first = clamp(followedPlace - Math.floor(rest / 2), LEADERS, Math.max(LEADERS, cars - rest));
  return Array.from({ length: Math.min(ROWS, cars) }, (_, row) => (row < LEADERS ? row : first + row - LEADERS));
}

function gapText({ standing }: CarFrame, leader: CarFrame, { closed, length }: Track): string {
  if (standing.status === "retired") return "Out";
  if (standing.position === 1) return standing.status === "finished" ? "Winner" : "Leader";
  const lapsDown = closed ? Math.floor((leader.standing.progress - standing.progress) / length) : 0;
  if (lapsDown >= 1 && standing.status === "racing") return `+${lapsDown} lap${lapsDown > 1 ? "s" : ""}`;
  return standing.progress < 0 ? "" : signedTime(standing.gap, 1);
}

function createRow(follow: (car: number) => void) {
  const [place, plate, name, gap] = [el("b"), el("span"), el("span", { class: "name" }), el("span", { class: "gap" })];
  const row = { car: -1, place, plate, name, gap, element: el("li", { onclick: () => follow(row.car) }) };
  row.element.append(place, plate, name, gap);
  return row;
}

/** The order with gaps to the leader. A spectator can press a row to follow its car. */
export function createStandings(session: Session, spectator: Spectator, finish: FinishWatcher, cast: Cast): Widget {
  const rows = Array.from({ length: ROWS }, () => createRow((car) => spectator.follow(car)));
  const element = el("ol", { class: "standings", "data-testid": "standings", "aria-label": "Standings" });
  element.append(...rows.map((row) => row.element));
  return {
    element,
    update({ cars, order }, followed) {
      setShown(element, cars.length > 1);
      const followedPlace = order.indexOf(followed.index);
      const places = placesShown(cars.length, followedPlace);
      const middle = clamp(followedPlace, 1, cars.length - 2);
      rows.forEach((row, i) => {
        setShown(row.element, i < places.length);
        if (i >= places.length) return;
        const car = cars[order[places[i]]];
        setPlate(row.plate, cast, car.index);
        row.car = car.index;
        setText(row.place, String(places[i] + 1));
        setText(row.name, cast.nameOf(car.index, car, finish.playersCar));
        setText(row.gap, gapText(car, cars[order[0]], session.track));
        setAttribute(row.element, "aria-current", car === followed);
        // A small screen lists only the followed car and its neighbours.
        row.element.classList.toggle("far", Math.abs(places[i] - middle) > 1);
        row.element.classList.toggle("after-break", i > 0 && places[i] !== places[i - 1] + 1);
      });
    },
  };
}
