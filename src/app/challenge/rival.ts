import { Rotation, Vector } from "../../math/vector.ts";
import { TICK } from "../../race/frame.ts";
import { GhostLap } from "../../race/replay/ghost.ts";
import { el, setText } from "../dom.ts";
import { lapTime } from "../format.ts";
import type { Session } from "../session/types.ts";
import type { LapTimer } from "../timing/lap-timer.ts";
import type { Challenge } from "./format.ts";
import type { RunGhosts } from "./run-again.ts";

export interface RivalParts {
  session: Session;
  timer: LapTimer;
  /** Where the time to beat is shown. */
  foot: HTMLElement;
}

/** A friend's ghost and time, for as long as the time trial that was started for them is the one that is run. */
export class Rival {
  private best = Infinity;
  private readonly sign = el("div", { class: "challenge-sign", "data-testid": "challenge-sign" });
  private readonly stops: (() => void)[];

  constructor(
    private readonly challenge: Challenge,
    /** Absent if the lap could not be run again. */
    private readonly ghosts: RunGhosts | undefined,
    { session, timer, foot }: RivalParts,
  ) {
    const { track, car, weather } = session.setup;
    const [flying, first] = [challenge.ghost, ghosts?.first ?? challenge.ghost].map((lap) => new GhostLap(lap));
    const pose = { position: new Vector(), rotation: new Rotation() };
    this.stops = [
      session.on("race", () => {
        const { setup } = session;
        const isSame = setup.track === track && setup.car === car && setup.weather === weather;
        if (!isSame || setup.mode !== "trial") this.dispose();
      }),
      // It comes after the player's own ghost has been placed, and takes its place.
      session.on("draw", ({ cars: [{ preset, model, standing }], time }, _, blend) => {
        const lap = standing.laps.length === 0 ? first : flying;
        const isRacing = !session.source && time > 0 && standing.status === "racing";
        const isShown = isRacing && lap.poseAt(standing.lapTime - (1 - blend) * TICK, pose.position, pose.rotation);
        session.view.ghost = isShown ? { preset, model, ...pose } : null;
      }),
      session.on("change", () => this.sign.toggleAttribute("hidden", session.source !== null)),
      timer.onOwnLap(({ time }) => {
        this.best = Math.min(this.best, time);
        setText(this.sign, this.verdict);
      }),
    ];
    setText(this.sign, this.verdict);
    foot.prepend(this.sign);
  }

  get isActive(): boolean {
    return this.stops.length > 0;
  }

  /** How the challenge stands, in a few words. */
  get verdict(): string {
    const { from, time } = this.challenge;
    const theirs = `${from ? `${from}'s` : "the"} ${this.ghosts ? "" : "unchecked "}${lapTime(time)}`;
    const gap = `${Math.abs(time - this.best).toFixed(3)} s`;
    if (this.best === Infinity) return `Beat ${theirs}`;
    return this.best < time ? `★ You beat ${theirs} by ${gap}` : `${gap} off ${theirs}`;
  }

  dispose(): void {
    for (const stop of this.stops.splice(0)) stop();
    this.sign.remove();
  }
}
