import type { Track } from "../../track/types.ts";
import type { Cast } from "../cast/cast.ts";
import { el, svg } from "../dom.ts";
import type { Session } from "../session/types.ts";
import { type TrackMap, trackMap } from "../tracks/track-map.ts";
import { setAttribute, setShown, type Widget } from "./widget.ts";

/** The track from above with a dot for each car. The followed one is larger, ringed and on top. */
export function createMinimap(session: Session, cast: Cast): Widget {
  const element = el("div", { class: "minimap", "data-testid": "minimap" });
  const ring = svg("circle", { r: 5, class: "followed" });
  let track: Track | undefined;
  let map: TrackMap;
  let dots: SVGCircleElement[] = [];
  return {
    element,
    update({ cars }, followed) {
      if (track !== session.track || dots.length !== cars.length) {
        track = session.track;
        map = trackMap(track);
        dots = cars.map(() => svg("circle", { r: 3 }));
        const viewBox = map.element.getAttribute("viewBox") as string;
        element.replaceChildren(map.element, svg("svg", { viewBox, "aria-hidden": "true" }, ...dots, ring));
      }
      for (const car of cars) {
        setAttribute(dots[car.index], "transform", map.at(car.position));
        setAttribute(dots[car.index], "fill", cast.liveryOf(car.index).body);
        setShown(dots[car.index], car.onTrack);
      }
      setAttribute(ring, "transform", map.at(followed.position));
      setAttribute(ring, "fill", cast.liveryOf(followed.index).body);
    },
  };
}
