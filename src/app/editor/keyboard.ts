import { lerp, wrap } from "../../math/scalar.ts";
import { isTyping } from "../dom.ts";
import { neighboursAt, rounded, toCentimetre } from "./edits.ts";
import type { MapView } from "./map-view.ts";
import type { EditorModel } from "./model.ts";
import { TOOLS } from "./tools.ts";

export interface Commands {
  open(): void;
  save(): void;
  test(): void;
}

export const SHORTCUTS = [
  ["1 to 6", "Choose a tool"],
  ["N, P", "Select the next or previous"],
  ["Arrows", "Move it 1 m, or 10 m with Shift; or move the map"],
  ["PgUp, PgDn", "Raise or lower a point"],
  ["Enter", "Add after it, or at the middle of the map; or paint on from it"],
  ["Delete", "Remove it"],
  ["Esc", "Select nothing"],
  ["+, −, F", "Zoom in, out, or to fit"],
  ["Ctrl Z, Y", "Undo, redo"],
  ["Ctrl O, S", "Open, save"],
  ["T", "Test in a race"],
];

const ARROWS: Record<string, [number, number]> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, 1],
  arrowdown: [0, -1],
};
/** Pixels that an arrow moves the map, and metres from an obstacle to the next one added. */
const PAN_STEP = 30;
const OBSTACLE_STEP = 10;

const OWN_UNDO = "input:not([type=range], [data-edits-track])";

type Shortcut = (() => void) | undefined;

/** Listens on the window until the signal aborts. */
export function followKeyboard(model: EditorModel, map: MapView, commands: Commands, signal: AbortSignal): void {
  const { camera } = map;

  function step(by: number): void {
    const count = model.items(model.layer).length;
    const from = model.selection?.layer === model.layer ? model.selection.index : Math.min(0, -by);
    model.select({ layer: model.layer, index: wrap(from + by, count) });
    if (model.selected) camera.reveal(model.selected);
    map.focus();
  }

  function nudge(east: number, north: number, times: number): void {
    const { selected } = model;
    if (selected && !model.sketching) {
      model.changeSelected(rounded({ x: selected.x + east * times, z: selected.z + north * times }), "keys");
      camera.reveal(selected);
    } else camera.pan(-east * PAN_STEP * Math.sqrt(times), north * PAN_STEP * Math.sqrt(times));
  }

  function raise(metres: number): void {
    if (model.selection?.layer !== "points") return;
    model.changeSelected({ y: toCentimetre((model.selected?.y ?? 0) + metres) }, "keys");
  }

  function add(): void {
    const { selected, selection } = model;
    if (model.tool === "surface") model.paintSelected();
    else if (model.tool === "start") model.startNear(selected ?? camera.centre);
    else if (!selected || selection?.layer !== model.layer || model.sketching) model.add(camera.centre);
    else if (model.layer === "obstacles") model.add({ x: selected.x + OBSTACLE_STEP, z: selected.z });
    else {
      const items = model.items(model.layer);
      const [, next] = neighboursAt(model.file, items, selection.index + 1);
      // Past the end of a stage, the last stretch is carried on.
      const [other, share] = next ? [next, 0.5] : [items[selection.index - 1], -0.5];
      const spot = { x: lerp(selected.x, other.x, share), z: lerp(selected.z, other.z, share) };
      model.add((next && model.nearestOnRoad(spot)) ?? spot, selection.index + 1);
    }
  }

  function withControl(key: string, event: KeyboardEvent): Shortcut {
    if (key === "s") return commands.save;
    if (key === "o") return commands.open;
    // A field that does not change the track, such as the seed, has an undo of its own.
    if (event.target instanceof Element && event.target.matches(OWN_UNDO)) return undefined;
    if (key === "y" || (key === "z" && event.shiftKey)) return () => model.redo();
    return key === "z" ? () => model.undo() : undefined;
  }

  /** Keys that a focused button or the side panel would otherwise use. */
  function onMap(key: string, times: number): Shortcut {
    if (key in ARROWS) return () => nudge(...ARROWS[key], times);
    return { enter: add, pageup: () => raise(times), pagedown: () => raise(-times) }[key];
  }

  function anywhere(key: string, code: string): Shortcut {
    // By place, since AZERTY needs Shift for its digits.
    const tool = code.startsWith("Digit") ? TOOLS[Number(code.at(-1)) - 1] : undefined;
    if (tool && key !== "+") return () => model.setTool(tool.tool);
    return {
      n: () => step(1),
      p: () => step(-1),
      delete: () => model.removeSelected(),
      backspace: () => model.removeSelected(),
      escape: () => (model.selection && !model.sketching ? model.select(undefined) : model.setTool("select")),
      "+": () => map.zoom(1),
      "=": () => map.zoom(1),
      "-": () => map.zoom(-1),
      f: map.fit,
      t: commands.test,
    }[key];
  }

  function shortcutFor(event: KeyboardEvent): Shortcut {
    const key = event.key.toLowerCase();
    if (event.altKey) return undefined;
    if (event.ctrlKey || event.metaKey) return withControl(key, event);
    if (isTyping(event.target)) return key === "escape" ? map.focus : undefined;
    const isOnMap = event.target instanceof HTMLCanvasElement || event.target === document.body;
    return (isOnMap ? onMap(key, event.shiftKey ? 10 : 1) : undefined) ?? anywhere(key, event.code);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const action = shortcutFor(event);
    if (!action) return;
    event.preventDefault();
    action();
    map.aimAtMiddle();
  }

  window.addEventListener("keydown", onKeyDown, { signal });
  window.addEventListener("keyup", (event) => isTyping(event.target) || model.endGesture(), { signal });
}
