/** @module-tag long */
import { expect, test } from "vitest";
import { botSource, SLEEP } from "../support/bot-source.ts";
import { commandFolder } from "../support/command.ts";

const { whisker, write, read } = commandFolder();
write("good.js", botSource());

/** Writes the bots, races them in that order, and gives their cars by file name. */
async function race(bots, flags = "") {
  for (const [name, source] of Object.entries(bots)) if (source) write(name, source);
  const drivers = Object.keys(bots).map((name) => `--driver ${name}`);
  const run = await whisker(`race ring.json --laps 1 --json ${drivers.join(" ")} ${flags}`.trim());
  expect(run.status, run.stderr).toBe(0);
  const result = JSON.parse(run.stdout);
  return { ...run, result, cars: Object.fromEntries(result.cars.map((car) => [car.driver, car])) };
}
const errorsOf = (cars) => Object.fromEntries(Object.entries(cars).map(([name, car]) => [name, car.error]));

test.concurrent("a bot that never starts retires, wherever it sticks", async () => {
  const [first, second] = await Promise.all([
    race({ "waits.js": botSource({ top: "await new Promise(() => {});" }), classic: "" }, "--cars 5"),
    race({ "factory.js": botSource({ factory: SLEEP }), classic: "" }),
  ]);
  expect(errorsOf(first.cars)).toEqual({ "waits.js": "waits.js: it took over 5 s to start", classic: null });
  expect(errorsOf(second.cars)).toEqual({ "factory.js": "factory.js: it took over 5 s to start", classic: null });
});

test.concurrent("a bot that hangs retires on that tick, and logs, telemetry and the recording are as for one run", async () => {
  const talker = botSource({
    top: 'console.log("top");',
    factory: 'process.stdout.write("factory\\n");',
    drive: 'if (senses.time === 1 || senses.time === 3) console.info("at", senses.time);',
  });
  const atTwo = (code) => botSource({ drive: `if (senses.time === 2) { console.log("last words"); ${code} }` });
  const [hung, thrown] = await Promise.all([
    race({ "a/bot.js": atTwo("for (;;);"), "a/talker.js": talker }, "--telemetry a.csv --record a.whisker"),
    race({ "b/bot.js": atTwo("throw 1;"), "b/talker.js": talker }, "--telemetry b.csv"),
  ]);
  expect(errorsOf(hung.cars)).toEqual({
    "a/bot.js": "bot.js:4: drive took over 2 s for one answer",
    "a/talker.js": null,
  });
  expect(hung.stderr).toBe("top\nfactory\nat 1\nlast words\nat 3\n");
  expect(hung.result.hash).toBe(thrown.result.hash);
  expect(read("a.csv")).toBe(read("b.csv"));
  expect(await whisker("replay a.whisker --json")).toMatchObject({ status: 0, stdout: hung.stdout });
});

test.concurrent("each kind of fault retires one car, with its file and line", async () => {
  write("tuning.json", JSON.stringify({ version: 1, car: { grip: 1.1 } }));
  const { cars } = await race(
    {
      "good.js": "",
      "throws.js": botSource({ drive: "senses.nothing.here;" }),
      "nan.js": botSource({ drive: "answer.steer = NaN;" }),
      "silent.js": botSource({ drive: "return;" }),
      "async.js": botSource({ drive: 'return Promise.reject(new Error("late"));' }),
      "later.js": botSource({ drive: `Promise.resolve().then(() => { ${SLEEP} });` }),
      "exits.js": botSource({ drive: "process.exit(3);" }),
      "text.js": botSource({ drive: 'throw "oops";' }),
      "top.js": botSource({ top: 'throw new RangeError("early");' }),
      "empty.js": botSource({ factory: "return {};" }),
      "rays.js": botSource({ factory: "return { extraRays: [1], drive() {} };" }),
      "tune.js": botSource({ factory: 'return { drive() {}, tune() { throw new Error("no"); } };' }),
    },
    "--settings tuning.json",
  );
  expect(errorsOf(cars)).toEqual({
    "good.js": null,
    "throws.js": "throws.js:5: TypeError: Cannot read properties of undefined (reading 'here')",
    "nan.js": "nan.js:4: bad answer: steer must be a finite number, not NaN",
    "silent.js": "silent.js:4: bad answer: expected { steer, accel, brake }, but got undefined",
    "async.js": "async.js:4: bad answer: drive can't be async",
    "later.js": null,
    "exits.js": "exits.js:5: Error: it called process.exit",
    "text.js": "text.js:4: oops",
    "top.js": "top.js:1: RangeError: early",
    "empty.js": "empty.js:2: TypeError: the default export must return { drive(senses) }",
    "rays.js": "rays.js:2: RangeError: extraRays[0].angle must be a number of radians",
    "tune.js": "tune.js:3: Error: no",
  });
});

test.concurrent("a bot that brings its process down, or fills the memory, loses nobody else's race", async () => {
  const { cars } = await race({
    "good.js": "",
    "dies.js": botSource({ drive: 'if (senses.time > 0.1) process.kill(process.pid, "SIGKILL");' }),
    "hog.js": botSource({ top: "const kept = [];", drive: "kept.push(new Uint8Array(2e7).fill(1));" }),
  });
  expect(errorsOf(cars)).toEqual({
    "good.js": null,
    "dies.js": expect.stringContaining("dies.js: it crashed the race's process"),
    "hog.js": "hog.js: it ran out of memory",
  });
});

test.concurrent("no state, global or write of one car's bot reaches another driver or the physics", async () => {
  write("plain/package.json", '{ "type": "commonjs" }');
  write("plain/counter.js", "export const made = { count: 0 };");
  const vandal = botSource({
    top: `import { made } from "./counter.js"; import { ok } from "node:assert";
      function spoil(value) { for (const key of Object.keys(value)) { if (Object(value[key]) === value[key]) spoil(value[key]); value[key] = null; } }`,
    factory: "ok(made.count++ === 0 && !globalThis.seen); globalThis.seen = true; spoil(setup); Math.sqrt = () => 0;",
    drive: "spoil(senses);",
  });
  const [spoilt, clean] = await Promise.all([
    race({ "plain/vandal.js": vandal, classic: "", racer: "" }, "--cars 4"),
    race({ "good.js": "", classic: "", racer: "" }, "--cars 4"),
  ]);
  expect(spoilt.result.cars.map((car) => car.error)).toEqual([null, null, null, null]);
  expect(spoilt.result.hash).toBe(clean.result.hash);
});

test.concurrent.for([
  ["missing.js", undefined, 'no such bot file or driver: "missing.js"'],
  ["syntax.js", botSource({ drive: "let 1;" }), "syntax.js:5: SyntaxError"],
  ["common.js", "module.exports = () => {};", "common.js: a bot's default export must be a function"],
  ["object.js", "export default { drive() {} };", "object.js: a bot's default export must be a function"],
  ["imports.js", botSource({ top: 'import "./gone.js";' }), 'imports.js: cannot import "./gone.js"'],
])("%s is bad input, and leaves the output files alone", async ([name, source, reason]) => {
  if (source) write(name, source);
  write(`${name}.csv`, "kept");
  const { status, stdout, stderr } = await whisker(`race ring.json --driver ${name} --telemetry ${name}.csv`);
  expect({ status, stdout, kept: read(`${name}.csv`) }).toEqual({ status: 2, stdout: "", kept: "kept" });
  expect(stderr).toContain(reason);
});

test.concurrent("a bot is never written over", async () => {
  const { status } = await whisker("race ring.json --driver good.js --record ./good.js");
  expect([status, read("good.js")]).toEqual([2, botSource()]);
});
