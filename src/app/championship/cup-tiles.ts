import { el, redraw } from "../dom.ts";
import { ordinal } from "../format.ts";
import { MEDALS } from "../medals/medal.ts";
import { medalIcon } from "../medals/medal-views.ts";
import { choiceTile } from "../screens/choices.ts";
import { drawMap } from "../tracks/track-map.ts";
import type { TrackShelf } from "../tracks/track-shelf.ts";
import type { Championships } from "./championships.ts";
import { CUPS, OWN_ROUNDS } from "./cups.ts";
import { bestPlace, nextRound, playersPlace } from "./season.ts";
import "./championship.css";

/** The start menu's championships, each with its tracks, how it stands, and the best that it has ended. */
export function createCupTiles(championships: Championships, tracks: TrackShelf, onChoose: (cup: string) => void) {
  const element = el("div", { class: "choices cup-choices", role: "radiogroup", "aria-label": "Championship" });

  function tile(cup: string, chosen: string): HTMLElement {
    const season = championships.season(cup);
    const next = season && nextRound(season);
    const best = season && bestPlace(season);
    const isUnderWay = season && next;
    const calendar = isUnderWay
      ? season.rounds.flatMap(({ track }) => tracks.offer(track) ?? [])
      : championships.calendar(cup);
    const fresh = calendar.length > 0 ? `${calendar.length} races` : `Draw or open ${OWN_ROUNDS.least} tracks`;
    const state = isUnderWay
      ? `${ordinal(playersPlace(season))} after ${next} of ${season.rounds.length}`
      : fresh + (best ? ` · best ${ordinal(best)}` : "");
    const medal = best === undefined ? undefined : MEDALS.toReversed()[best - 1];
    const words = el("span", {}, el("b", {}, CUPS[cup].name, medal && medalIcon(medal)), el("small", {}, state));
    const maps = calendar.map(({ name, preview }) => preview.map && drawMap(preview.map, name));
    return choiceTile("cup", [cup, words, ...maps], cup === chosen, onChoose);
  }
  return {
    element,
    show: (chosen: string) =>
      redraw(
        element,
        Object.keys(CUPS).map((cup) => tile(cup, chosen)),
      ),
  };
}
