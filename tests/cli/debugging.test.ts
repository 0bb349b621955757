import { existsSync, readFileSync } from "node:fs";
import { DOMParser } from "@xmldom/xmldom";
import Papa from "papaparse";
import { beforeAll, expect, test } from "vitest";
import { commandFolder } from "../support/command.ts";

const { whisker, write, read, path } = commandFolder();
const NAME = "<b>&co.js";
// It drives into the barrier, is put back on a tick that has a row, and drives on.
write(
  NAME,
  `export default () => {
    const telemetry = { yaw: 0, heading: 0, front: 0, extra: 0, tiny: 0.0000123, "=a,b": true, word: "no" };
    return { telemetry, extraRays: [{ angle: 0.5 }], drive({ time, speed, yawRate, track, rays, extraRays, roadAhead }) {
      Object.assign(telemetry, { yaw: yawRate, heading: track.headingError, front: rays[0].distance, extra: extraRays[0].distance, late: 1 });
      const tick = Math.round(time * 60);
      return { steer: tick < 300 ? 0.15 : roadAhead(10).angle, accel: speed < 12 ? 1 : 0, brake: 0, reset: tick === 302 };
    } };
  };`,
);
const table = (name) => Papa.parse(read(name).trim(), { header: true, transform: Number });
const svg = (name) =>
  new DOMParser({ onError: (_, message) => expect.fail(message) }).parseFromString(read(name), "image/svg+xml");
const marksIn = (node, kind) => [...node.getElementsByTagName("path")].filter((e) => e.getAttribute("class") === kind);

let raced;
beforeAll(async () => {
  const files = "--telemetry race.csv --plot race.svg --record race.whisker";
  raced = await whisker(`race ring.json --driver ${NAME} --driver classic --time-limit 9 --json ${files}`);
});
const botResult = () => JSON.parse(raced.stdout).cars.find(({ grid }) => grid === 1);

test("telemetry keeps its first columns, and adds what the bot sensed and its own values", () => {
  const { data, meta } = table("race.csv");
  expect(meta.fields.join(" ")).toBe(
    "time car lap x y z speed steer accel brake handbrake gear distance offset position lateralAccel forwardAccel tow " +
      "yawRate headingError wallContacts carContacts resets " +
      "rayFront rayFrontLeft rayFrontRight rayDiagonalLeft rayDiagonalRight rayRearLeft rayRearRight extraRay0 " +
      "bot.yaw bot.heading bot.front bot.extra bot.tiny bot.=a,b bot.word",
  );
  const rows = data.filter(({ car }) => car === 1);
  // The bot's values are of the senses one tick earlier.
  const turning = rows.find(({ time }) => time === 1.5);
  expect(turning.yawRate).toBeGreaterThan(0.1);
  expect(turning.yawRate).toBeCloseTo(turning["bot.yaw"], 1);
  expect(turning.headingError).toBeCloseTo(turning["bot.heading"], 1);
  expect(Math.abs(turning.rayFront - turning["bot.front"])).toBeLessThan(1);
  expect(Math.abs(turning.extraRay0 - turning["bot.extra"])).toBeLessThan(1);
  const { wallContacts, carContacts, resets } = botResult();
  expect([wallContacts > 0, resets]).toEqual([true, 1]);
  expect(rows[0]).toMatchObject({ wallContacts: 0, resets: 0 });
  expect(rows.at(-1)).toMatchObject({ wallContacts, carContacts, resets });
  expect(rows.at(-1)).toMatchObject({ "bot.tiny": 0.0000123, "bot.=a,b": 1, "bot.word": Number.NaN });
  expect(data.at(-1)).toMatchObject({ car: 2, extraRay0: Number.NaN, "bot.yaw": Number.NaN });
  expect(raced.stderr.match(/leaves out "late"/g)).toHaveLength(1);
});

test("a plot marks each contact and reset on the map and on both charts, and names stay text", () => {
  const [bot, rival] = [1, 2].map((car) => svg("race.svg").getElementById(`car-${car}`));
  expect(bot.getElementsByTagName("text")[0].textContent).toBe(`Car 1, ${NAME}`);
  expect(marksIn(bot, "wall")).toHaveLength(3 * botResult().wallContacts);
  expect(marksIn(bot, "reset")).toHaveLength(3);
  expect([...marksIn(rival, "wall"), ...marksIn(rival, "reset")]).toEqual([]);
  expect(read("race.svg")).not.toMatch(/NaN|Infinity/);
});

test.concurrent("a replay gives the race's plot, and its telemetry as far as the rays", async () => {
  const { status } = await whisker("replay race.whisker --telemetry replay.csv --plot replay.svg");
  expect([status, read("replay.svg")]).toEqual([0, read("race.svg")]);
  const upToRays = (name) => read(name).replace(/^((?:[^,\n]*,){23}).*$/gm, "$1");
  expect(upToRays("replay.csv")).toBe(upToRays("race.csv"));
  expect(table("replay.csv").data[30].rayFront).toBe(table("race.csv").data[30].rayFront);
});

test.concurrent("a recording of earlier rules gives what its poses hold, and nothing if it is refused", async () => {
  write("old.whisker", readFileSync("tests/fixtures/rules-1/partial.whisker"));
  const line = "replay old.whisker --telemetry old.csv --plot old.svg";
  expect((await whisker(`${line} --strict`)).status).toBe(2);
  expect(["old.csv", "old.svg"].map(path).filter(existsSync)).toEqual([]);
  expect((await whisker(line)).status).toBe(0);
  const last = table("old.csv").data.findLast(({ car }) => car === 1);
  expect([last.speed > 5, last.yawRate, last.rayFront]).toEqual([true, Number.NaN, Number.NaN]);
  expect(svg("old.svg").getElementById("car-1").getElementsByTagName("path").length).toBeGreaterThan(3);
});

test.concurrent.for([
  ["replay race.whisker --plot race.whisker", "this command reads that file"],
  ["race ring.json --plot same --telemetry same", "another output goes to that file"],
])("whisker %s exits with 2 and says why", async ([line, reason]) => {
  expect(await whisker(line)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(reason) });
});
