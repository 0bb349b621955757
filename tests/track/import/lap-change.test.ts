import { expect, test } from "vitest";
import { parseTrack } from "../../../src/track/parse.ts";
import { parseTrackJson } from "../../../src/track/parse-json.ts";
import { closed, gpx } from "../../support/circuit-files.ts";
import { fixture, warningsOf } from "../../support/real-files.ts";

const lobes = fixture("five-lobes.csv");
const block = [0, 1, 2, 3].map((corner) => ({ x: corner % 3 ? 60 : 0, z: corner > 1 ? 60 : 0 }));

test.each([
  ["tight lobes", lobes, "14% shorter: 426 m, from 494 m"],
  ["a tiny loop", fixture("tiny-loop.csv"), "23% longer: 87 m, from 71 m"],
  ["lobes too tight for their own width", lobes.replace("x,y", "x,y,width").replace(/\d$/gm, "$&,10"), "--width 10"],
  ["rounded corners on a map", gpx([closed(block)]), "from 240 m"],
])("%s: the change is stated first, with options that avoid it", (_, source, words) => {
  const [{ message }] = parseTrack(source).warnings;
  expect(message).toContain(words);
  const [, scale, width] = /--scale ([\d.]+)(?: --width (\d+))?/.exec(message) ?? [];
  const scaled = parseTrack(source, { scale: Number(scale), width: width ? Number(width) : undefined });
  const given = Number(/from (\d+) m/.exec(message)?.[1]);
  expect(Math.abs(scaled.length / Number(scale) / given - 1)).toBeLessThan(0.025);
  expect(warningsOf(scaled)).not.toContain("Repairs make");
});

test("a track file is told too, in the editor as well", () => {
  expect(warningsOf(parseTrackJson(parseTrack(lobes).file))).toMatch(/Repairs make the lap 1\d% shorter/);
});

test("the curve through a few points is no repair", () => {
  expect(parseTrack({ version: 1, points: block }).warnings).toEqual([]);
});
