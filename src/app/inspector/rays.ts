import type { RayName, RayReading } from "../../car/types.ts";
import type { Frame } from "../../race/frame.ts";
import { RAY_COLOURS } from "../../view/ray-colours.ts";
import { button, el, setText, svg } from "../dom.ts";
import type { Session } from "../session/types.ts";
import type { Panel } from "./panel.ts";

const RAY_LABELS: Record<RayName, string> = {
  front: "Front",
  frontLeft: "Front left",
  frontRight: "Front right",
  diagonalLeft: "Diagonal left",
  diagonalRight: "Diagonal right",
  rearLeft: "Rear left",
  rearRight: "Rear right",
};
/** Where each ray leaves the little car in the sketch. */
const STARTS = [
  [0, -9],
  [-5, -8],
  [5, -8],
  [-5, -7],
  [5, -7],
  [-5, 7],
  [5, 7],
];
/** The sketch squeezes long distances, so that both a near wall and a far car show. */
const sketched = (metres: number): number => 19 * Math.log1p(metres / 2);

function whatItHit({ hit, car }: RayReading, frame: Frame): string {
  if (hit === "car") return frame.cars[car]?.name ?? "car";
  return hit === "ground" ? "road" : (hit ?? "clear");
}

/** Each ray's distance and what it hit, as a table and a sketch, with switches for the lines on the track. */
export function createRaysPanel(session: Session): Panel {
  const rows = Object.values(RAY_LABELS).map((label) => {
    const [hit, distance] = [el("td"), el("td")];
    return {
      hit,
      distance,
      row: el("tr", {}, el("th", { scope: "row" }, label), hit, distance),
      line: svg("line"),
      dot: svg("circle", { r: 2.2 }),
    };
  });
  const sketch = svg(
    "svg",
    { viewBox: "-38 -104 76 140", "aria-hidden": "true" },
    ...rows.flatMap(({ line, dot }) => [line, dot]),
    svg("rect", { x: -5, y: -9, width: 10, height: 18, rx: 3, fill: "#f3f6fc" }),
    svg("rect", { x: -3.5, y: -4, width: 7, height: 4, rx: 1, fill: "#0d1220" }),
  );
  const readings = el(
    "div",
    { class: "inspector-rays" },
    sketch,
    el("table", { "data-testid": "ray-table" }, ...rows.map(({ row }) => row)),
  );
  const none = el("p", { class: "muted" }, "A replay holds no rays.");
  const toggle = (name: "rays" | "waypoints", label: string): HTMLElement =>
    button(label, () => {
      session.view[name] = !session.view[name];
      update();
    });
  const [lines, spheres] = [toggle("rays", "Ray lines"), toggle("waypoints", "Waypoint spheres")];

  function showRay(ray: RayReading, index: number): void {
    const { hit, distance, line, dot } = rows[index];
    const colour = RAY_COLOURS[ray.hit ?? "clear"];
    setText(hit, whatItHit(ray, session.frame));
    setText(distance, ray.hit ? `${ray.distance.toFixed(1)} m` : `> ${Math.round(ray.length)} m`);
    hit.style.color = colour;
    const [x1, y1] = STARTS[index];
    const reach = sketched(ray.distance);
    const [x2, y2] = [x1 + reach * Math.sin(ray.angle), y1 - reach * Math.cos(ray.angle)];
    for (const [name, value] of Object.entries({ x1, y1, x2, y2, stroke: colour }))
      line.setAttribute(name, String(value));
    for (const [name, value] of Object.entries({ cx: x2, cy: y2, fill: ray.hit ? colour : "none" }))
      dot.setAttribute(name, String(value));
  }

  function update(): void {
    const { rays } = session.frame.cars[session.followed];
    readings.hidden = rays.length === 0;
    none.hidden = rays.length > 0;
    rays.forEach(showRay);
    lines.setAttribute("aria-pressed", String(session.view.rays));
    spheres.setAttribute("aria-pressed", String(session.view.waypoints));
  }

  return {
    element: el("section", { class: "stack" }, readings, none, el("div", { class: "row" }, lines, spheres)),
    update,
  };
}
