/** Radians of turn for a drag of one pixel, and the zoom's exponent for one pixel of the wheel. */
const TURN_PER_PIXEL = 0.007;
const ZOOM_PER_PIXEL = 0.0012;
const PIXELS_PER_LINE = 30;

interface GestureHandlers {
  turn(around: number, up: number): void;
  /** Above 1 is farther away. */
  zoom(factor: number): void;
}

/** Reports drags, pinches and the wheel on a canvas, until the signal is aborted. */
export function watchGestures(canvas: HTMLElement, handlers: GestureHandlers, signal: AbortSignal): void {
  const pointers = new Map<number, PointerEvent>();
  const gap = (a: PointerEvent, b: PointerEvent): number =>
    Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
  const move = (event: PointerEvent): void => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) handlers.zoom(gap(last, other) / gap(event, other));
    else
      handlers.turn((event.clientX - last.clientX) * TURN_PER_PIXEL, (event.clientY - last.clientY) * TURN_PER_PIXEL);
  };
  const release = (event: PointerEvent): boolean => pointers.delete(event.pointerId);
  canvas.addEventListener("pointerdown", (event) => pointers.set(event.pointerId, event), { signal });
  // A drag carries on over whatever lies on top of the canvas.
  window.addEventListener("pointermove", move, { signal });
  window.addEventListener("pointerup", release, { signal });
  window.addEventListener("pointercancel", release, { signal });
  canvas.addEventListener(
    "wheel",
    (event) => handlers.zoom(Math.exp(event.deltaY * (event.deltaMode === 0 ? 1 : PIXELS_PER_LINE) * ZOOM_PER_PIXEL)),
    { signal, passive: true },
  );
}
