// Laying surfaces on a stretch of road. A point's surface holds as far as the next point.
import { clamp } from "../../math/scalar.ts";
import { follow, locate, surfacePoint, type TrackPlace } from "../../track/coordinates.ts";
import { gap } from "../../track/geometry/knots.ts";
import { distancesOfPoints } from "../../track/paving.ts";
import { gapAhead, gapAlong, onRoad } from "../../track/road-axis.ts";
import type { RoadSurface } from "../../track/surfaces.ts";
import type { Track, TrackFile } from "../../track/types.ts";
import { insertItem, type Spot } from "./edits.ts";

/** Metres within which an end of a stroke takes a point that is there already. */
const SNAP = 6;

/** What a point needs in order to have a surface: nothing, if that is the track's. */
export function ownSurface(file: TrackFile, surface: RoadSurface): RoadSurface | undefined {
  return surface === (file.surface ?? "asphalt") ? undefined : surface;
}

/** One press of the brush. Each file that it gives is made from the one that it began on, so it leaves no crumbs. */
export class Stroke {
  private readonly place: TrackPlace;
  /** Metres along the line to each point. */
  private readonly distances: number[];
  /** Metres along the line, running on past a loop's ends: where the brush is, and the ends of where it has been. */
  private at: number;
  private from: number;
  private to: number;

  private constructor(
    private readonly file: TrackFile,
    private readonly track: Track,
    private readonly surface: RoadSurface,
    spot: Spot,
  ) {
    const { line } = track;
    const { x, z } = this.inWorld(spot);
    this.place = locate(line, { x, z });
    this.at = this.from = this.to = this.place.distance;
    this.distances = distancesOfPoints(line, file.points, track.origin);
  }

  /** Undefined if the spot is more than `reach` metres off the road. */
  static begin(file: TrackFile, track: Track, surface: RoadSurface, spot: Spot, reach: number): Stroke | undefined {
    const stroke = new Stroke(file, track, surface, spot);
    const { index, distance } = stroke.place;
    const halfWidth = Math.max(track.line.left[index], track.line.right[index]);
    return gap(spot, stroke.spotAt(distance)) <= halfWidth + reach ? stroke : undefined;
  }

  /** The file with the whole stretch under the brush painted, from one point to the next. */
  dab(): TrackFile {
    const under = this.distances.findLastIndex((distance) => distance <= onRoad(this.track.line, this.at));
    // A stage's grid has the surface of its first point.
    return this.painted(this.file, (index) => index === Math.max(0, under));
  }

  /** The file with all that the brush has passed over painted, and a point at each end of it. */
  dragTo(spot: Spot): TrackFile {
    const { line } = this.track;
    follow(line, this.inWorld(spot), this.place);
    this.at += gapAlong(line, this.at, this.place.distance);
    [this.from, this.to] = [Math.min(this.from, this.at), Math.max(this.to, this.at)];
    if (this.to - this.from > line.length - 2 * SNAP) return this.painted(this.file, () => true);

    let { file } = this;
    const distances = [...this.distances];
    const [from, to] = [this.from, this.to].map((end) => {
      const wanted = clamp(onRoad(line, end), line.start, line.finish);
      const near = distances.find((distance) => Math.abs(gapAlong(line, distance, wanted)) < SNAP);
      if (near !== undefined) return near;
      const index = distances.findLastIndex((distance) => distance < wanted) + 1;
      file = insertItem(file, { layer: "points", index }, this.spotAt(wanted));
      distances.splice(index, 0, wanted);
      return wanted;
    });
    if (from === to) return this.file;
    // The last point of a stage holds the surface of its run-out.
    const end = !line.closed && to > line.finish - SNAP ? line.length : to;
    return this.painted(file, (index) => gapAhead(line, from, distances[index]) < gapAhead(line, from, end));
  }

  private painted(file: TrackFile, isUnder: (index: number) => boolean): TrackFile {
    const surface = ownSurface(file, this.surface);
    if (file.points.every((point, i) => !isUnder(i) || point.surface === surface)) return this.file;
    return { ...file, points: file.points.map((point, i) => (isUnder(i) ? { ...point, surface } : point)) };
  }

  private inWorld({ x, z }: Spot): Spot & { y: number } {
    const { origin } = this.track;
    return { x: x - origin.x, y: 0, z: z - origin.z };
  }

  private spotAt(distance: number): Spot {
    const { line, origin } = this.track;
    const { x, z } = surfacePoint(line, distance, 0, { x: 0, y: 0, z: 0 });
    return { x: x + origin.x, z: z + origin.z };
  }
}
