import { COUNTDOWN, type Frame } from "../../race/frame.ts";
import { FINISH, type Paint, WHITE } from "./paint.ts";
import { rectangle, ring, Shape } from "./shape.ts";

const LIGHT = { off: 0x3a2226, red: 0xff2a1c, green: 0x2cf060 };
/** Seconds for which the lights stay green. */
const GREEN_FOR = 4;

/** A unit cube in warning stripes. */
export function obstacleShape(): Shape {
  const shape = new Shape().face(0xff7a1a, rectangle(1, 1, [0, 1, 0]));
  for (let band = 0; band < 5; band++) {
    shape.band(
      band % 2 ? 0xf6f5f0 : 0xff7a1a,
      rectangle(1, 1, [0, band / 5, 0]),
      rectangle(1, 1, [0, (band + 1) / 5, 0]),
    );
  }
  // A plinth fills the gap under a box on a slope.
  return shape.band(0x3a3d45, rectangle(1, 1, [0, -0.4, 0]), rectangle(1, 1, [0, 0, 0]));
}

export function lampShape(): Shape {
  const disc = ring(12, 0.37, [0, 0, 0]).map(([x, , z]) => [x, z, -0.04]);
  return new Shape().face(FINISH.lamp + WHITE, disc);
}

/** Seconds since the green light of the last car to have been called to the line. */
export function sinceGreen({ time, cars }: Frame): number {
  let green = 0;
  for (const { standing } of cars)
    if (standing.startTime <= time + COUNTDOWN) green = Math.max(green, standing.startTime);
  return time - green;
}

/** The colour of one of `count` start lights, some seconds after the green. */
export function startLightPaint(light: number, count: number, time: number): Paint {
  if (time >= 0) return time < GREEN_FOR ? LIGHT.green : LIGHT.off;
  return time >= COUNTDOWN * ((light + 0.5) / (count + 0.5) - 1) ? LIGHT.red : LIGHT.off;
}
