// Knows nothing of the track. It feels for open space with a fan of rays, and heads there.
const DEGREES = [-70, -45, -28, -16, -8, -3, 0, 3, 8, 16, 28, 45, 70];

export default function createDriver() {
  return {
    extraRays: DEGREES.map((degrees) => ({ angle: (degrees * Math.PI) / 180, length: 120 })),

    drive({ speed, extraRays }) {
      let pull = 0;
      let total = 0;
      let push = 0;
      for (const { angle, distance } of extraRays) {
        // Long rays pull the nose their way, and whatever is close pushes it off.
        pull += angle * distance * distance;
        total += distance * distance;
        push += Math.sin(angle) / (distance + 1);
      }
      const steer = ((2 * pull) / total - 3 * push) / (1 + speed * speed * 0.004);

      const room = Math.max(...extraRays.slice(5, 8).map((ray) => ray.distance));
      const limit = Math.sqrt(9 * room);
      return { steer, accel: Math.max(0, limit - speed), brake: (speed - limit) / 4 };
    },
  };
}
