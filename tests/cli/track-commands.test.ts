import { linkSync, mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { addCheckCommand } from "../../src/cli/commands/check.ts";
import { addGenerateCommand } from "../../src/cli/commands/generate.ts";
import { addImportCommand } from "../../src/cli/commands/import.ts";
import { InputError } from "../../src/math/errors.ts";
import { parseTrack } from "../../src/track/parse.ts";
import { csv, kidney } from "../support/circuit-files.ts";

const plan = kidney(30);
const table = csv(
  "x,y",
  plan.map(({ x, z }) => [x, z]),
);
let folder = "";

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "whisker-"));
});
afterEach(() => rmSync(folder, { recursive: true }));

function save(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

async function whisker(...words) {
  const printed = { out: "", err: "" };
  const into = (stream) => (text) => {
    printed[stream] += `${text}\n`;
    return true;
  };
  const spies = [
    vi.spyOn(process.stdout, "write").mockImplementation(into("out")),
    vi.spyOn(console, "log").mockImplementation(into("out")),
    vi.spyOn(console, "error").mockImplementation(into("err")),
  ];
  const program = new Command().exitOverride();
  for (const add of [addCheckCommand, addImportCommand, addGenerateCommand]) add(program);
  try {
    await program.parseAsync(words, { from: "user" });
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
  return printed;
}

async function expectRefusal(words, message) {
  await expect(whisker(...words)).rejects.toThrow(InputError);
  await expect(whisker(...words)).rejects.toThrow(message);
}

test("check gives a name and a length, for a bundled track or a file", async () => {
  expect(JSON.parse((await whisker("check", "oval", "--json")).out).name).toBe("Oval");
  const { name, length } = JSON.parse((await whisker("check", save("Ring.TXT", table), "--json")).out);
  expect(name).toBe("Ring");
  expect(length).toBeCloseTo(parseTrack(table).length, 0);
});

test("a stage is called one, --open and --closed overrule the guess, and --car decides the repairs", async () => {
  const source = save("most.csv", table.split("\n").slice(0, 22).join("\n"));
  const check = async (...flags) => JSON.parse((await whisker("check", ...flags, "--json")).out);
  expect((await whisker("check", "oval", "--open")).out).toMatch(/^Oval: a stage of \d+ m/);
  expect((await check(save("strip.csv", "x,y\n0,0\n0,402"))).tightestRadius).toBeNull();
  expect((await check(source, "--open")).closed).toBe(false);
  expect((await check(source, "--closed")).closed).toBe(true);
  expect((await check("kart", "--scale", "0.4", "--width", "4", "--car", "kart")).tightestRadius).toBeLessThan(5.5);
  expect((await check("kart", "--scale", "0.4", "--width", "4")).tightestRadius).toBeGreaterThanOrEqual(5.5);
});

test("what cannot be read is explained", async () => {
  await expectRefusal(["check", "ovel"], /Did you mean oval\? The bundled tracks are .*grand-prix/);
  await expectRefusal(["check", folder], "This is a folder");
  truncateSync(save("big.csv", ""), 25_000_000);
  await expectRefusal(["check", join(folder, "big.csv")], "big.csv: The file is 25 MB");
  await expectRefusal(["import", "oval", "--scale", "big"], "--scale needs a number");
  await expectRefusal(["import", "oval", "--width", "1"], "width must be from 3");
  await expectRefusal(["generate", "--seed", "1.5"], "--seed needs a whole number");
});

test("import prints the track, and its warnings apart", async () => {
  const source = save("ring.csv", table.replace("x,y", "x,y,colour"));
  const { out, err } = await whisker("import", source, "--width", "9", "--scale", "2", "--reverse", "--mirror");
  const file = JSON.parse(out);
  expect(file).toMatchObject({ version: 1, name: "ring", width: 9 });
  expect(file.points[1]).toEqual({ x: 2 * plan[29].x, z: -2 * plan[29].z });
  expect(err).toContain('Warning: Columns that are not used: "colour"');
});

test("import -o writes a whole file, and says when it replaced one", async () => {
  const [source, output] = [save("ring.csv", table), join(folder, "ring.json")];
  expect(await whisker("import", source, "-o", output)).toEqual({ out: "", err: expect.stringMatching(/^Wrote/) });
  expect((await whisker("import", source, "-o", output)).err).toMatch(/^Replaced/);
  expect(JSON.parse(readFileSync(output, "utf8")).points).toEqual(plan);
  expect(readdirSync(folder).sort()).toEqual(["ring.csv", "ring.json"]);
});

test("import -o loses nothing", async () => {
  const [source, old, link] = [save("ring.csv", table), save("old.json", "old"), join(folder, "link.json")];
  linkSync(source, link);
  for (const output of [source, link]) await expectRefusal(["import", source, "-o", output], "reads that file");
  await expectRefusal(["import", save("bad.csv", "x,y\n1,2"), "-o", old], "not a road");
  await expectRefusal(["import", source, "-o", join(folder, "none", "a.json")], "its folder does not exist");
  expect([source, old].map((path) => readFileSync(path, "utf8"))).toEqual([table, "old"]);
});

test("control characters in names never reach the terminal, and survive in the file", async () => {
  const name = "\x1b[2J\x9b\x07Ring";
  const source = save("ring.json", JSON.stringify({ version: 1, name, "\x9b": 1, points: plan }));
  for (const words of [["check"], ["check", "--json"], ["import"], ["import", "-o", join(folder, "out.json")]]) {
    const { out, err } = await whisker(...words, source);
    expect(out + err).toContain("Ring");
    expect(out + err).not.toMatch(/[^\P{Cc}\n]/u);
  }
  expect(JSON.parse((await whisker("import", source)).out).name).toBe(name);
});

test("a seed always generates the same track, and another seed another", async () => {
  const generate = async (seed) => (await whisker("generate", "--seed", seed)).out;
  const [first, again, other] = [await generate("5"), await generate("5"), await generate("6")];
  expect(again).toBe(first);
  expect(parseTrack(other).length).not.toBe(parseTrack(first).length);
});
