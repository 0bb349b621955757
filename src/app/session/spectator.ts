import { Director } from "../../view/director.ts";
import type { Session } from "./types.ts";

/** Decides which car is followed, and moves the player in and out of it. */
export class Spectator {
  /** Whether the director picks the car. Any other choice of car turns it off. */
  directed = false;
  private director = new Director();
  private picked = 0;

  constructor(private readonly session: Session) {
    session.on("race", () => {
      this.director = new Director();
      this.direct(session.setup.mode === "spectate");
    });
    session.on("draw", (frame) => {
      if (session.followed !== this.picked || this.driving) this.directed = false;
      if (!this.directed) return;
      this.picked = this.director.pick(frame);
      session.followed = this.picked;
    });
  }

  get driving(): boolean {
    return this.session.player !== null && !this.session.source;
  }

  /** Two players keep their cars, and the cameras stay on them. */
  private get isSplit(): boolean {
    return this.session.setup.mode === "versus" && !this.session.source;
  }

  /** A finished car cruises on and can be driven; a retired one is gone. */
  get canTakeOver(): boolean {
    const { source, frame, followed } = this.session;
    return !source && !this.isSplit && frame.cars[followed].onTrack;
  }

  direct(directed: boolean): void {
    this.directed = directed;
    this.picked = this.session.followed;
  }

  follow(car: number): void {
    if (this.driving || this.isSplit) return;
    this.directed = false;
    this.session.followed = car;
  }

  /** Follows the next car down the order, or up it for -1. */
  cycle(step: 1 | -1): void {
    const { frame, followed } = this.session;
    const present = frame.order.filter((car) => car === followed || frame.cars[car].onTrack);
    this.follow(present[(present.indexOf(followed) + step + present.length) % present.length]);
  }

  takeOverOrHandBack(): void {
    const { session } = this;
    if (session.source) return;
    if (session.player !== null) session.command({ type: "handBack", car: session.player });
    else if (this.canTakeOver) session.command({ type: "takeOver", car: session.followed });
  }
}
