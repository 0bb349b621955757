import type { CarSpec } from "../../car/spec.ts";
import { svg } from "../dom.ts";
import "./car-sketch.css";

/** A side view, as shares of the length from the tail and of the body's height. */
const OUTLINE = [
  [0.02, 0],
  [0, 0.55],
  [0.14, 0.62],
  [0.27, 1],
  [0.56, 1],
  [0.72, 0.6],
  [0.97, 0.45],
  [1, 0],
];

/** A car from the side, to its own proportions, with its driven wheels marked. */
export function drawCar({ length, height, clearance, wheelbase, wheelRadius, frontDrive }: CarSpec): SVGSVGElement {
  const points = OUTLINE.map(([along, up]) => `${(along - 0.5) * length},${-clearance - up * (height - clearance)}`);
  const wheel = (side: number, isDriven: boolean) =>
    svg("circle", { cx: (side * wheelbase) / 2, cy: -wheelRadius, r: wheelRadius, class: isDriven ? "driven" : "" });
  const viewBox = [-0.6 * length, -1.15 * height, 1.2 * length, 1.3 * height].join(" ");
  return svg(
    "svg",
    { class: "car-sketch", viewBox },
    svg("polygon", { points: points.join(" ") }),
    wheel(-1, frontDrive < 1),
    wheel(1, frontDrive > 0),
  );
}
