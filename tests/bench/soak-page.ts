// The page's endurance: it loads one track file after another, as a player would, and must end up holding no more.
import { readFileSync } from "node:fs";
import { CHEAP_COMPOSITING, startSite } from "../support/browser.ts";
import { advance, drawn, fileOf, openGame } from "../support/page.ts";

const TRACKS = ["city", "grand-prix", "hill", "figure-eight", "oval"];
const CHANGES = 50;
/** Changes after which every theme's shaders and the code's own caches exist. */
const WARM_UP = 10;
/** Megabytes by which each heap may drift from there. */
const DRIFT = 4;

const site = await startSite("dist/page", [CHEAP_COMPOSITING]);
const page = await openGame(site, "?track=oval&mode=spectate&cars=8&rays=1&quality=low", {
  viewport: { width: 320, height: 200 },
});
const tools = await page.context().newCDPSession(page);

async function changeTrack(times) {
  for (let i = 0; i < times; i++) {
    const text = readFileSync(`tracks/${TRACKS[i % TRACKS.length]}.json`, "utf8");
    await page.getByTestId("track-file").setInputFiles(fileOf("track.json", text));
    await page.waitForFunction((name) => whisker.session.track.name === name, JSON.parse(text).name);
    await advance(page, 300);
    await drawn(page, 2);
  }
}

async function census() {
  await page.evaluate(() => {
    whisker.session.paused = true;
  });
  await drawn(page, 2);
  for (let pass = 0; pass < 3; pass++) await tools.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await tools.send("Runtime.getHeapUsage");
  const { counts, havokBytes } = await page.evaluate(() => {
    const { view, race } = whisker.session;
    const { meshes, textures, materials, observers } = view.stats();
    return {
      counts: { meshes, textures, materials, observers, havok: race.havok.HP_GetStatistics()[1] },
      havokBytes: race.havok.HEAPU8.length,
    };
  });
  return {
    counts: JSON.stringify(counts),
    megabytes: { script: usedSize / 1e6, buffers: backingStorageSize / 1e6, havok: havokBytes / 1e6 },
  };
}

try {
  await changeTrack(WARM_UP);
  const before = await census();
  await changeTrack(CHANGES);
  const after = await census();
  const faults = [...page.errors];
  console.log(`Before ${CHANGES} track changes: ${before.counts}\nAfter: ${after.counts}`);
  if (after.counts !== before.counts) faults.push("the counts differ");
  for (const [heap, size] of Object.entries(before.megabytes)) {
    console.log(`${heap}: ${size.toFixed(1)} MB before, ${after.megabytes[heap].toFixed(1)} MB after`);
    if (!(after.megabytes[heap] <= size + DRIFT)) faults.push(`the ${heap} heap grew`);
  }
  console.log(faults.join("\n") || "clean");
  process.exitCode = faults.length > 0 ? 1 : 0;
} finally {
  await site.close();
}
