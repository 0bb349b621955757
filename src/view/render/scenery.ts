import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { hypot } from "../../math/scalar.ts";
import { distance, type Vec3, Vector } from "../../math/vector.ts";
import type { Lens } from "../cameras/lens.ts";
import { Pose } from "../pose.ts";
import type { QualitySettings } from "../quality.ts";
import { DISTANT_PROPS, PROPS, type PropName } from "../shapes/props.ts";
import type { Shape } from "../shapes/shape.ts";
import { cellKey } from "../world/noise.ts";
import type { Placement } from "../world/placer.ts";
import type { Materials } from "./materials.ts";
import { InstanceList, Instances } from "./meshes.ts";

/** Metres: the side of the squares by which scenery is culled. */
const PATCH = 56;
/** Metres that the camera may move before the patches near it are listed again. */
const RESORT = 30;
/** Small things shrink away at this share of the range, where they would be specks. */
const SHORT_RANGES: Partial<Record<PropName, number>> = {
  lump: 0.35,
  streetLamp: 0.55,
  parkGrove: 0.55,
  crowd: 0.4,
  logs: 0.4,
  tent: 0.6,
  camper: 0.6,
  pine: 0.62,
  broadleaf: 0.62,
};

interface Patch {
  readonly centre: Vector;
  readonly radius: number;
  readonly groups: readonly Group[];
}

/** The props of one kind in one patch. */
interface Group {
  readonly list: InstanceList;
  readonly near: Instances;
  readonly far: Instances;
  /** The share of the range within which they are drawn. */
  readonly reach: number;
}

function groupBy<Key, Item>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

function listOf(placements: readonly Placement[], reach: number): InstanceList {
  const list = new InstanceList(placements.length);
  const pose = new Pose();
  for (const { x, y, z, heading, scale, slope, tint, style } of placements) {
    pose.position.set(x, y, z);
    pose.forward.set(Math.sin(heading), 0, Math.cos(heading));
    pose.right.set(pose.forward.z, 0, -pose.forward.x);
    for (const axis of [pose.forward, pose.right]) axis.y = axis.x * slope[0] + axis.z * slope[1];
    list
      .add(pose, scale[0], scale[1], scale[2])
      .tint(tint, 1)
      .trim(Math.round(reach * 255) << 16, style);
  }
  return list;
}

/** Trees, buildings and stands: one draw call for each kind, holding only those in sight. */
export class Scenery {
  readonly meshes: Mesh[];
  private readonly kinds: Instances[];
  private readonly patches: Patch[];
  private nearby: Patch[] = [];
  private readonly listedAt = new Vector(Infinity, 0, 0);
  private listedRange = 0;

  constructor(placements: readonly Placement[], materials: Materials) {
    const drawn = new Map<PropName, Pick<Group, "near" | "far">>();
    const instancesOf = (name: PropName): Pick<Group, "near" | "far"> => {
      const create = (make: () => Shape): Instances =>
        new Instances(make().arrays(), name === "block" ? "facade" : "prop", materials);
      let both = drawn.get(name);
      if (!both) {
        const near = create(PROPS[name]);
        both = { near, far: DISTANT_PROPS[name] ? create(DISTANT_PROPS[name]) : near };
        drawn.set(name, both);
      }
      return both;
    };
    const squares = groupBy(placements, ({ x, z }) => cellKey(Math.floor(x / PATCH), Math.floor(z / PATCH)));
    this.patches = [...squares.values()].map((members) => {
      const spots = members.map(({ x, y, z }) => new Vector(x, y, z));
      const centre = spots.reduce((sum, spot) => sum.addScaled(spot, 1 / spots.length), new Vector());
      const radius = Math.max(...spots.map((spot, i) => distance(spot, centre) + members[i].radius));
      const groups = [...groupBy(members, ({ prop }) => prop)].map(([name, group]) => {
        const reach = SHORT_RANGES[name] ?? 1;
        return { list: listOf(group, reach), ...instancesOf(name), reach };
      });
      return { centre, radius, groups };
    });
    this.kinds = [...new Set([...drawn.values()].flatMap(({ near, far }) => [near, far]))];
    this.meshes = this.kinds.map(({ mesh }) => mesh);
  }

  /** Shows what a camera can see, nearest first. */
  showInSight(lens: Lens, { range, detail }: QualitySettings): void {
    const eye = lens.position;
    if (distance(eye, this.listedAt) > RESORT || range !== this.listedRange) {
      this.listedAt.copy(eye);
      this.listedRange = range;
      this.nearby = this.within(eye, range + RESORT).sort((a, b) => distance(a.centre, eye) - distance(b.centre, eye));
    }
    for (const { centre, radius, groups } of this.nearby) {
      if (!lens.sees(centre, radius, range * 0.86)) continue;
      const away = hypot(centre.x - eye.x, centre.z - eye.z) - PATCH / 2;
      for (const { list, near, far, reach } of groups) {
        if (away < reach * range) (away * lens.fov < 1.7 * detail ? near : far).append(list);
      }
    }
    for (const kind of this.kinds) kind.flush();
  }

  /** Shows everything near a point, to cast its shadows. */
  showAround(point: Readonly<Vec3>, range: number): void {
    for (const { groups } of this.within(point, range)) for (const { list, far } of groups) far.append(list);
    for (const kind of this.kinds) kind.flush();
  }

  hide(): void {
    for (const kind of this.kinds) kind.flush();
  }

  private within(point: Readonly<Vec3>, range: number): Patch[] {
    return this.patches.filter(
      ({ centre, radius }) => Math.hypot(centre.x - point.x, centre.z - point.z) < range + radius,
    );
  }
}
