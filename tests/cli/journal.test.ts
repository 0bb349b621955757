/** @module-tag long */
import { existsSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { botSource } from "../support/bot-source.ts";
import { commandFolder } from "../support/command.ts";
import { RING } from "../support/session.ts";

/** In the third race of its process, with HOLD set, it dawdles: never for long enough to be retired. */
const BOT = botSource({
  top: 'import { SPEED } from "./speed.js"; const nap = new Int32Array(new SharedArrayBuffer(4));',
  factory: 'console.log("racing"); process.races = (process.races ?? 0) + 1;',
  drive: "if (process.env.HOLD && process.races === 3) Atomics.wait(nap, 0, 0, 300);",
  speed: "SPEED",
});
const LEAGUE = "league --track ring.json --driver bot.js classic --seeds 4 --time-limit 4 --jobs 1";

function leagueFolder() {
  const folder = commandFolder();
  folder.write("bot.js", BOT);
  folder.write("speed.js", "export const SPEED = 9;");
  return folder;
}

const { whisker, start, shell, write, read, path } = leagueFolder();
const racesRun = ({ stderr }) => [...stderr.matchAll(/\[race (\d)\] racing/g)].map(([, number]) => Number(number));

let whole;
let journal;
beforeAll(async () => {
  whole = await whisker(`${LEAGUE} --json --journal whole.jsonl`);
  journal = read("whole.jsonl");
});

async function stopInRace3(flags, signal) {
  const run = start(`${LEAGUE} ${flags}`, { env: { ...process.env, HOLD: "1" }, detached: true });
  await run.printed("[race 3]");
  process.kill(-run.child.pid, signal);
  return run.ended;
}

describe.skipIf(process.platform === "win32").concurrent("a league that is stopped", () => {
  test("prints the races that have ended, and they can't pass for the whole", async () => {
    const { status, stdout, stderr } = await stopInRace3("--json", "SIGINT");
    expect([status, stderr]).toEqual(["SIGINT", expect.stringContaining("Interrupted after 2 of 4 races")]);
    expect(JSON.parse(stdout)).toMatchObject({
      interrupted: true,
      races: JSON.parse(whole.stdout).races.slice(0, 2),
      standings: [{ races: 2 }, { races: 2 }],
    });
    write("part.json", stdout);
    expect((await whisker("league --merge part.json")).stderr).toContain("a shard that was interrupted");
  });

  test.for(["SIGTERM", "SIGKILL"])("by %s goes on from its journal to the same output", async (signal) => {
    const stopped = await stopInRace3(`--journal ${signal}`, signal);
    expect(stopped.stdout).toMatch(signal === "SIGKILL" ? /^$/ : /^2 races .*interrupted\n\nRank/);
    const resumed = await whisker(`${LEAGUE} --json --journal ${signal}`);
    expect([resumed.status, resumed.stdout, racesRun(resumed)]).toEqual([0, whole.stdout, [3, 4]]);
    expect(read(signal)).toBe(journal);
  });

  test("from writing its journal says so and finishes, and the journal still serves", async () => {
    const full = await shell(`ulimit -f 2; whisker ${LEAGUE} --json --journal full`);
    expect(full).toEqual({ status: 1, stdout: whole.stdout, stderr: expect.stringContaining("Cannot write full") });
    expect(read("full")).toBe(journal.slice(0, 2048));
    expect((await whisker(`${LEAGUE} --json --journal full`)).stdout).toBe(whole.stdout);
    expect(read("full")).toBe(journal);
  });
});

test.concurrent("a journal changes no output, and a finished one needs no race", async () => {
  const again = await whisker(`${LEAGUE} --json --journal whole.jsonl --jobs 2`);
  expect([again.stdout, racesRun(again)]).toEqual([(await whisker(`${LEAGUE} --json`)).stdout, []]);
});

test.concurrent.for([
  ["heading", () => 40, [1, 2, 3, 4]],
  ["line-end", () => journal.lastIndexOf("\n{"), [4]],
])("a journal torn at its %s is mended", async ([name, length, missing]) => {
  write(name, journal.slice(0, length()));
  const resumed = await whisker(`${LEAGUE} --json --journal ${name}`);
  expect([resumed.stdout, racesRun(resumed), read(name)]).toEqual([whole.stdout, missing, journal]);
});

describe.concurrent.for([
  ["bot.js", `${BOT}// faster`, "", "drivers or their code (bot.js changed)"],
  ["speed.js", "export const SPEED = 10;", "", "drivers or their code (bot.js changed)"],
  ["ring.json", JSON.stringify({ ...RING, width: 13.5 }), "", "tracks (ring.json changed)"],
  ["unused", "", " --laps 2 --shard 1/2", "--laps (3, against 2), --shard (1/1, against 1/2)"],
])("after a change to %s", ([name, content, flags, difference]) => {
  const other = leagueFolder();
  test(`the journal is refused, for its ${difference}`, async () => {
    const torn = journal.slice(0, -30);
    other.write("j", torn);
    other.write(name, content);
    const run = await other.whisker(`${LEAGUE} --journal j${flags}`);
    expect(run).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(difference) });
    expect(other.read("j")).toBe(torn);
  });
});

test.concurrent.for([
  ["ring.json", "this command reads that file"],
  ["speed.js", "is not a league's journal"],
  ["none/j", "its folder does not exist"],
  ["/dev/stdout", "a plain file of its own"],
])("%s is no place for a journal", async ([name, reason]) => {
  const run = await whisker(`${LEAGUE} --journal ${name}`);
  expect(run).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(reason) });
});

test.concurrent("a league that is refused leaves no journal to stand in the way of the mended one", async () => {
  write("broken.js", "export default (");
  expect((await whisker("league --track ring.json --driver broken.js --journal early")).status).toBe(2);
  expect(existsSync(path("early"))).toBe(false);
});

test.concurrent("a journal that something else writes to is left to it", async () => {
  write("meddler.js", botSource({ top: 'import fs from "node:fs"; fs.writeFileSync("shared", "theirs");' }));
  const run = await whisker("league --track ring.json --driver meddler.js --time-limit 1 --journal shared");
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining("another program has changed it") });
  expect([run.stdout, read("shared")]).toEqual([expect.stringMatching(/^1 race/), "theirs"]);
});
