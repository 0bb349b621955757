import { follow, surfacePoint, TrackPlace } from "../../src/track/coordinates.ts";
import { indexAt, valueAt } from "../../src/track/road-axis.ts";
import { PROPS } from "../../src/view/shapes/props.ts";

const CELL = 4;
/** Metres above the road that cars and the chase camera need. */
const HEADROOM = 4;
const key = (x, z) => Math.floor(x / CELL) * 100_003 + Math.floor(z / CELL);

export function walls(line, distance) {
  const at = (column) => valueAt(line, column, distance);
  return [-at(line.left) - at(line.runoffLeft), at(line.right) + at(line.runoffRight)];
}

/** Looks at the drawn triangles from points spread over the road and run-off, knowing nothing of how they were made. */
export class Survey {
  constructor(line) {
    this.line = line;
    this.probes = [];
    this.cells = new Map();
    for (let distance = 0.3; distance < line.length; distance += 1.7) {
      const [left, right] = walls(line, distance);
      const steps = Math.ceil((right - left) / 3);
      for (let step = 0; step <= steps; step++) {
        const offset = left + 0.15 + ((right - left - 0.3) * step) / steps;
        const probe = surfacePoint(line, distance, offset, { distance, offset });
        this.probes.push(probe);
        if (!this.cells.get(key(probe.x, probe.z))?.push(probe)) this.cells.set(key(probe.x, probe.z), [probe]);
      }
    }
  }

  /** Looks from one point, in place of the road's. */
  probeOnly(probe) {
    this.probes = [probe];
    this.cells = new Map([[key(probe.x, probe.z), this.probes]]);
  }

  /** Calls back with each probe under or over a triangle, and the triangle's height above it. */
  sound({ positions: p, indices }, found) {
    for (let i = 0; i < indices.length; i += 3) {
      const [a, b, c] = [indices[i] * 3, indices[i + 1] * 3, indices[i + 2] * 3];
      const area = (p[b] - p[a]) * (p[c + 2] - p[a + 2]) - (p[c] - p[a]) * (p[b + 2] - p[a + 2]);
      if (Math.abs(area) < 1e-4) continue;
      for (let x = Math.min(p[a], p[b], p[c]); x < Math.max(p[a], p[b], p[c]) + CELL; x += CELL) {
        for (
          let z = Math.min(p[a + 2], p[b + 2], p[c + 2]);
          z < Math.max(p[a + 2], p[b + 2], p[c + 2]) + CELL;
          z += CELL
        ) {
          for (const probe of this.cells.get(key(x, z)) ?? []) {
            const u = ((probe.x - p[a]) * (p[c + 2] - p[a + 2]) - (p[c] - p[a]) * (probe.z - p[a + 2])) / area;
            const v = ((p[b] - p[a]) * (probe.z - p[a + 2]) - (probe.x - p[a]) * (p[b + 2] - p[a + 2])) / area;
            if (u < -1e-6 || v < -1e-6 || u + v > 1 + 1e-6) continue;
            found(probe, p[a + 1] + u * (p[b + 1] - p[a + 1]) + v * (p[c + 1] - p[a + 1]) - probe.y);
          }
        }
      }
    }
  }

  /** Where shapes reach into the space over the road, by a face or a corner. */
  intrusions(shapes, headroom = HEADROOM) {
    const faults = [];
    const note = ({ distance, offset }, height) => {
      if (height > 0.005 && height < headroom)
        faults.push([distance, offset, height].map((n) => n.toFixed(2)).join(" "));
    };
    const place = new TrackPlace();
    for (const shape of shapes) {
      this.sound(shape, note);
      for (let i = 0; i < shape.positions.length; i += 3) {
        const point = { x: shape.positions[i], y: shape.positions[i + 1], z: shape.positions[i + 2] };
        const near = this.cells.get(key(point.x, point.z));
        for (const probe of near ? [near[0], near.at(-1)] : []) {
          place.index = indexAt(this.line, probe.distance);
          follow(this.line, point, place);
          const [left, right] = walls(this.line, place.distance);
          if (place.offset < left + 0.1 || place.offset > right - 0.1) continue;
          note(place, point.y - surfacePoint(this.line, place.distance, place.offset, {}).y);
        }
      }
    }
    return faults;
  }

  /** The probes with none of these shapes within `tolerance` metres above or below. */
  uncovered(shapes, tolerance) {
    const bare = new Set(this.probes);
    for (const shape of shapes)
      this.sound(shape, (probe, height) => Math.abs(height) <= tolerance && bare.delete(probe));
    return [...bare];
  }
}

const models = Object.fromEntries(Object.entries(PROPS).map(([name, make]) => [name, make().arrays()]));

/** A piece of scenery's triangles, where it stands. */
export function placed({ prop, x, y, z, heading, scale }) {
  const { positions: local, indices } = models[prop];
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  const positions = new Float64Array(local.length);
  for (let i = 0; i < local.length; i += 3) {
    positions[i] = x + local[i] * scale[0] * cos + local[i + 2] * scale[2] * sin;
    positions[i + 1] = y + local[i + 1] * scale[1];
    positions[i + 2] = z - local[i] * scale[0] * sin + local[i + 2] * scale[2] * cos;
  }
  return { positions, indices };
}
