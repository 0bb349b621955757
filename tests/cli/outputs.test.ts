/** @module-tag long */
import * as fs from "node:fs";
import { describe, expect, test } from "vitest";
import { botSource } from "../support/bot-source.ts";
import { commandFolder } from "../support/command.ts";

const { whisker, start, shell, write, read, path } = commandFolder();
const RACE = "race ring.json --cars 2 --laps 1";
const isRoot = process.getuid?.() === 0;
const list = (folder) => fs.readdirSync(path(folder)).sort();

test.concurrent.for([
  ["none/r.whisker", "its folder does not exist"],
  [".", "it names a folder"],
  ["new/", "it names a folder"],
  ["ring.json/r.whisker", "not a directory"],
])("a recording refused at %s costs no other file", async ([record, reason], { task }) => {
  write(`${task.id}/t.csv`, "old");
  const run = await whisker(`${RACE} --telemetry ${task.id}/t.csv --record ${record}`);
  expect(run).toEqual({ status: 2, stdout: "", stderr: `Error: Cannot write ${record}: ${reason}.\n` });
  expect([list(task.id), read(`${task.id}/t.csv`)]).toEqual([["t.csv"], "old"]);
});

test.concurrent("a bot that logs with standard error closed still gives its result", async () => {
  write("talker.js", botSource({ drive: "console.log(senses.time);" }));
  for (const line of ["race ring.json", "league --track ring.json"]) {
    const { child, ended } = start(`${line} --driver talker.js --laps 1 --json`);
    child.stderr.destroy();
    expect(await ended).toMatchObject({ status: 0, stdout: expect.stringContaining('"finished": true') });
  }
});

describe.skipIf(process.platform === "win32").concurrent("on POSIX", () => {
  /** Files may grow to this many kilobytes, as on a disk that is nearly full. */
  const withRoom = (kilobytes, line) => shell(`ulimit -f ${kilobytes}; whisker ${line}`);

  test.for([
    `${RACE} --record`,
    `${RACE} --telemetry`,
    `${RACE} --driver plain.js --telemetry`,
    "import grand-prix -o",
    "generate -o",
  ])("a write that fails in %s leaves the old file, and nothing else", async (line, { task }) => {
    write(`${task.id}/old`, "old");
    write(`${task.id}.js`, botSource());
    const { status, stderr } = await withRoom(1, `${line.replace("plain", task.id)} ${task.id}/old`);
    expect([status, stderr]).toEqual([1, expect.stringContaining(`Cannot write ${task.id}/old: file too large.`)]);
    expect([list(task.id), read(`${task.id}/old`)]).toEqual([["old"], "old"]);
  });

  test.skipIf(!fs.existsSync("/dev/full"))("a full disk is named, and costs only what was bound for it", async () => {
    const lost = await shell(`whisker ${RACE} --json --record full.whisker > /dev/full`);
    expect(lost).toMatchObject({ status: 1, stderr: expect.stringContaining("standard output: no space left") });
    const run = await whisker(`${RACE} --json --record /dev/full --telemetry full.csv`);
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining("/dev/full: no space left") });
    expect((await whisker("replay full.whisker --json")).stdout).toBe(run.stdout);
    expect(read("full.csv")).toMatch(/^time,car,lap/);
  });

  test("standard output that is cut off part way is an error", async () => {
    expect(await withRoom(1, "generate > cut.json")).toMatchObject({
      status: 1,
      stderr: "Error: Cannot write standard output: file too large.\n",
    });
  });

  test("links stay links, even to a file that isn't there yet, and a file keeps its mode and owner", async () => {
    write("links/real/t.csv", "old");
    fs.chmodSync(path("links/real/t.csv"), 0o640);
    if (isRoot) fs.chownSync(path("links/real/t.csv"), 1234, 4321);
    const { mode, uid, gid } = fs.statSync(path("links/real/t.csv"));
    const links = { t: "real/t.csv", r: "again", again: "real/r.whisker", twin: "real/r.whisker", loop: "loop" };
    for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, path(`links/${name}`));

    expect((await whisker(`${RACE} --telemetry links/twin --record links/r`)).stderr).toContain("another output");
    expect((await whisker("generate -o links/loop")).stderr).toContain("too many symbolic links");
    expect((await whisker(`${RACE} --telemetry links/t --record links/r`)).status).toBe(0);
    for (const [name, target] of Object.entries(links)) expect(fs.readlinkSync(path(`links/${name}`))).toBe(target);
    expect(list("links/real")).toEqual(["r.whisker", "t.csv"]);
    expect(read("links/real/t.csv")).toMatch(/^time,/);
    expect(fs.statSync(path("links/real/t.csv"))).toMatchObject({ mode, uid, gid });
    expect(fs.statSync(path("links/real/r.whisker")).mode).toBe(fs.statSync(path("ring.json")).mode);
  });

  test("pipes and open descriptors get what a file does, and are never replaced", async () => {
    const { stdout } = await whisker(`${RACE} --telemetry plain.csv`);
    const table = read("plain.csv");
    expect((await whisker(`${RACE} --telemetry /dev/stdout`)).stdout).toBe(table + stdout);
    const run = await shell(`set -e; echo first | tee out > three; mkfifo fifo; cat fifo > piped &
      whisker ${RACE} --telemetry /dev/stdout --record fifo >> out; wait
      whisker ${RACE} --telemetry /dev/fd/3 --record /dev/null 3>> three`);
    expect(run.status, run.stderr).toBe(0);
    expect([read("out"), read("three")]).toEqual([`first\n${table}${stdout}`, `first\n${table}`]);
    expect(fs.statSync(path("fifo")).isFIFO()).toBe(true);
    expect((await whisker("replay piped")).stdout).toContain("Verified");
  });

  test("a reader that leaves early is no fault, and the recording is still saved", async () => {
    const run = await shell(`set -o pipefail; whisker ${RACE} --telemetry /dev/stdout --record head.whisker | true`);
    expect(run.status, run.stderr).toBe(0);
    expect((await whisker("replay head.whisker")).stdout).toContain("Verified");
  });

  // Root is held to permissions only once it gives up that right.
  const canBeRefused = !isRoot || fs.existsSync("/usr/bin/setpriv");
  const asUser = (line) =>
    shell(isRoot ? `command=(setpriv --bounding-set=-dac_override "\${command[@]}"); ${line}` : line);

  test.runIf(canBeRefused)(
    "a read-only file is refused, and a writable one in a locked folder is written",
    async () => {
      for (const name of ["read-only.json", "locked/open.json"]) write(name, "old");
      const run = await asUser(`chmod a-w read-only.json locked
      for file in read-only.json locked/new.json locked/open.json; do whisker generate -o $file; echo $?; done
      chmod u+w locked`);
      expect(run.stdout, run.stderr).toBe("2\n2\n0\n");
      expect(run.stderr).toMatch(/read-only.json: permission denied.*new.json: permission denied.*Replaced/s);
      expect([read("read-only.json"), list("locked")]).toEqual(["old", ["open.json"]]);
      expect(read("locked/open.json")).toBe((await whisker("generate")).stdout);
    },
  );
});
