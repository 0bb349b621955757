import type { Ground } from "../car/ground-probe.ts";
import type { Vec3 } from "../math/vector.ts";
import { follow, TrackPlace } from "../track/coordinates.ts";
import { SURFACE_LIST, type Surface } from "../track/surfaces.ts";
import { type Roadside, roadsideOf, surfaceAtPlace } from "../track/verges.ts";
import type { TrackPosition } from "./position.ts";

/** Samples either side of a car within which its wheels lie. */
const REACH = 3;

/** The surfaces under one car on a course, read from the track, so that they need no colliders of their own. */
export class CourseGround implements Ground {
  private readonly position: TrackPosition;
  private readonly roadside: Roadside;
  private readonly place = new TrackPlace();

  constructor(position: TrackPosition) {
    this.position = position;
    this.roadside = roadsideOf(position.line);
  }

  surfaceAt(_: number, point: Readonly<Vec3>, isOffRoad: boolean): Surface {
    const { line, place: car } = this.position;
    const { surface } = line;
    const here = surface[car.index];
    if (!isOffRoad && surface[car.index - REACH] === here && surface[car.index + REACH] === here)
      return SURFACE_LIST[here];
    this.place.index = car.index;
    follow(line, point, this.place);
    return surfaceAtPlace(line, this.roadside, this.place);
  }
}
