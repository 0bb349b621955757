import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FixtureQueue } from "../../src/cli/league/fixture-queue.ts";
import { RULES_VERSION } from "../../src/race/rules.ts";
import { botSource } from "../support/bot-source.ts";
import { commandFolder } from "../support/command.ts";

const { whisker, write } = commandFolder();
// It is faster in any race but the first that its module or globals see, and leaves a timer that would hang a later one.
write(
  "=sly.js",
  botSource({
    top: "let races = 0;",
    factory: 'globalThis.races = (globalThis.races ?? 0) + ++races; console.log("hello");',
    drive: "if (senses.time === 1 && senses.index === 0) setTimeout(() => { for (;;); }, 50);",
    speed: "9 + 2 * globalThis.races + Math.random()",
  }),
);
write("quitter.js", botSource({ drive: 'if (senses.index === 0) throw new Error("stage fright");', speed: 9 }));
const LEAGUE = "league --track ring.json --driver classic =sly.js --driver quitter.js --laps 1";

test("results depend on neither --jobs nor the shards, and print as JSON, a table or CSV", async () => {
  const [one, two, ...shards] = await Promise.all(
    ["--json --jobs 1", "--json --jobs 2", "--shard 1/2 --jobs 1", "--shard 2/2"].map((flags) =>
      whisker(`${LEAGUE} ${flags}`),
    ),
  );
  expect(one.status, one.stderr).toBe(0);
  expect(two.stdout).toBe(one.stdout);
  expect(one.stderr.match(/^.*hello$/gm)).toEqual(["[race 1] hello", "[race 2] hello", "[race 3] hello"]);
  const { races, standings } = JSON.parse(one.stdout);
  expect(races.map(({ cars }) => cars.find(({ grid }) => grid === 1).driver)).toEqual([
    "classic",
    "=sly.js",
    "quitter.js",
  ]);
  expect(standings[2]).toMatchObject({ driver: "quitter.js", rank: 3, races: 3, failures: 1 });

  write("1.json", shards[0].stdout);
  // As PowerShell's > saves it.
  write("2.json", Buffer.from(`\ufeff${shards[1].stdout}`, "utf16le"));
  const [json, table, csv] = await Promise.all(
    [" --json", "", " --csv"].map((flag) => whisker(`league --merge 2.json 1.json${flag}`)),
  );
  expect(json.stdout).toBe(one.stdout);
  expect(table.stdout).toMatch(/^ +1 +classic +\d/m);
  expect(table.stdout).toContain(
    "quitter.js first failed in race 3 (ring.json, seed 3): quitter.js:5: Error: stage fright",
  );
  expect(csv.stdout).toMatch(
    /^rank,driver,points,races,wins,pace,contacts,resets,failures\n1,classic,.*\n2,"'=sly.js",/,
  );
});

test("a race that fails is named, and loses no other", async () => {
  // The first race deletes a file that the second needs.
  write("needed.js", "");
  const top = 'import "./needed.js"; import { rmSync } from "node:fs"; rmSync("needed.js");';
  write("careless.js", botSource({ top }));
  const run = await whisker("league --track ring.json --driver careless.js --seeds 2 --laps 1 --jobs 1 --json");
  const { races, standings } = JSON.parse(run.stdout);
  expect(races.map(({ error }) => error)).toEqual([null, expect.stringContaining("needed.js")]);
  expect(standings).toMatchObject([{ races: 1, points: 1, failures: 0 }]);
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining("Race 2 (ring.json, seed 2)") });
});

test("with a time limit, the unfinished score for each car that they are ahead of", async () => {
  write("creeper.js", botSource({ speed: 0.2 }));
  const league = "league --track ring.json --driver creeper.js racer --time-limit 8";
  const [whole, ...shards] = await Promise.all(
    ["--json", "--shard 1/2", "--shard 2/2"].map((flags) => whisker(`${league} ${flags}`)),
  );
  expect(JSON.parse(whole.stdout)).toMatchObject({
    league: { rules: RULES_VERSION, timeLimit: 8 },
    standings: [
      { driver: "racer", points: 2, wins: 2, failures: 0 },
      { driver: "creeper.js", points: 0, wins: 0, failures: 0 },
    ],
  });
  for (const [i, { stdout }] of shards.entries()) write(`timed-${i}.json`, stdout);
  const merge = "league --merge timed-0.json timed-1.json";
  expect(await whisker(`${merge} --json`)).toEqual({ status: 0, stdout: whole.stdout, stderr: "" });
  const table = (await whisker(merge)).stdout;
  expect(table).toContain("2 races of 3 laps or 8 s");
  expect(table).not.toContain("failed");
});

test("shards of earlier rules merge with each other as they did, and not with today's", async () => {
  const old = (name) => readFileSync(`tests/fixtures/rules-1/${name}.json`, "utf8");
  for (const name of ["shard-1", "shard-2"]) write(`${name}.json`, old(name));
  expect(await whisker("league --merge shard-2.json shard-1.json --json")).toEqual({
    status: 0,
    stdout: old("league"),
    stderr: expect.stringContaining("under earlier rules"),
  });
  write("new.json", (await whisker("league --track oval --driver classic racer:easy --laps 1 --shard 2/2")).stdout);
  expect(await whisker("league --merge shard-1.json new.json")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`new.json was raced under rules ${RULES_VERSION}, and shard-1.json under rules 1`),
  });
});

write("broken.js", "export default (");
test.concurrent.for([
  ["league --track ring.json", "needs drivers"],
  ["league --track ring.json --driver classic broken.js", "broken.js:1: SyntaxError"],
  ["league --driver classic --shard 3/2", "--shard needs I/N"],
  ["league --merge ring.json --time-limit 2", "cannot be used with"],
  ["league --merge ring.json --laps 2", "cannot be used with"],
])("whisker %s exits with 2 and says why", async ([line, reason]) => {
  expect(await whisker(line)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(reason) });
});

test("two takers keep to their own tracks, then share what is left, and take each race once", () => {
  const queue = new FixtureQueue([0, 0, 0, 0, 2, 2, 2].map((track, number) => ({ track, number })));
  const [one, two] = [queue.take(), queue.take()];
  const taken = [one, two, two, two, two, one, two, one].map((taker) => taker.next().value?.number);
  expect(taken).toEqual([0, 4, 5, 6, 1, 2, 3, undefined]);
});

test("a league runs on a stage, which is driven once", async () => {
  write("strip.csv", "x,y\n0,0\n0,150\n");
  const { status, stdout, stderr } = await whisker("league --track strip.csv --driver classic racer --seeds 1 --json");
  expect(status, stderr).toBe(0);
  expect(stderr).toContain("it is a stage");
  expect(JSON.parse(stdout).league.laps).toBe(1);
  expect(stdout.match(/"finished": ?true/g)).toHaveLength(2);
});
