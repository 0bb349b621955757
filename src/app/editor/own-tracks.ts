import { messageOf } from "../../math/errors.ts";
import type { Entry } from "../documents/types.ts";
import { button, el, redraw } from "../dom.ts";
import { trackKind } from "../tracks/track-kind.ts";
import { drawMap } from "../tracks/track-map.ts";
import type { PanelPart } from "./fields.ts";
import "./own-tracks.css";
import type { Workbench } from "./workbench.ts";

/** The panel's list of the user's tracks, which leads back to whatever New or Open has left. */
export function createOwnTracks(bench: Workbench, onFailure: (text: string) => void): PanelPart & { dispose(): void } {
  const list = el("div", { class: "editor-own", "data-testid": "editor-own" });
  const element = el("div", { class: "editor-section" }, el("h3", {}, "My tracks"), list);

  function tile({ id, name, preview }: Entry): HTMLElement {
    const open = () => bench.open(id).catch((error) => onFailure(`${name} could not be opened.\n${messageOf(error)}`));
    const attributes = { title: name, "aria-label": name, "aria-current": id === bench.model.document.id };
    const made = button(el("span", {}, name), open, { ...attributes, "data-key": id });
    if (preview.map) made.prepend(drawMap(preview.map, name));
    return made;
  }

  /** A drag saves many times a second, and changes only one tile. */
  let tiles = new Map<string, HTMLElement>();

  function refresh(): void {
    const tracks = bench.library.list(trackKind);
    element.hidden = tracks.length === 0;
    tiles = new Map(
      tracks.map((entry) => {
        const look = `${entry.id} ${entry.digest} ${entry.id === bench.model.document.id}`;
        return [look, tiles.get(look) ?? tile(entry)];
      }),
    );
    redraw(list, [...tiles.values()]);
  }
  refresh();
  return { element, refresh, dispose: bench.library.store.watch(refresh) };
}
