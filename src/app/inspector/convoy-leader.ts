import { tuningOf } from "../../race/settings.ts";
import { button, el, setText } from "../dom.ts";
import type { Session } from "../session/types.ts";
import type { Panel } from "./panel.ts";
import type { Tuner } from "./tuner.ts";

const LEADER = 0;
/** m/s. Well under the top speed, so that the followers have power in hand to close a gap. */
const CRUISE = 25;
/** A dab takes this many m/s off the leader's speed, for this many ticks. */
const DAB = { drop: 3, ticks: 60 };

/** Buttons that hand the convoy's leader to its driver and disturb it, so that the line can be watched, hands off. */
export function createLeaderTools(session: Session, tuner: Tuner): Panel {
  /** The tick at which a dab or a stop ends. */
  let heldUntil: number | undefined;
  const isStopped = (): boolean => tuningOf(tuner.settings, "driver", LEADER).speedLimit === 0;

  function setLimit(speed: number): void {
    tuner.set("driver", "speedLimit", speed, LEADER);
    // On this very tick, or fast forward would stretch a dab.
    tuner.send();
  }

  function limit(speed: number, until?: number): void {
    heldUntil = until;
    setLimit(speed);
    if (session.player !== LEADER) return;
    session.command({ type: "handBack", car: LEADER });
    // The whole line is in sight from its tail.
    session.followed = session.race.frame.cars.length - 1;
  }

  function watchOrDrive(): void {
    if (session.player === LEADER) {
      limit(CRUISE);
    } else {
      session.command({ type: "takeOver", car: LEADER });
      session.followed = LEADER;
    }
  }

  function dab(): void {
    const { cars, tick } = session.race.frame;
    limit(Math.max(0, Math.round(cars[LEADER].speed - DAB.drop)), tick + DAB.ticks);
  }

  function release(): void {
    if (heldUntil !== undefined) setLimit(CRUISE);
    heldUntil = undefined;
  }

  const listeners = [
    session.on("tick", ({ tick }) => {
      if (heldUntil !== undefined && tick >= heldUntil) release();
    }),
    // A restart keeps the settings, but a disturbance ends with its race.
    session.on("race", () => {
      if (heldUntil !== undefined) heldUntil = 0;
    }),
  ];

  const watch = button("", watchOrDrive);
  const stop = button("Stop", () => (isStopped() ? limit(CRUISE) : limit(0, Infinity)), {
    title: "Brake the leader hard, and hold it",
  });
  const element = el(
    "div",
    { class: "row", role: "group", "aria-label": "The leader" },
    watch,
    button("Dab brakes", dab, { title: "Slow the leader a little, for a second" }),
    stop,
    button("Restart", () => tuner.restart(), { title: "With these settings" }),
  );
  return {
    element,
    update() {
      setText(watch, session.player === LEADER ? "Watch" : "Drive");
      stop.setAttribute("aria-pressed", String(isStopped()));
    },
    dispose() {
      for (const stopListening of listeners) stopListening();
      release();
    },
  };
}
