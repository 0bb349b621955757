// Plans a smooth line and the speed along it, then follows both, and goes round whatever is in the way.
const STEP = 5; // metres between the points of the plan
const MARGIN = 1.6; // metres kept from each edge
const TRUST = 0.86; // the share of the tyres' grip that the plan uses
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

function plan({ line, length }, car) {
  const count = Math.round(length / STEP);
  const points = Array.from({ length: count }, (_, n) => {
    const i = Math.floor((n * line.count) / count);
    const across = {
      rightX: line.dirZ[i],
      rightZ: -line.dirX[i],
      least: MARGIN - line.left[i],
      most: line.right[i] - MARGIN,
    };
    return { x: line.x[i], z: line.z[i], camber: line.camber[i], offset: 0, speed: 0, ...across };
  });
  const at = (n) => points[(n + 4 * count) % count];

  // Slide each point across the road onto the curve through its neighbours: far neighbours first, then near ones.
  for (const gap of [4, 2, 1]) {
    for (let n = 0; n < 200 * count; n++) {
      const [a, b, p, c, d] = [at(n - 2 * gap), at(n - gap), at(n), at(n + gap), at(n + 2 * gap)];
      const [x, z] = [(4 * (b.x + c.x) - a.x - d.x) / 6 - p.x, (4 * (b.z + c.z) - a.z - d.z) / 6 - p.z];
      const move = clamp(p.offset + x * p.rightX + z * p.rightZ, p.least, p.most) - p.offset;
      p.offset += move;
      p.x += move * p.rightX;
      p.z += move * p.rightZ;
    }
  }

  // Going backwards, twice round: as fast as each bend allows, and as leaves room to brake for the next.
  const apart = (p, q) => Math.hypot(p.x - q.x, p.z - q.z);
  for (let n = 2 * count; n >= 0; n--) {
    const [a, p, c] = [at(n - 2), at(n), at(n + 2)];
    const turn = (p.z - a.z) * (c.x - p.x) - (p.x - a.x) * (c.z - p.z);
    const radius = (apart(a, p) * apart(p, c) * apart(a, c)) / (2 * Math.abs(turn));
    const next = at(n + 1).speed || car.topSpeed;
    const { lateral, brake } = car.envelope[Math.max(3, Math.floor(next / 5))];
    const grip = TRUST * lateral + 9.8 * p.camber * Math.sign(turn);
    const spare = TRUST * brake * Math.sqrt(Math.max(0, 1 - ((next * next) / radius / grip) ** 2));
    p.speed = Math.min(
      car.topSpeed,
      Math.sqrt(grip * radius),
      Math.sqrt(next * next + 2 * spare * apart(p, at(n + 1))),
    );
  }
  return (distance, what) => {
    const n = (distance / length) * count;
    return at(Math.floor(n))[what] * (1 - (n % 1)) + at(Math.floor(n) + 1)[what] * (n % 1);
  };
}

export default function createDriver({ track: circuit, car }) {
  const planned = plan(circuit, car);
  let shift = 0; // metres right of the planned line

  return {
    drive({ speed, track, rivals, roadAhead, yawRate, dt }) {
      const reach = 5 + 0.3 * Math.abs(speed);
      const { left, right } = roadAhead(reach);
      const line = planned(track.distance + reach, "offset");
      let offset = line;
      let limit = planned(track.distance + 0.1 * Math.abs(speed), "speed") * (1 - 0.015 * Math.abs(shift));

      for (const { track: other, speed: theirs } of rivals) {
        const gap = ((other.distance - track.distance + 1.5 * circuit.length) % circuit.length) - circuit.length / 2;
        if (gap < -6 || gap > 10 + 2.5 * Math.max(0, speed - theirs)) continue;
        // Keep to the side we are on, unless that is closed and there is still time to cross.
        let side = Math.sign(track.offset - other.offset) || 1;
        if (gap > 6 && (side > 0 ? right - other.offset : left + other.offset) < 4) side = -side;
        if (side * (offset - other.offset) < 3) offset = other.offset + 3 * side;
        if (gap > 0 && Math.abs(track.offset - other.offset) < 2.3) limit = Math.min(limit, theirs + 0.6 * (gap - 7));
      }
      shift += clamp(offset - line - shift, -4 * dt, 4 * dt);

      const aim = roadAhead(reach, clamp(line + shift, MARGIN - left, right - MARGIN));
      const bend = (2 * aim.x) / (aim.x * aim.x + aim.z * aim.z);
      const angle = bend * (car.wheelbase + 0.002 * speed * speed) + 0.1 * (bend * speed - yawRate);
      return { steer: angle / car.steerLock, accel: Math.max(0, limit - speed), brake: (speed - limit) / 2 };
    },
  };
}
