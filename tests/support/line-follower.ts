import { surfacePoint } from "../../src/track/coordinates.ts";
import { valueAt } from "../../src/track/road-axis.ts";

/** A plain driver for tests of the race itself: it holds one offset, at up to `speed`, and sees no traffic. */
export function lineFollower({ speed = 40, offset = 0, grip = 7 } = {}) {
  return ({ track: { line }, car }) => ({
    drive({ position, right, track, speed: now }) {
      const reach = 6 + Math.abs(now) * 0.35;
      const aim = surfacePoint(line, track.distance + reach, offset, { x: 0, y: 0, z: 0 });
      const aside = (aim.x - position.x) * right.x + (aim.z - position.z) * right.z;
      let limit = speed;
      for (let ahead = 0; ahead < 300; ahead += 4) {
        const bend = Math.abs(valueAt(line, line.curvature, track.distance + ahead));
        limit = Math.min(limit, Math.sqrt(grip / bend + 2 * grip * ahead));
      }
      const steer = (2 * aside * (car.wheelbase + 0.002 * now * now)) / (reach * reach) / car.steerLock;
      return { steer, accel: Math.max(0, limit - now), brake: (now - limit) * 0.3 };
    },
  });
}
