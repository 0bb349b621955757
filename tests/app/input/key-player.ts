import { DEFAULT_BINDINGS } from "../../../src/input/bindings.ts";
import { HumanDriver } from "../../../src/input/human-driver.ts";
import { Keys } from "../../../src/input/keyboard.ts";
import { rampEffort } from "../../../src/input/steering.ts";
import { DEGREE } from "../../../src/math/units.ts";
import { dot } from "../../../src/math/vector.ts";
import { surfacePoint } from "../../../src/track/coordinates.ts";
import { valueAt } from "../../../src/track/road-axis.ts";

const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
/** 150 ms from seeing to pressing. */
const DELAY_TICKS = 9;
/** Fingers change no faster than 15 times a second. */
const DECISION_TICKS = 4;

/** The page's keyboard driver, with `choose(senses)` naming the keys to hold 150 ms later. */
export function delayedKeys(choose) {
  const keys = new Keys();
  const driver = new HumanDriver((input) => keys.addTo(input, DEFAULT_BINDINGS));
  const queue = Array.from({ length: DELAY_TICKS }, () => []);
  let ticks = 0;
  return {
    drive(senses) {
      queue.push(ticks++ % DECISION_TICKS === 0 ? choose(senses) : queue.at(-1));
      const held = queue.shift();
      for (const code of ARROWS) held.includes(code) ? keys.press(code) : keys.lift(code);
      return driver.drive(senses);
    },
  };
}

/** A player who follows the middle of the road on the arrow keys, using a share of the car's grip. A `guide` gives another line and the pedals. */
export function keyPlayer({ track: { line, file }, car }, share = 0.7, guide = undefined) {
  const grip = car.surfaceGrip[file.surface ?? "asphalt"];
  const envelope = car.envelope.map(({ lateral, brake }) => ({ lateral: lateral * grip, brake: brake * grip }));
  const row = (speed) => envelope[Math.min(envelope.length - 1, Math.max(3, Math.floor(speed / 5)))];
  // What the player feels of how much steering their presses have wound on.
  let effort = 0;

  function steer(senses) {
    const { position, velocity, speed, yawRate, forward, track, dt } = senses;
    const distance = guide?.distance(senses) ?? track.distance;
    const lead = DELAY_TICKS * dt + 0.1;
    const heading =
      (speed > 3 ? Math.atan2(velocity.x, velocity.z) : Math.atan2(forward.x, forward.z)) + yawRate * lead;
    const aim = surfacePoint(guide?.line ?? line, distance + 6 + speed * (lead + 0.55), 0, { x: 0, y: 0, z: 0 });
    const midway = heading - (yawRate * lead) / 2;
    const x = aim.x - position.x - Math.sin(midway) * speed * lead;
    const z = aim.z - position.z - Math.cos(midway) * speed * lead;
    const curvature = (2 * Math.sin(Math.atan2(x, z) - heading)) / Math.hypot(x, z);
    const wanted = curvature / Math.min(car.steerLock / car.wheelbase, row(speed).lateral / speed ** 2);
    const after = (direction) => rampEffort(effort, direction, speed, DECISION_TICKS * dt);
    const [direction] = [0, -1, 1].sort((a, b) => Math.abs(after(a) - wanted) - Math.abs(after(b) - wanted));
    effort = after(direction);
    return ["ArrowLeft", undefined, "ArrowRight"][direction + 1];
  }

  function pedal({ speed, track }) {
    let safe = Infinity;
    for (let ahead = 0; ahead < 400; ahead += 4) {
      const curvature = Math.abs(valueAt(line, line.curvature, track.distance + speed * 0.25 + ahead));
      const corner = Math.sqrt((share * row(Math.sqrt(10 / curvature)).lateral) / curvature);
      safe = Math.min(safe, Math.sqrt(corner ** 2 + 2 * 0.7 * row(0).brake * ahead));
    }
    if (speed > safe + 1) return "ArrowDown";
    return speed < safe ? "ArrowUp" : undefined;
  }

  return delayedKeys((senses) => [steer(senses), (guide?.pedal ?? pedal)(senses)]);
}

/** Degrees by which the nose points right of where the car is going. */
export function slideOf({ velocity, right, speed }) {
  return -Math.atan2(dot(velocity, right), speed) / DEGREE;
}

/** A player who drifts to the right, lifts and countersteers if the slide grows, and after some seconds lets go. */
export function keyDrifter(seconds) {
  let began: number | undefined;
  return delayedKeys((senses) => {
    began ??= senses.time;
    if (senses.time > began + seconds) return [];
    const slide = slideOf(senses);
    return [slide < 50 && "ArrowUp", slide < 40 ? "ArrowRight" : slide > 55 && "ArrowLeft"];
  });
}
