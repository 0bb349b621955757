import type { Player } from "../../followers/player.ts";
import { isTyping } from "../dom.ts";
import type { LabView } from "./view.ts";

const KEYS: Record<string, readonly [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
  KeyW: [0, 1],
  KeyS: [0, -1],
};

/** Lets the keys and the pointer steer the player until `signal` aborts. `onSteer` is told when either begins to. */
export function listenForSteering(player: Player, view: LabView, onSteer: () => void, signal: AbortSignal): void {
  const held = new Set<string>();
  const { canvas, framing } = view;

  function updateHeading(): void {
    player.heading.x = Math.sign([...held].reduce((sum, code) => sum + (KEYS[code]?.[0] ?? 0), 0));
    player.heading.y = Math.sign([...held].reduce((sum, code) => sum + (KEYS[code]?.[1] ?? 0), 0));
  }

  function press(event: KeyboardEvent): void {
    if (!KEYS[event.code] || isTyping(event.target) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    held.add(event.code);
    player.goal = null;
    updateHeading();
    onSteer();
  }

  function release(event: Event): void {
    if (event instanceof KeyboardEvent) held.delete(event.code);
    else held.clear();
    updateHeading();
  }

  function point(event: PointerEvent): void {
    if (event.type === "pointerdown" && event.button === 0) canvas.setPointerCapture(event.pointerId);
    if (!canvas.hasPointerCapture(event.pointerId)) return;
    player.goal = framing.toFloor(event.offsetX, event.offsetY);
    onSteer();
  }

  window.addEventListener("keydown", press, { signal });
  window.addEventListener("keyup", release, { signal });
  window.addEventListener("blur", release, { signal });
  canvas.addEventListener("pointerdown", point, { signal });
  canvas.addEventListener("pointermove", point, { signal });
}
