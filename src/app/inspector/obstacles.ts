import { clamp } from "../../math/scalar.ts";
import { distance, type Vec3 } from "../../math/vector.ts";
import type { CarFrame } from "../../race/frame.ts";
import { surfacePoint } from "../../track/coordinates.ts";
import { gapAhead, valueAt } from "../../track/road-axis.ts";
import { button, el } from "../dom.ts";
import type { Session } from "../session/types.ts";
import type { Panel } from "./panel.ts";

const BOX = [2, 1.4, 2] as const;
/** A box lands this many seconds ahead of a car, and never nearer than `NEAREST` metres. */
const WARNING = 3;
const NEAREST = 35;
/** The places tried for it, and the metres between them. */
const SEARCH = { places: 200, step: 5 } as const;

const warningFor = ({ speed }: CarFrame): number => Math.max(NEAREST, WARNING * speed);

/** Buttons that drop a box: in the followed car's path, or wherever the road is pressed next. */
export function createObstacleTools(session: Session): Panel {
  let aiming: AbortController | undefined;

  /** A box made inside a car would fling it away. */
  const isClear = (point: Vec3): boolean =>
    session.frame.cars.every((car) => !car.onTrack || distance(car.position, point) > car.model.length / 2 + BOX[0]);

  function drop(point: Vec3 | undefined): void {
    if (!point) {
      session.notify("There is no clear road there for a box.");
      return;
    }
    // Centimetres keep a link short.
    const [x, y, z] = [point.x, point.y, point.z].map((metres) => Math.round(metres * 100) / 100 || 0);
    session.command({ type: "dropObstacle", obstacle: { x, y, z, size: BOX } });
  }

  /** Ahead of the whole pack if it can be: a box that lands on a car's nose teaches nothing. */
  function dropAhead(): void {
    const { line } = session.track;
    const { cars } = session.frame;
    const followed = cars[session.followed];
    const pointAt = (along: number): Vec3 => {
      const [left, right] = [valueAt(line, line.left, along), valueAt(line, line.right, along)];
      return surfacePoint(line, along, clamp(followed.place.offset, 1 - left, right - 1), { x: 0, y: 0, z: 0 });
    };
    const warnsEveryCar = (along: number): boolean =>
      cars.every((car) => !car.onTrack || gapAhead(line, car.place.distance, along) >= warningFor(car));
    const first = followed.place.distance + warningFor(followed) + 1;
    const clear = Array.from({ length: SEARCH.places }, (_, i) => first + SEARCH.step * i).filter(
      (along) => (line.closed || along < line.finish) && isClear(pointAt(along)),
    );
    const along = clear.find(warnsEveryCar) ?? clear.at(0);
    drop(along === undefined ? undefined : pointAt(along));
  }

  function aim(on: boolean): void {
    aiming?.abort();
    aiming = on ? new AbortController() : undefined;
    anywhere.setAttribute("aria-pressed", String(on));
    document.body.classList.toggle("inspector-aiming", on);
    if (!aiming) return;
    session.notify("Press on the road to drop a box there.");
    const onPress = (event: PointerEvent): void => {
      if (!(event.target instanceof Element) || !event.target.matches(".stage > canvas")) return;
      event.stopPropagation();
      const point = session.view.roadPointAt(event.clientX, event.clientY);
      const isGood = point !== null && isClear(point);
      drop(isGood ? point : undefined);
      if (isGood) aim(false);
    };
    window.addEventListener("pointerdown", onPress, { capture: true, signal: aiming.signal });
  }

  const ahead = button("Drop a box ahead", dropAhead);
  const anywhere = button("Place a box", () => aim(!aiming), { "aria-pressed": false });
  return {
    element: el("div", { class: "row" }, ahead, anywhere),
    update() {
      ahead.disabled = anywhere.disabled = session.source !== null;
      if (session.source && aiming) aim(false);
    },
    dispose: () => aim(false),
  };
}
