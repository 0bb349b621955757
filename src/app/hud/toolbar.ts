import { type Act, type Action, LABELS } from "../../input/bindings.ts";
import { RAY_COLOURS, SPEED_COLOURS } from "../../view/ray-colours.ts";
import type { RaceView } from "../../view/types.ts";
import { el, setText } from "../dom.ts";
import { cameraLabel } from "../format.ts";
import { type IconName, iconButton } from "../icons.ts";
import type { Input } from "../input/input.ts";
import type { Session } from "../session/types.ts";
import type { Dock } from "../tools/dock.ts";
import { setAttribute, setShown, type Widget } from "./widget.ts";

export function createToolbar(view: RaceView, input: Input, dock: Dock, act: Act): Widget {
  function tool(action: Action, name: IconName, label: string, testId: string): HTMLButtonElement {
    const element = iconButton(name, el("span", {}, label), () => act(action), { "data-testid": testId });
    const describe = () => {
      const [key] = input.keysFor(action);
      element.title = LABELS[action] + (key ? ` (${key})` : "");
    };
    input.onChange(describe);
    describe();
    return element;
  }
  const rays = tool("rays", "rays", "Rays", "rays-toggle");
  const camera = tool("camera", "camera", "Camera", "camera");
  const inspector = tool("inspector", "inspect", "Inspect", "inspector-toggle");
  const help = tool("help", "help", "Help", "help-button");
  const menu = tool("menu", "menu", "Menu", "menu-button");
  return {
    element: el("nav", { class: "toolbar", "aria-label": "Race tools" }, rays, camera, inspector, help, menu),
    update() {
      setAttribute(rays, "aria-pressed", view.rays);
      setAttribute(inspector, "aria-pressed", dock.current === "inspector");
      setText(camera.lastElementChild as Element, cameraLabel(view.camera));
    },
  };
}

const LEGEND = {
  clear: "Clear: full length",
  ground: "Meets the road",
  wall: "Hits a wall or box",
  car: "Hits a car",
  aim: "To the aim point",
  path: "Chosen path",
} as const;

/** What the debug lines mean. A hit ends in a marker here as it does in the picture. */
export function createRayLegend(session: Session): Widget {
  const items = Object.entries(LEGEND).map(([kind, label]) =>
    el("li", {}, el("i", { class: kind, style: `color:${RAY_COLOURS[kind as keyof typeof LEGEND]}` }), label),
  );
  const path = items[items.length - 1];
  const speeds = `border-image:linear-gradient(to right,${SPEED_COLOURS.join()}) 1`;
  const line = el("li", {}, el("i", { style: speeds }), "Line: slow to fast");
  const element = el("ul", { class: "legend", "data-testid": "rays-legend", hidden: true }, ...items, line);
  return {
    element,
    update(_, car) {
      setShown(element, session.view.rays && car.rays.length > 0);
      setShown(line, car.insight?.line !== undefined);
      setShown(path, car.insight?.path !== undefined);
    },
  };
}
