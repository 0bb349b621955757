// Follows the centre line, and slows for bends and for cars in its way.
export default function createDriver({ car }) {
  const grip = 7; // m/s² that it trusts the tyres with. How high can you go?

  return {
    drive({ speed, rays, roadAhead }) {
      // Steer along the arc that reaches a point up the road. The faster, the farther.
      const aim = roadAhead(6 + 0.35 * Math.abs(speed));
      const bend = (2 * aim.x) / (aim.x * aim.x + aim.z * aim.z);
      const steer = (bend * (car.wheelbase + 0.002 * speed * speed)) / car.steerLock;

      // Go no faster than leaves room to brake for every bend ahead.
      let limit = car.topSpeed;
      for (let metres = 0; metres < 10 + (speed * speed) / (2 * grip); metres += 8) {
        const { curvature } = roadAhead(metres);
        limit = Math.min(limit, Math.sqrt(grip / Math.abs(curvature) + 2 * grip * metres));
      }

      // The first three rays look straight ahead.
      for (const { hit, distance, velocity } of rays.slice(0, 3)) {
        if (hit === "car") limit = Math.min(limit, Math.hypot(velocity.x, velocity.z) + (distance - 5) / 2);
      }

      return { steer, accel: Math.max(0, limit - speed), brake: (speed - limit) / 3 };
    },
  };
}
