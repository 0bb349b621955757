import { GRAVITY } from "../../math/units.ts";
import { el, setText, svg } from "../dom.ts";
import type { Session } from "../session/types.ts";
import type { History } from "./history.ts";
import type { Panel } from "./panel.ts";

const SPAN = 20;
/** The diagram's units for 1 g, and its reach in g. */
const UNIT = 20;
const REACH = 2.4;

/** The g-g diagram: the followed car's sideways against its forward acceleration, with a trail of the last seconds. */
export function createGripDiagram(session: Session, history: History): Panel {
  const trail = svg("path", { class: "trail" });
  const now = svg("circle", { class: "now", r: 3 });
  const label = (text: string, x: number, y: number): SVGElement =>
    svg("text", { x, y }, document.createTextNode(text));
  const edge = UNIT * REACH;
  const diagram = svg(
    "svg",
    { viewBox: `${-edge} ${-edge} ${2 * edge} ${2 * edge}`, role: "img", "aria-label": "g-g diagram" },
    svg("path", { class: "guide", d: `M${-2 * UNIT} 0H${2 * UNIT}M0 ${-2 * UNIT}V${2 * UNIT}` }),
    ...[1, 2].flatMap((g) => [
      svg("circle", { class: "guide", r: g * UNIT }),
      label(`${g} g`, 0.72 * g * UNIT + 6, -0.72 * g * UNIT - 1),
    ]),
    label("speeding up", 0, 6 - edge),
    label("braking", 0, edge - 1),
    trail,
    now,
  );
  const [sideways, forward] = [el("strong"), el("strong")];
  const place = (acceleration: number): string =>
    (Math.max(-REACH, Math.min(REACH, acceleration / GRAVITY)) * UNIT).toFixed(1);
  const inWords = (acceleration: number, positive: string, negative: string): string =>
    `${Math.abs(acceleration / GRAVITY).toFixed(2)} g ${acceleration < 0 ? negative : positive}`;

  return {
    element: el(
      "section",
      { class: "inspector-grip" },
      diagram,
      el(
        "div",
        { class: "stack" },
        el("h3", {}, "g-g diagram"),
        el("p", {}, sideways, el("br"), forward),
        el("p", { class: "muted" }, "A quick driver keeps the dot at the edge of the cloud."),
      ),
    ),
    update() {
      const { x, z } = session.frame.cars[session.followed].acceleration;
      const ahead = history.column(session.followed, "forwardAccel", SPAN);
      const across = history.column(session.followed, "lateralAccel", SPAN);
      trail.setAttribute(
        "d",
        across.map((value, row) => `M${place(value ?? 0)} ${place(-(ahead[row] ?? 0))}h0`).join(""),
      );
      now.setAttribute("cx", place(x));
      now.setAttribute("cy", place(-z));
      setText(sideways, inWords(x, "right", "left"));
      setText(forward, inWords(z, "forward", "braking"));
    },
  };
}
