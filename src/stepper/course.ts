import { MATERIALS } from "../car/layers.ts";
import type { OwnWorld } from "../physics/own-world.ts";
import { buildColliders } from "../track/colliders.ts";
import type { CentreLine, Obstacle, Track, TrackColliders } from "../track/types.ts";

const built = new WeakMap<Track, TrackColliders>();

/** A world that a track can be laid in. */
export type Site = Pick<OwnWorld, "addFixed" | "lowestThing">;

/** A track laid in a world: its road, barriers and obstacles. */
export class Course {
  readonly line: CentreLine;
  /** A new list whenever one is added. */
  obstacles: readonly Obstacle[] = [];
  private readonly world: Site;

  constructor(world: Site, track: Track) {
    const colliders = built.get(track) ?? buildColliders(track);
    built.set(track, colliders);
    this.world = world;
    this.line = track.line;
    world.addFixed({ type: "mesh", ...colliders.road }, MATERIALS.ground, { kind: "road", index: 0 });
    world.addFixed({ type: "mesh", ...colliders.verge }, MATERIALS.ground, { kind: "verge", index: 0 });
    world.addFixed({ type: "mesh", ...colliders.walls }, MATERIALS.barrier, { kind: "wall", index: 0 });
    for (const obstacle of track.obstacles) this.addObstacle(obstacle);
  }

  addObstacle(obstacle: Obstacle): void {
    const { x, y, z, size } = obstacle;
    const box = { type: "box", centre: { x, y: y + size[1] / 2, z }, size } as const;
    this.world.addFixed(box, MATERIALS.barrier, { kind: "obstacle", index: this.obstacles.length });
    this.world.lowestThing = Math.min(this.world.lowestThing, size[1]);
    this.obstacles = [...this.obstacles, obstacle];
  }
}
