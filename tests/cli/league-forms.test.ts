/** @module-tag long */
import { expect, test } from "vitest";
import { classify } from "../../src/bots/league/classification.ts";
import { commandFolder } from "../support/command.ts";

const { whisker, write } = commandFolder();
write("weak.json", JSON.stringify({ version: 1, cars: { 1: { car: { power: 20_000, grip: 0.9 } } } }));
write("same.json", JSON.stringify({ cars: { 1: { car: { grip: 0.9, power: 20_000 } } }, version: 1 }, null, 2));
write("other.json", JSON.stringify({ version: 1, car: { power: 20_000 } }));
const LEAGUE = "league --track ring.json --jobs 1 --driver classic classic";
const orderOf = ({ cars }) => cars.map(({ position, driver }) => `${position} ${driver}`);

test.concurrent("a driver keeps its own settings wherever it starts", async () => {
  const { races } = JSON.parse((await whisker(`${LEAGUE} --time-limit 3 --settings weak.json --json`)).stdout);
  const weak = races.map(({ cars }) => cars.find(({ driver }) => driver === "classic"));
  const strong = races.map(({ cars }) => cars.find(({ driver }) => driver !== "classic"));
  expect(weak.map(({ grid }) => grid)).toEqual([1, 2]);
  for (const i of [0, 1]) expect(weak[i].topSpeed).toBeLessThan(strong[i].topSpeed - 2);
});

test.concurrent("a time trial gives each driver's lone race, and its parts fit only the same league", async () => {
  const trial = `${LEAGUE} classic --laps 1 --time-limit 5 --seeds 2 --time-trial --contact-penalty 2 --settings`;
  const whole = await whisker(`${trial} weak.json --json --journal j.jsonl`);
  const { races, standings } = JSON.parse(whole.stdout);
  const alone = JSON.parse((await whisker("race ring.json --cars 1 --laps 1 --time-limit 5 --json")).stdout);
  expect(races[0].hash.split(" ").slice(1)).toEqual([alone.hash, alone.hash]);
  expect(orderOf(races[0])).toEqual(["1 classic #2", "1 classic #3", "3 classic"]);
  expect(standings.map(({ rank, points }) => [rank, points]).join(" ")).toBe("1,2 1,2 3,0");

  write("1.json", (await whisker(`${trial} weak.json --shard 1/2`)).stdout);
  const second = (await whisker(`${trial} same.json --shard 2/2`)).stdout;
  write("2.json", second);
  expect((await whisker("league --merge 1.json 2.json --json")).stdout).toBe(whole.stdout);
  write("2.json", second.replace('"contactPenalty": 2', '"contactPenalty": 3'));
  expect((await whisker("league --merge 1.json 2.json")).stderr).toContain("--contact-penalty (2, against 3)");
  const refused = await whisker(`${trial.replace(" --time-trial", "")} other.json --journal j.jsonl`);
  expect(refused.stderr).toContain("--settings (the file changed), --time-trial (given, against none)");
});

write("broken.js", "export default (");
test.concurrent.for([
  ["league --track ring.json --driver classic broken.js --time-trial --time-limit 1", "broken.js:1: SyntaxError"],
  ["league --merge 1.json --contact-penalty 5", "cannot be used with"],
])("whisker %s exits with 2 and says why", async ([line, reason]) => {
  expect(await whisker(line)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(reason) });
});

test("a penalty costs a finisher time, and the unfinished the distance of that time", () => {
  const rows = [
    { name: "rough", time: 50, contacts: 2, metres: 1000 },
    { name: "clean", time: 53, contacts: 0, metres: 1000 },
    { name: "far", time: null, contacts: 3, metres: 900 },
    { name: "near", time: null, contacts: 0, metres: 820 },
  ];
  const cars = rows.map(({ time, contacts }, i) => {
    return { grid: i + 1, time, finished: time !== null, wallContacts: contacts - 1, carContacts: 1 };
  });
  const outing = { grid: [0, 1, 2, 3], result: { ticks: 63 * 120, cars }, progress: rows.map(({ metres }) => metres) };
  const order = (contactPenalty) => orderOf({ cars: classify({ drivers: rows, contactPenalty }, [outing]) }).join();
  expect(order(undefined)).toBe("1 rough,2 clean,3 far,4 near");
  expect(order(1.6)).toBe("1 clean,2 rough,3 far,4 near");
  expect(order(2)).toBe("1 clean,2 rough,3 near,4 far");
});
