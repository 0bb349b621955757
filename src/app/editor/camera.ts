import { clamp } from "../../math/scalar.ts";
import type { Spot } from "./edits.ts";

/** CSS pixels from the map's top left corner. */
export type Pixel = { x: number; y: number };

/** Pixels for each metre: from a 100 km lap on a phone to a single kerb. */
const LEAST_SCALE = 0.005;
const MOST_SCALE = 40;
/** Pixels kept free round a fitted track, for the tools and the hint. */
const MARGIN = 56;
const BLANK_SHEET: Spot[] = [
  { x: -400, z: -250 },
  { x: 400, z: 250 },
];

/** The plan view: north is up. */
export class MapCamera {
  centre: Spot = { x: 0, z: 0 };
  scale = 1;
  width = 1;
  height = 1;
  /** False from when another track is opened until it has been brought into view. */
  isFitted = false;
  onChange: () => void = () => {};

  toPixel({ x, z }: Spot): Pixel {
    return {
      x: this.width / 2 + (x - this.centre.x) * this.scale,
      y: this.height / 2 - (z - this.centre.z) * this.scale,
    };
  }

  toSpot({ x, y }: Pixel): Spot {
    return {
      x: this.centre.x + (x - this.width / 2) / this.scale,
      z: this.centre.z - (y - this.height / 2) / this.scale,
    };
  }

  shows({ x, y }: Pixel, margin = 0): boolean {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  lookAt({ x, z }: Spot, scale = this.scale): void {
    this.centre = { x, z };
    this.scale = clamp(scale, LEAST_SCALE, MOST_SCALE);
    this.onChange();
  }

  /** Moves the map by some pixels. */
  pan(right: number, down: number): void {
    this.lookAt({ x: this.centre.x - right / this.scale, z: this.centre.z + down / this.scale });
  }

  /** Zooms, leaving what is under `about` where it is. */
  zoom(factor: number, about: Pixel = { x: this.width / 2, y: this.height / 2 }): void {
    const spot = this.toSpot(about);
    this.lookAt(this.centre, this.scale * factor);
    const moved = this.toPixel(spot);
    this.pan(about.x - moved.x, about.y - moved.y);
  }

  reveal(spot: Spot): void {
    if (!this.shows(this.toPixel(spot), -MARGIN / 2)) this.lookAt(spot);
  }

  fit(spots: readonly Spot[]): void {
    let [west, east, south, north] = [Infinity, -Infinity, Infinity, -Infinity];
    for (const { x, z } of spots.length < 3 ? [...spots, ...BLANK_SHEET] : spots) {
      [west, east, south, north] = [Math.min(west, x), Math.max(east, x), Math.min(south, z), Math.max(north, z)];
    }
    this.isFitted = true;
    const across = (this.width - MARGIN) / (east - west + 40);
    const down = Math.max(this.height / 2, this.height - 2 * MARGIN) / (north - south + 40);
    this.lookAt({ x: (west + east) / 2, z: (south + north) / 2 }, Math.min(across, down));
  }
}
