import { liveryOf } from "../../view/livery.ts";
import type { CarShelf } from "../cars/car-shelf.ts";
import { carLabel } from "../cars/car-words.ts";
import { type Cast, numberPlate } from "../cast/cast.ts";
import { rivalName } from "../cast/rivals.ts";
import { el, redraw, setText } from "../dom.ts";
import { ordinal } from "../format.ts";
import { MEDALS } from "../medals/medal.ts";
import { menuButton } from "../screens/menu-button.ts";
import { table } from "../screens/result-tables.ts";
import { dialog, type Screen } from "../screens/screens.ts";
import { LEVELS } from "../session/grid.ts";
import { drawMap } from "../tracks/track-map.ts";
import type { TrackShelf } from "../tracks/track-shelf.ts";
import type { Championships } from "./championships.ts";
import { CUPS } from "./cups.ts";
import { nextRound, PLAYER, playersPlace, type Season, tableOf } from "./season.ts";
import "./championship.css";

const NUMBER = { class: "number" };

export interface ChampionshipParts {
  championships: Championships;
  tracks: TrackShelf;
  cars: CarShelf;
  cast: Cast;
}

export interface ChampionshipActions {
  close(): void;
  startNextRound(cup: string): void;
  /** Begins a new season, and starts its first round. */
  startSeason(cup: string): void;
  openMainMenu(): void;
}

function driver(slot: number, cast: Cast): (HTMLElement | string)[] {
  const livery = slot === PLAYER ? cast.playerLivery(slot) : liveryOf(slot);
  return [numberPlate(slot, livery), " ", slot === PLAYER ? cast.playerName : rivalName(slot)];
}

function calendar(season: Season, tracks: TrackShelf): HTMLElement {
  const rounds = season.rounds.map(({ track, name, order }, index) => {
    const map = tracks.offer(track)?.preview.map;
    const isNext = index === nextRound(season);
    const outcome = order && (order.includes(PLAYER) ? ordinal(order.indexOf(PLAYER) + 1) : "Retired");
    const words = el("small", {}, outcome ?? (isNext ? "Next" : `Race ${index + 1}`));
    return el("li", { "aria-current": isNext }, map && drawMap(map, name), el("b", { title: name }, name), words);
  });
  return el("ol", { class: "calendar" }, ...rounds);
}

function podium(season: Season, cast: Cast): HTMLElement {
  const steps = MEDALS.toReversed().map((metal, place) => {
    const { slot, total } = tableOf(season)[place];
    const step = el("div", {}, el("b", {}, place + 1), el("small", {}, `${total} points`));
    return el("li", { class: metal }, el("p", {}, ...driver(slot, cast)), step);
  });
  return el("ol", { class: "podium", "data-testid": "podium" }, ...steps);
}

function pointsTable(season: Season, cast: Cast): HTMLElement {
  const rows = tableOf(season).map(({ slot, points, total }, place) =>
    el(
      "tr",
      { "aria-current": slot === PLAYER },
      el("td", NUMBER, el("b", {}, place + 1)),
      el("td", { class: "name" }, ...driver(slot, cast)),
      ...points.map((some) => el("td", NUMBER, some ?? "·")),
      el("td", NUMBER, el("b", {}, total)),
    ),
  );
  const rounds = season.rounds.map(({ name }, index) => el("th", { ...NUMBER, title: name }, `R${index + 1}`));
  return table([el("th", NUMBER, "Pos"), el("th", {}, "Driver"), ...rounds, el("th", NUMBER, "Points")], rows);
}

/** A season's rounds and table, and at its end the podium. It follows the cars that are still finishing. */
export function championshipScreen(
  cup: string,
  { championships, tracks, cars, cast }: ChampionshipParts,
  actions: ChampionshipActions,
): Screen {
  const about = el("p", { class: "muted" });
  const body = el("div", { class: "body stack", tabindex: 0 });
  const footer = el("footer", { class: "row" });
  const element = dialog("championship", CUPS[cup].name, actions.close, about, body, footer);
  element.classList.add("results");
  /** A season under way is given up only by a second press. */
  let isSure = false;

  function startAgain(): void {
    const season = championships.season(cup);
    if (isSure || !season || nextRound(season) === undefined) actions.startSeason(cup);
    isSure = true;
    fill();
  }

  function fill(): void {
    const season = championships.season(cup);
    if (!season) return;
    const next = nextRound(season);
    const place = playersPlace(season);
    const ending = place === 1 ? "You are the champion!" : `You finish ${ordinal(place)}`;
    setText(element.querySelector("h2") as Element, next === undefined ? ending : CUPS[cup].name);
    const stand = next === undefined ? CUPS[cup].name : `Race ${next + 1} of ${season.rounds.length} is next`;
    setText(about, `${stand} · ${carLabel(cars.peek(season.car))} · ${LEVELS[season.level]}`);
    redraw(body, [next === undefined ? podium(season, cast) : calendar(season, tracks), pointsTable(season, cast)]);
    const first = { class: "primary", autofocus: true };
    const again = isSure && next !== undefined ? "Give up these points?" : "Start again";
    redraw(footer, [
      ...(next === undefined
        ? []
        : [menuButton("flag", `Start race ${next + 1}`, "next-round", () => actions.startNextRound(cup), first)]),
      menuButton("restart", again, "new-season", startAgain, { "data-key": "again" }),
      menuButton("home", "Main menu", "main-menu", actions.openMainMenu, next === undefined ? first : {}),
    ]);
  }
  fill();
  return { name: "championship", element, dispose: championships.watch(fill) };
}
