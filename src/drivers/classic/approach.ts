/** A place in a line of cars, whose gap is kept from outside. */
export interface Queue {
  /** The index of the car ahead, or -1. */
  readonly leader: number;
  readonly isWaiting: boolean;
}

/** What the rules of one tick share. */
export class Approach {
  /** Radians from the nose to the aim, right positive. */
  bearing = 0;
  /** m/s² with which stopping distances are reckoned. */
  braking = 0;
  /** Metres added to the centre ray's reach. */
  extraReach = 0;
  /** Whether it has sat behind a car for long enough to try a pass. */
  isHeldUp = false;
  heldUpFor = 0;

  wantsToMove = true;
  queue: Queue | undefined = undefined;
}
