import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { botKind } from "../../../src/app/bots/bot-kind.ts";
import { MOST_AUTOMATIC } from "../../../src/app/documents/library.ts";
import { ChoiceMemory } from "../../../src/app/train/choice-memory.ts";
import { KeptBot } from "../../../src/app/train/kept-bot.ts";
import { fakeBrowser, fakeStorage } from "../../support/fake-browser.ts";

const memoryOf = (storage, ids = ["kart", "hill"]) =>
  new ChoiceMemory({ has: (id) => ids.includes(id) }, () => storage);

async function sourcesIn(browser) {
  await browser.settle();
  const { library } = await browser.visit();
  await library.tidy();
  const bots = await Promise.all(library.list(botKind).map(({ id }) => library.load(botKind, id)));
  return bots.map(({ content }) => content.source).sort();
}

test("a tab comes back to its choices, under whatever its address asks for", () => {
  const storage = fakeStorage();
  const asked = { trackId: "kart", seed: 7 };
  const chosen = { ...memoryOf(storage).recall(asked), track: "hill", rays: 5 };
  expect(memoryOf(storage).keep(chosen, asked)).toEqual(["track"]);
  expect(memoryOf(storage).recall({})).toEqual({ ...chosen, seed: 7 });
  expect(memoryOf(storage).recall({ trackId: "kart" })).toMatchObject({ track: "kart", rays: 5 });
  expect(memoryOf(storage, []).recall({})).toMatchObject({ track: "grand-prix", rays: 5 });
});

test("choices of version 1 are read, and damaged ones give the defaults", () => {
  const text = readFileSync("tests/fixtures/storage/training-v1.json", "utf8");
  const recall = (stored) => memoryOf(fakeStorage({ "whisker.training": stored })).recall({});
  expect(recall(text)).toEqual(JSON.parse(text).data);
  expect(recall(text.replace("progress", "other"))).toMatchObject({ track: "grand-prix", rays: 19 });
});

test("a trained driver outlasts any number of later ones", async () => {
  const browser = fakeBrowser();
  const { library } = await browser.visit();
  for (let run = 0; run < MOST_AUTOMATIC + 2; run++) new KeptBot(library).save(`// ${run}`);
  expect(await sourcesIn(browser)).toHaveLength(MOST_AUTOMATIC + 2);
});

test("two tabs each keep their own best driver", async () => {
  const browser = fakeBrowser();
  const [one, other] = [new KeptBot((await browser.visit()).library), new KeptBot((await browser.visit()).library)];
  one.save("// one, early");
  other.save("// other, early");
  await browser.settle();
  one.save("// one");
  other.save("// other");
  expect(await sourcesIn(browser)).toEqual(["// one", "// other"]);
});

test.each([true, false])("an edit in another tab is kept beside the next driver (heard of: %s)", async (isHeard) => {
  const browser = fakeBrowser();
  const [training, editing] = [await browser.visit(), await browser.visit()];
  const kept = new KeptBot(training.library);
  kept.save("// early");
  await browser.settle();
  const [entry] = editing.library.list(botKind);
  editing.library.save(botKind, { fileName: entry.name, source: "// edited" }, entry);
  await (isHeard ? browser.settle() : editing.store.sync());
  kept.save("// better");
  expect(await sourcesIn(browser)).toEqual(["// better", "// edited"]);
});
