import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import centreLine from "../../examples/bots/centre-line.js";
import racingLine from "../../examples/bots/racing-line.js";
import raysOnly from "../../examples/bots/rays-only.js";
import { createRace, parseTrack } from "../../src/index.ts";

const bundled = (name) => parseTrack(readFileSync(`tracks/${name}.json`));

async function lap(track, drivers) {
  const race = await createRace({ track, drivers, laps: 1 });
  const { cars } = race.run();
  race.dispose();
  return cars;
}

test.each(["oval", "city", "grand-prix", "hill", "figure-eight"])(
  "the racing-line bot beats the classic driver from behind on %s",
  async (name) => {
    const [winner] = await lap(bundled(name), ["classic", racingLine]);
    expect(winner).toMatchObject({ grid: 2, finished: true, resets: 0, wallContacts: 0 });
  },
);

test("the centre-line bot laps the city, as does the rays-only bot when shown only its speed and rays", async () => {
  const blindfolded = () => {
    const driver = raysOnly();
    return { extraRays: driver.extraRays, drive: ({ speed, extraRays }) => driver.drive({ speed, extraRays }) };
  };
  const clean = { finished: true, resets: 0, wallContacts: 0 };
  expect(await lap(bundled("city"), [centreLine, blindfolded])).toMatchObject([clean, clean]);
});
