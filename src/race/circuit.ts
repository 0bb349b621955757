import { SURFACES } from "../car/layers.ts";
import type { Havok } from "../physics/havok.ts";
import { OwnWorld } from "../physics/own-world.ts";
import { buildColliders } from "../track/colliders.ts";
import type { Obstacle, Track, TrackColliders } from "../track/types.ts";

const built = new WeakMap<Track, TrackColliders>();

/** A track in a Havok world of its own. */
export class Circuit {
  readonly world: OwnWorld;
  /** A new list whenever one is added. */
  obstacles: readonly Obstacle[] = [];

  constructor(havok: Havok, track: Track) {
    const colliders = built.get(track) ?? buildColliders(track);
    built.set(track, colliders);
    this.world = new OwnWorld(havok);
    this.world.addFixed({ type: "mesh", ...colliders.road }, SURFACES.ground, { kind: "road", index: 0 });
    this.world.addFixed({ type: "mesh", ...colliders.verge }, SURFACES.ground, { kind: "verge", index: 0 });
    this.world.addFixed({ type: "mesh", ...colliders.walls }, SURFACES.barrier, { kind: "wall", index: 0 });
    for (const obstacle of track.obstacles) this.addObstacle(obstacle);
  }

  addObstacle(obstacle: Obstacle): void {
    const { x, y, z, size } = obstacle;
    const box = { type: "box", centre: { x, y: y + size[1] / 2, z }, size } as const;
    this.world.addFixed(box, SURFACES.barrier, { kind: "obstacle", index: this.obstacles.length });
    this.obstacles = [...this.obstacles, obstacle];
  }
}
