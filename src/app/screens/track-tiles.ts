import type { Preview } from "../documents/types.ts";
import { el, redraw } from "../dom.ts";
import { lapTime } from "../format.ts";
import type { Medal } from "../medals/medal.ts";
import { medalIcon } from "../medals/medal-views.ts";
import { drawMap } from "../tracks/track-map.ts";
import type { TrackOffer, TrackShelf } from "../tracks/track-shelf.ts";
import { choiceTile } from "./choices.ts";

/** Of the user's tracks, the last changed. The rest are in My things. */
const MOST_OWN = 4;

/** The start menu's tracks: the bundled ones, and then the user's. */
export class TrackTiles {
  private readonly tiles = el("div", { class: "choices track-choices", role: "radiogroup", "aria-label": "Track" });
  readonly element: HTMLElement;
  /** Once shown, a track stays while the menu is open, so that choosing another moves no tile. */
  private readonly everChosen = new Set<string>();

  constructor(
    private readonly shelf: TrackShelf,
    private readonly onChoose: (id: string) => void,
    /** They come after the heading. */
    links: readonly HTMLElement[],
  ) {
    const heading = el("div", { class: "links heading" }, el("span", { class: "caption" }, "Track"), ...links);
    this.element = el("div", { class: "field" }, heading, this.tiles);
  }

  /** `bestOn` gives the seconds of the best lap on a track, and its medal. */
  show(chosen: string, bestOn: (track: Preview) => [number | undefined, Medal | undefined]): void {
    this.everChosen.add(chosen);
    const { own, bundled } = this.shelf;
    const pinned = own.filter(({ id }) => this.everChosen.has(id));
    const shown = [...new Set([...pinned, ...own])].slice(0, Math.max(MOST_OWN, pinned.length));
    const tile = (track: TrackOffer): HTMLElement => {
      const { id, name, preview } = track;
      const [best, medal] = bestOn(preview);
      const content = [
        preview.map && drawMap(preview.map, name),
        medal && medalIcon(medal),
        el("b", { title: name }, name),
        el("small", {}, preview.detail, best !== undefined && el("span", { class: "best" }, ` ${lapTime(best, 2)}`)),
      ];
      const made = choiceTile("track", [id, ...content], id === chosen, this.onChoose);
      if (!bundled.includes(track)) made.dataset.testid = "track-own-choice";
      return made;
    };
    const offers = [...bundled, ...own.filter((track) => shown.includes(track))];
    redraw(this.tiles, offers.map(tile));
  }
}
