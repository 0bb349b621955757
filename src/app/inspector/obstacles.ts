import { CAR_SHAPES } from "../../car/shapes.ts";
import { clamp } from "../../math/scalar.ts";
import { distance, type Vec3 } from "../../math/vector.ts";
import { surfacePoint, valueAt } from "../../track/coordinates.ts";
import { button, el } from "../dom.ts";
import type { Session } from "../session/types.ts";
import type { Panel } from "./panel.ts";

const BOX = [2, 1.4, 2] as const;
/** A box lands this many seconds ahead of the followed car, and never nearer than `NEAREST` metres. */
const WARNING = 3;
const NEAREST = 35;

/** Buttons that drop a box: in the followed car's path, or wherever the road is pressed next. */
export function createObstacleTools(session: Session): Panel {
  let aiming: AbortController | undefined;

  /** A box made inside a car would fling it away. */
  const isClear = (point: Vec3): boolean =>
    session.frame.cars.every(
      (car) => !car.onTrack || distance(car.position, point) > CAR_SHAPES[car.preset].length / 2 + BOX[0],
    );

  function drop(point: Vec3 | undefined): void {
    if (!point) {
      session.notify("There is no clear road there for a box.");
      return;
    }
    // Centimetres keep a link short.
    const [x, y, z] = [point.x, point.y, point.z].map((metres) => Math.round(metres * 100) / 100 || 0);
    session.command({ type: "dropObstacle", obstacle: { x, y, z, size: BOX } });
  }

  function dropAhead(): void {
    const { line } = session.track;
    const { place, speed } = session.frame.cars[session.followed];
    const places = Array.from({ length: 20 }, (_, tries) => {
      const along = place.distance + Math.max(NEAREST, WARNING * speed) + 5 * tries;
      const offset = clamp(place.offset, 1 - valueAt(line, line.left, along), valueAt(line, line.right, along) - 1);
      return surfacePoint(line, along, offset, { x: 0, y: 0, z: 0 });
    });
    drop(places.find(isClear));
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
