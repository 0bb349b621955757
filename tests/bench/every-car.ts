// Both AIs drive alone, in every preset and on three surfaces, and then on generated stages. Exits with 1 on a reset.
// Usage: npm run bench:cars -- [--stages 100] [TRACK...]
import { parseArgs } from "node:util";
import { PRESET_NAMES } from "../../src/car/types.ts";
import { bundledTrackNames, loadTrack } from "../../src/cli/track-source.ts";
import { createRace, parseTrack } from "../../src/index.ts";
import { generateStage } from "../../src/track/generate-stage.ts";

const { values, positionals } = parseArgs({
  options: { stages: { type: "string", default: "100" } },
  allowPositionals: true,
});

async function report(title, runs) {
  for (const driver of ["classic", "racer"]) {
    let [touched, failed] = [0, 0];
    for (const { name, track, car } of runs) {
      const race = await createRace({ track, car, drivers: [driver], laps: 1 });
      const [{ finished, resets, wallContacts }] = race.run().cars;
      race.dispose();
      if (wallContacts > 0) touched++;
      if (finished && resets === 0) continue;
      failed++;
      console.log(`  ${driver}, ${name}: ${resets} resets${finished ? "" : ", and did not finish"}`);
      process.exitCode = 1;
    }
    console.log(`${title}, ${driver}: ${runs.length} runs, ${failed} reset or unfinished, ${touched} with a contact`);
  }
}

for (const source of positionals.length > 0 ? positionals : bundledTrackNames()) {
  const { file, name } = loadTrack(source);
  const runs = ["asphalt", "wet", "gravel"].flatMap((surface) => {
    const track = parseTrack({ ...file, version: 2, surface });
    return PRESET_NAMES.map((car) => ({ name: `${car} on ${surface}`, track, car }));
  });
  await report(name, runs);
}

const stages = Array.from({ length: Number(values.stages) }, (_, i) => {
  const car = PRESET_NAMES[i % PRESET_NAMES.length];
  return { name: `${car} on stage ${i + 1}`, track: parseTrack(generateStage(i + 1)), car };
});
if (stages.length > 0) await report("Generated stages", stages);
