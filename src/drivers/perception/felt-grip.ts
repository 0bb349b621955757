import type { Senses } from "../driver.ts";

/** Seconds over which a driver comes to trust the road again. */
const FORGETTING = 20;

/** How much less grip a driver has lately felt than it expected. Off a track, nothing else tells of a slippery patch. */
export class FeltGrip {
  /** A factor on the grip that it expects, 1 at most. */
  share = 1;

  update({ track, grip, dt }: Senses, expected: number): void {
    this.share = track ? 1 : Math.min(1, grip / expected, this.share * (1 + dt / FORGETTING) + dt / FORGETTING / 10);
  }
}
