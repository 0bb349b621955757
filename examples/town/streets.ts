// The street plan: a grid of two-way streets, and ways through it.
import type { ClassicWaypoint } from "whisker-racing";

/** Metres between junctions, and from the middle of a street to that of a lane, to the kerb, the houses and a stop line. */
export const [BLOCK, LANE, KERB, FRONT, STOP_LINE] = [72, 2.2, 6.5, 10.5, 12] as const;
/** Streets each way. */
export const STREETS = 4;

/** A junction's place, with the way in which a car comes to it. */
export interface Approach {
  readonly x: number;
  readonly z: number;
  readonly dx: number;
  readonly dz: number;
}

let seed = 7;
/** The same town on every visit. */
export const random = (): number => {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
};
export const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)] as Item;

const WAYS = [0, 1, 2, 3].map((quarter) => ({
  dx: Math.round(Math.sin((quarter * Math.PI) / 2)),
  dz: Math.round(Math.cos((quarter * Math.PI) / 2)),
}));
const isInTown = (x: number, z: number): boolean => Math.min(x, z) >= 0 && Math.max(x, z) < STREETS * BLOCK;

export const approaches: Approach[] = Array.from({ length: STREETS * STREETS }, (_, n) =>
  WAYS.map((way) => ({ x: BLOCK * (n % STREETS), z: BLOCK * Math.floor(n / STREETS), ...way })),
)
  .flat()
  .filter(({ x, z, dx, dz }) => isInTown(x - BLOCK * dx, z - BLOCK * dz));

/** A place so many metres before a junction, and to the right of the street's middle. */
export const before = ({ x, z, dx, dz }: Approach, metres: number, right: number = LANE) => ({
  x: x - metres * dx + right * dz,
  y: 0,
  z: z - metres * dz - right * dx,
});

/** The approach that a car is on, going by its place and its nose. */
export function approachOf({ x, z }: { x: number; z: number }, nose: { x: number; z: number }): Approach {
  const [dx, dz] = Math.abs(nose.x) > Math.abs(nose.z) ? [Math.sign(nose.x), 0] : [0, Math.sign(nose.z)];
  const next = (at: number, way: number) =>
    BLOCK * Math.max(0, Math.min(STREETS - 1, Math.round(at / BLOCK + way / 2)));
  return { x: next(x, dx), z: next(z, dz), dx, dz };
}

/** Waypoints from an approach through a few junctions, turning at random. Each is where two lanes meet. */
export function wander(from: Approach, junctions = 8): ClassicWaypoint[] {
  const lane = { left: 1.8, right: 1.8 };
  const waypoints = [{ ...before(from, BLOCK), radius: 6, ...lane }];
  for (let here = from; waypoints.length <= junctions; ) {
    const { x, z, dx, dz } = here;
    const next = pick(
      approaches.filter(
        (to) => to.x - BLOCK * to.dx === x && to.z - BLOCK * to.dz === z && to.dx * dx + to.dz * dz >= 0,
      ),
    );
    const turn = next.dx * dz - next.dz * dx;
    waypoints.push({ ...before(here, turn * LANE), radius: turn === 0 ? 12 : 6, ...lane });
    here = next;
  }
  return waypoints;
}
