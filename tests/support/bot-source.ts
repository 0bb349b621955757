/** A bot that laps a small track, with code of the test's on line 1 (`top`), 3 (`factory`) and 5 (`drive`, which begins on 4). */
export function botSource({ top = "", factory = "", drive = "", speed = 16 } = {}) {
  return `${top}
export default function createDriver(setup) {
  ${factory}
  return { extraRays: [{ angle: 0.5 }], drive(senses) {
    const answer = { steer: senses.roadAhead(10).angle, accel: senses.speed < ${speed} ? 1 : 0, brake: 0 }; ${drive}
    return answer;
  } };
}
`;
}

/** Code that never returns, and leaves the cores to the other tests. */
export const SLEEP = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);";
