import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { headingLine, raceLine, readJournal } from "../../src/bots/league/journal.ts";
import { leagueResult } from "../../src/bots/league/standings.ts";

const text = readFileSync("tests/fixtures/league/version-1-journal.jsonl", "utf8");
const [heading, ...lines] = text.split(/(?<=\n)/);
const { league, shard } = JSON.parse(heading);
const read = (content, encoding = "utf8") => readJournal("j", Buffer.from(content, encoding), league, shard);
const { races } = read(text);

test("a journal of version 1 opens whole, and is written the same today", () => {
  expect(leagueResult(league, shard, races).standings).toMatchObject([
    { driver: "racer", races: 3, wins: 3 },
    { driver: "classic", races: 3, wins: 0 },
  ]);
  expect(headingLine(league, shard) + races.map(raceLine).join("")).toBe(text);
});

test("cut at any byte, it gives the races that are whole", () => {
  for (let length = 0; length <= text.length; length++) {
    const whole = text.slice(0, length + 1).split("\n").length - 2;
    expect(read(text.slice(0, length)).races).toEqual(races.slice(0, Math.max(0, whole)));
  }
});

test.each([
  ["a byte order mark, CRLF and blank lines", `\ufeff${text.replaceAll("\n", "\r\n\r\n")}`],
  ["two copies joined", text + text],
  ["zeros left by a power cut", `${text}{"num\0\0\0\0`],
])("it opens with %s", (_, content) => {
  expect(read(content).races).toEqual(races);
});

test.each([
  ["is not a league's journal", "my notes\n"],
  ["is of version 2, and needs a newer Whisker", text.replace('"version":1', '"version":2')],
  ["was raced under rules 1", text.replace(/"rules":\d+,/, "")],
  ["is damaged at line 1, in league.laps", text.replace('"laps":1', '"laps":"1"')],
  ["line 2 is not a whole race", `${heading}${lines[0].slice(0, 50)}\n${lines[1]}`],
  ["line 5 is not a whole race", `${text}my notes`],
  ["line 2 is not a race of this league", heading + lines[0].replace('"seed":1', '"seed":2')],
  ["line 5 gives race 1 a second result", text + lines[0].replace(/"hash":"\w+"/, '"hash":"0"')],
  ["was saved as UTF-16", `\ufeff${text}`, "utf16le"],
])("it is refused when it %s", (reason, content, encoding) => {
  expect(() => read(content, encoding)).toThrow(reason);
});
