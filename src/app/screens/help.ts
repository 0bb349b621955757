import { BINDABLES, type Bindable, LABELS } from "../../input/bindings.ts";
import { TOUCH_BUTTONS, TOUCH_LABELS, touchFace } from "../../input/touch.ts";
import { el } from "../dom.ts";
import type { Input } from "../input/input.ts";
import { PLAYER_KEYS } from "../versus/keys.ts";
import { table } from "./result-tables.ts";
import { dialog, type Screen } from "./screens.ts";

const TOPICS = {
  "Going faster":
    "Brake where the line on the road is red, then turn. An amber bar at the edge of the picture is a car alongside. " +
    "Close behind another car you are in its slipstream, with less drag: " +
    "gain speed there, then pull out. The figure beside the lap time is how far ahead (−) or behind (+) your best lap you are.",
  "Beating a friend":
    "After a lap in a time trial, Challenge sends it as a link or a file. Your friend races its ghost.",
  "Seeing what the AI sees":
    "Every car feels its way with seven rays. Rays draws them, and Inspect says what a driver is doing and why, " +
    "and lets you change it.",
  "Your own files":
    "Drop a track on the page: JSON, CSV, GeoJSON, GPX, KML, OSM, VBO or NMEA. " +
    "A car file, a replay, a challenge or a bot's .js file opens the same way. " +
    "A bot is code, and runs with your rights.",
  "Other ways to steer":
    "A gamepad works once you press a button on it. Settings changes any key, and sets up a wheel and pedals.",
};

function twoPlayersText(input: Input): string {
  const [first, second] = PLAYER_KEYS.map((keys) => {
    const named = (...names: Bindable[]) => names.map((name) => input.keyName(keys[name][0])).join(" ");
    return (
      `drives with ${named("accelerate", "left", "brake", "right")} ` +
      `(handbrake ${named("handbrake")}, reset ${named("reset")}, look behind ${named("lookBehind")})`
    );
  });
  return `The first ${first}, and the second ${second}. Each may have a pad instead.`;
}

/** The controls as they are bound now, and the few things that a newcomer wouldn't guess. */
export function helpScreen(input: Input, onClose: () => void): Screen {
  const caps = (names: string[]) =>
    el("td", {}, ...names.map((name) => el("kbd", {}, name)), names.length === 0 && "–");
  const rows = BINDABLES.map((name) =>
    el("tr", {}, el("td", {}, LABELS[name]), caps(input.keysFor(name)), caps(input.buttonsFor(name))),
  );
  const heads = ["Control", "Keys", "Gamepad"].map((head) => el("th", { scope: "col", class: "caption" }, head));
  const topics = Object.entries({ ...TOPICS, "Two players": twoPlayersText(input) }).map(([title, text]) =>
    el("div", { class: "field" }, el("h3", {}, title), el("p", {}, text)),
  );
  const pads = TOUCH_BUTTONS.map((name) => el("li", {}, el("i", {}, touchFace(name)), TOUCH_LABELS[name]));
  const touch = el(
    "div",
    { class: "field touch-help" },
    el("h3", {}, "On a touch screen"),
    el("ul", { "data-testid": "touch-help" }, ...pads),
  );
  const body = el(
    "div",
    { class: "body", tabindex: 0, autofocus: true },
    el("div", { class: "stack" }, touch, table(heads, rows)),
    el("div", { class: "stack" }, ...topics),
  );
  return { name: "help", element: dialog("help", "How to play", onClose, body) };
}
