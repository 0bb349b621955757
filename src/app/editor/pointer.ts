// Mouse, pen and touch on the map: a tap acts, a drag moves what it began on or else the map, and two fingers zoom.
import type { Stroke } from "./brush.ts";
import type { MapCamera, Pixel } from "./camera.ts";
import { type Layer, rounded, type Selection, type Spot } from "./edits.ts";
import type { EditorModel } from "./model.ts";

/** Pixels within which a handle is caught, and that a tap may slip. A finger is allowed `FINGER` times as many. */
const CATCH = 11;
const SLIP = 4;
const FINGER = 2;
/** Zoom for each pixel of a wheel's travel. A trackpad's pinch comes as a wheel with Ctrl, in far smaller steps. */
const WHEEL_ZOOM = 0.0018;
const PINCH_ZOOM = 0.01;

interface Press {
  from: Pixel;
  /** Where the held item was, if the press began on one. */
  held: Spot | undefined;
  /** If it began on the road with the brush. */
  stroke: Stroke | undefined;
  isDrag: boolean;
  isTap: boolean;
}

const apart = (a: Pixel, b: Pixel): number => Math.hypot(a.x - b.x, a.y - b.y);

function pick(model: EditorModel, camera: MapCamera, pixel: Pixel, reach: number): Selection | undefined {
  if (model.tool === "surface") return undefined;
  const layers: Layer[] = model.tool === "select" ? ["obstacles", "points"] : [model.layer];
  let found: Selection | undefined;
  let least = reach;
  for (const layer of layers) {
    model.items(layer).forEach((item, index) => {
      const { x, y } = camera.toPixel(item);
      const [width = 0, , depth = 0] = item.size ?? [];
      const isInside =
        Math.abs(x - pixel.x) < (width * camera.scale) / 2 && Math.abs(y - pixel.y) < (depth * camera.scale) / 2;
      const distance = Math.min(apart({ x, y }, pixel), isInside ? reach - 1 : Infinity);
      if (distance < least) [found, least] = [{ layer, index }, distance];
    });
  }
  return found;
}

/** `hover` is told where a click would add something, or nothing if it would not. */
export function followPointer(
  canvas: HTMLCanvasElement,
  model: EditorModel,
  camera: MapCamera,
  hover: (spot: Spot | undefined) => void,
): void {
  const pointers = new Map<number, Pixel>();
  let press: Press | undefined;

  function pixelOf(event: MouseEvent): Pixel {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }
  const allowance = (event: MouseEvent): number => ((event as PointerEvent).pointerType === "touch" ? FINGER : 1);
  const under = (event: MouseEvent): Selection | undefined =>
    pick(model, camera, pixelOf(event), CATCH * allowance(event));

  function tap({ from, held, stroke }: Press): void {
    if (model.tool === "surface") model.change(stroke?.dab() ?? model.file);
    else if (model.tool === "start") model.startNear(held ?? camera.toSpot(from));
    else if (!held && model.tool === "select") model.select(undefined);
    else if (!held) model.add(camera.toSpot(from));
    else if (model.sketching && model.selection) model.finishSketchAt(model.selection.index);
  }

  function drag(event: PointerEvent, pixel: Pixel, last: Pixel): void {
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      camera.pan((pixel.x - last.x) / 2, (pixel.y - last.y) / 2);
      const middle = { x: (pixel.x + other.x) / 2, y: (pixel.y + other.y) / 2 };
      camera.zoom(Math.max(1, apart(pixel, other)) / Math.max(1, apart(last, other)), middle);
      return;
    }
    if (!press) return;
    press.isDrag ||= apart(pixel, press.from) > SLIP * allowance(event);
    if (!press.isDrag) return;
    if (press.stroke) model.change(press.stroke.dragTo(camera.toSpot(pixel)), "paint");
    else if (press.held) {
      const [to, from] = [camera.toSpot(pixel), camera.toSpot(press.from)];
      model.changeSelected(rounded({ x: press.held.x + to.x - from.x, z: press.held.z + to.z - from.z }), "drag");
    } else camera.pan(pixel.x - last.x, pixel.y - last.y);
  }

  function release(event: PointerEvent): void {
    if (!pointers.delete(event.pointerId)) return;
    if (event.type === "pointerup" && press?.isTap && !press.isDrag) tap(press);
    if (pointers.size === 0) press = undefined;
    model.endGesture();
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    const isTap = event.button === 0 && pointers.size === 1;
    const caught = isTap ? under(event) : undefined;
    if (caught) model.select(caught);
    const reach = (CATCH * allowance(event)) / camera.scale;
    const stroke = isTap ? model.beginStroke(camera.toSpot(pixelOf(event)), reach) : undefined;
    press = { from: pixelOf(event), held: caught && model.selected, stroke, isDrag: false, isTap };
    hover(undefined);
  });
  canvas.addEventListener("pointermove", (event) => {
    const [pixel, last] = [pixelOf(event), pointers.get(event.pointerId)];
    if (last) {
      pointers.set(event.pointerId, pixel);
      drag(event, pixel, last);
      return;
    }
    const isOnHandle = under(event) !== undefined;
    canvas.style.cursor = isOnHandle ? "move" : model.tool === "select" ? "grab" : "crosshair";
    hover(isOnHandle ? undefined : camera.toSpot(pixel));
  });
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("pointerleave", () => hover(undefined));
  canvas.addEventListener("dblclick", (event) => {
    if (model.tool === "select" && !under(event)) model.add(camera.toSpot(pixelOf(event)));
  });
  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    // A long touch asks for a menu too, and that is more often the start of a drag.
    const caught = event.button === 2 ? under(event) : undefined;
    if (!caught) return;
    model.select(caught);
    model.removeSelected();
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const travel = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      const rate = event.ctrlKey && Math.abs(travel) < 50 ? PINCH_ZOOM : WHEEL_ZOOM;
      camera.zoom(Math.exp(-travel * rate), pixelOf(event));
    },
    { passive: false },
  );
}
