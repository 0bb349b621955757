import type { Track } from "../../track/types.ts";
import { svg } from "../dom.ts";
import "./track-map.css";

/** Points in the outline: smooth at any size that a map is shown. */
const POINTS = 400;
/** The longer side of the road's bounds is 100 units, and this many are left clear round it. */
const MARGIN = 7;

export interface TrackMap {
  readonly element: SVGSVGElement;
  /** The SVG transform that puts a marker at a point of the world. */
  at(point: { readonly x: number; readonly z: number }): string;
}

/** A plan of the track with north up, and an arrow at the start line. */
export function trackMap({ line, name }: Track): TrackMap {
  const stride = Math.ceil(line.count / POINTS);
  const xs = line.x.filter((_, i) => i % stride === 0);
  const zs = line.z.filter((_, i) => i % stride === 0);
  const [west, east, south, north] = [Math.min(...xs), Math.max(...xs), Math.min(...zs), Math.max(...zs)];
  const scale = 100 / Math.max(east - west, north - south);
  const place = (x: number, z: number) => `${((x - west) * scale).toFixed(1)} ${((north - z) * scale).toFixed(1)}`;
  const at: TrackMap["at"] = ({ x, z }) => `translate(${place(x, z)})`;

  const d = `M${Array.from(xs, (x, i) => place(x, zs[i])).join("L")}Z`;
  const heading = (Math.atan2(-line.dirZ[0], line.dirX[0]) * 180) / Math.PI;
  const size = [east - west, north - south].map((metres) => metres * scale + 2 * MARGIN).join(" ");
  const element = svg(
    "svg",
    { class: "track-map", viewBox: `${-MARGIN} ${-MARGIN} ${size}`, role: "img", "aria-label": `Map of ${name}` },
    svg("path", { class: "edge", d }),
    svg("path", { class: "road", d }),
    svg("path", {
      class: "start",
      d: "M-4-5 6 0-4 5z",
      transform: `${at({ x: line.x[0], z: line.z[0] })} rotate(${heading})`,
    }),
  );
  return { element, at };
}
