// Laying surfaces on a stretch of road. A point's surface holds as far as the next point.
import { follow, locate, surfacePoint, TrackPlace } from "../../track/coordinates.ts";
import { gap } from "../../track/geometry/knots.ts";
import { gapAhead, gapAlong, indexAt, onRoad } from "../../track/road-axis.ts";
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
  /** Metres from the start line to each point. */
  private readonly distances: number[] = [];
  /** Metres from the start line, running on past it either way: where the brush is, and the ends of where it has been. */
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
    const place = new TrackPlace();
    for (const [i, point] of file.points.entries()) {
      const last = this.distances[i - 1] ?? 0;
      // Each is looked for a chord on from the last, which keeps it to its own stretch where the road passes itself.
      const guess = i === 0 ? 0 : last + gap(file.points[i - 1], point);
      place.index = indexAt(line, guess);
      follow(line, this.inWorld(point), place);
      this.distances.push(i === 0 ? 0 : Math.max(last, guess + gapAlong(line, guess, place.distance)));
    }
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
    return this.painted(this.file, (index) => index === under);
  }

  /** The file with all that the brush has passed over painted, and a point at each end of it. */
  dragTo(spot: Spot): TrackFile {
    const { line, length } = this.track;
    follow(line, this.inWorld(spot), this.place);
    this.at += gapAlong(line, this.at, this.place.distance);
    [this.from, this.to] = [Math.min(this.from, this.at), Math.max(this.to, this.at)];
    if (this.to - this.from > length - 2 * SNAP) return this.painted(this.file, () => true);

    let { file } = this;
    const distances = [...this.distances];
    const [from, to] = [this.from, this.to].map((end) => {
      const wanted = onRoad(line, end);
      const near = distances.find((distance) => Math.abs(gapAlong(line, distance, wanted)) < SNAP);
      if (near !== undefined) return near;
      const index = distances.findLastIndex((distance) => distance < wanted) + 1;
      file = insertItem(file, { layer: "points", index }, this.spotAt(wanted));
      distances.splice(index, 0, wanted);
      return wanted;
    });
    if (from === to) return this.file;
    return this.painted(file, (index) => gapAhead(line, from, distances[index]) < gapAhead(line, from, to));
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
