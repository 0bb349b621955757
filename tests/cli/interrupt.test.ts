import { readdirSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { botSource, SLEEP } from "../support/bot-source.ts";
import { commandFolder } from "../support/command.ts";

const { whisker, start, shell, write, read, path } = commandFolder();
const ENDLESS = "race ring.json --laps 10000 --json";
const list = (folder) => readdirSync(path(folder)).sort();
const secondsOf = ({ stdout }) => JSON.parse(stdout).ticks / 120 - 3;
const until = (check) => vi.waitUntil(check, { timeout: 120_000 });

/** Starts a race in a process group of its own, over older files in a folder. */
function startRace(folder, flags, { onTestFinished }) {
  for (const name of ["r.whisker", "t.csv"]) write(`${folder}/${name}`, "old");
  const run = start(`${ENDLESS} ${flags} --record ${folder}/r.whisker --telemetry ${folder}/t.csv`, { detached: true });
  onTestFinished(() => run.child.kill("SIGKILL"));
  return run;
}

/** As a terminal does it: to the race's process too. */
const pressCtrlC = ({ child }) => process.kill(-child.pid, "SIGINT");

async function expectSaved(folder, run, signal) {
  const ended = await run.ended;
  expect(ended).toMatchObject({ status: signal, stderr: expect.stringContaining("Interrupted") });
  expect(list(folder)).toEqual(["r.whisker", "t.csv"]);
  const replayed = await whisker(`replay ${folder}/r.whisker --json --strict`);
  expect(replayed).toMatchObject({ status: 0, stdout: ended.stdout });
  const lastRow = read(`${folder}/t.csv`).split("\n").at(-2);
  expect(Math.abs(Number.parseFloat(lastRow) - secondsOf(ended))).toBeLessThan(0.051);
  return ended;
}

describe.skipIf(process.platform === "win32").concurrent("an interrupted race", () => {
  test.for(["SIGINT", "SIGTERM", "SIGHUP"])(
    "is saved on %s, and the old files last until then",
    async (name, context) => {
      const run = startRace(name, "--cars 2", context);
      await until(() => list(name).some((file) => file.startsWith("t.csv.") && shows(`${name}/${file}`, "\n4,1,")));
      expect([read(`${name}/r.whisker`), read(`${name}/t.csv`)]).toEqual(["old", "old"]);
      // npx passes a signal on, so it comes twice.
      run.child.kill(name);
      run.child.kill(name);
      expect(secondsOf(await expectSaved(name, run, name))).toBeGreaterThanOrEqual(4);
    },
  );

  test("keeps every tick of a bot's, and blames it for nothing", async (context) => {
    write("steady.js", botSource({ drive: 'if (senses.time === 8) console.log("now");' }));
    const run = startRace("steady", "--driver steady.js", context);
    await run.printed("now");
    pressCtrlC(run);
    const ended = await expectSaved("steady", run, "SIGINT");
    expect(secondsOf(ended)).toBeGreaterThan(8);
    expect(JSON.parse(ended.stdout).cars[0].error).toBeNull();
  });

  test.for([
    ["loops", "for (;;);"],
    ["blocks", 'execFileSync(process.execPath, ["-e", "setTimeout(() => {}, 3000)"], { stdio: "ignore" });'],
  ])("is saved to within 5 s of where a bot %s", async ([name, hang], context) => {
    const top = 'import { execFileSync } from "node:child_process";';
    write(`${name}.js`, botSource({ top, drive: `if (senses.time === 9) { console.log("now"); ${hang} }` }));
    const run = startRace(name, `--driver ${name}.js --driver classic`, context);
    await run.printed("now");
    run.child.kill("SIGTERM");
    expect(secondsOf(await expectSaved(name, run, "SIGTERM"))).toBeGreaterThanOrEqual(4);
  });

  test("loses nothing while it is being run again without a bot that hung", async (context) => {
    // Only its second run finds the mark, and that sticks at once.
    const top = 'import fs from "node:fs"; const again = fs.existsSync("mark"); fs.writeFileSync("mark", "");';
    const drive = `if (again) fs.writeFileSync("again-began", ""); if (again || senses.time === 13) { ${SLEEP} }`;
    write("again.js", botSource({ top, drive }));
    const run = startRace("again", "--driver again.js --driver classic", context);
    await until(() => list(".").includes("again-began"));
    pressCtrlC(run);
    expect(secondsOf(await expectSaved("again", run, "SIGINT"))).toBeGreaterThanOrEqual(12);
  });

  test("leaves the old files if it has not begun", async (context) => {
    write("late.js", botSource({ top: `console.log("now"); ${SLEEP}` }));
    const run = startRace("late", "--driver late.js", context);
    await run.printed("now");
    pressCtrlC(run);
    expect(await run.ended).toMatchObject({ status: "SIGINT", stdout: "", stderr: expect.stringContaining("no file") });
    expect(list("late").map((name) => read(`late/${name}`))).toEqual(["old", "old"]);
  });

  test("is saved though nobody reads its telemetry, and a later Ctrl-C ends the wait", async ({ onTestFinished }) => {
    await shell("mkfifo stalled");
    // What a bot prints would wait behind the telemetry.
    write("stalled.js", botSource({ top: 'import fs from "node:fs";', drive: 'fs.writeFileSync("driving", "");' }));
    const run = start(`${ENDLESS} --driver stalled.js --telemetry stalled --record stalled.whisker`);
    onTestFinished(() => run.child.kill("SIGKILL"));
    await until(() => list(".").includes("driving"));
    await until(() => run.child.kill("SIGINT") === false);
    expect((await run.ended).status).toBe("SIGINT");
    expect((await whisker("replay stalled.whisker")).stdout).toContain("Verified");
  });
});

/** Whether a file that may be gone holds some text. */
function shows(name, text) {
  try {
    return read(name).includes(text);
  } catch {
    return false;
  }
}
