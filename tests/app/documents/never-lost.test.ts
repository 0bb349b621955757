import fc from "fast-check";
import { expect, test } from "vitest";
import { botKind } from "../../../src/app/bots/bot-kind.ts";
import { Desk } from "../../../src/app/documents/desk.ts";
import { Workbench } from "../../../src/app/editor/workbench.ts";
import { trackKind } from "../../../src/app/tracks/track-kind.ts";
import { trackToJson } from "../../../src/track/save.ts";
import { fakeBrowser, turns } from "../../support/fake-browser.ts";

/** Too small for a road, so that no time goes on building one. */
const file = (n) => ({ version: 1, name: `File ${n}`, points: [{ x: n, z: 0 }] });
const bot = (n) => ({ fileName: `bot-${n}.js`, source: `// ${n}\n` });

/** The two editors, as a user sees them. `edit` makes something that nobody has made before. */
async function trackEditor({ library, session }) {
  const bench = new Workbench(library, () => session);
  await bench.open();
  bench.model.onChange = () => bench.noteSketching();
  return {
    kind: trackKind,
    shown: () => trackToJson(bench.model.file),
    document: () => bench.model.document,
    create: () => bench.beginBlank(),
    openFile: (n) => bench.add(file(n)),
    openKept: (id) => bench.open(id),
    edit: (n) => bench.model.change({ ...bench.model.file, points: [{ x: 0, z: n }] }),
    undo: () => bench.model.undo(),
  };
}

async function botEditor({ library, session }) {
  const desk = new Desk(library, botKind, () => session);
  let document = await desk.resume(bot(0));
  return {
    kind: botKind,
    shown: () => document.content.source,
    document: () => document,
    create: () => (document = desk.begin(bot(0))),
    openFile: (n) => (document = desk.begin(bot(n)).keep()),
    openKept: async (id) => (document = await desk.load(id)),
    edit: (n) => document.change({ ...document.content, source: `// edit ${n}\n` }),
    // Its history is CodeMirror's, which the browser tests cover.
    undo() {},
  };
}

const ACTS = ["new", "open file", "open kept", "edit", "edit", "edit", "edit", "undo", "reload", "deliver", "full"];
const step = fc.record({
  act: fc.constantFrom(...ACTS),
  tab: fc.nat(1),
  choice: fc.nat(2),
  // With few turns, the next step comes while the last is still being written.
  wait: fc.constantFrom(0, 0, 1, 3, 6, 30),
});

async function play(steps, openEditor) {
  const browser = fakeBrowser();
  async function visit(session) {
    const tab = await browser.visit(session);
    return { ...tab, editor: await openEditor(tab) };
  }
  const tabs = [await visit()];
  /** Each edit's result, until somebody who sees it changes it further. */
  const work = new Set();
  /** What each edit was made from. */
  const parents = new Map();

  for (const [count, { act, tab, choice, wait }] of steps.entries()) {
    tabs[tab] ??= await visit();
    const { editor, library, close, session } = tabs[tab];
    const before = editor.shown();
    const kept = library.list(editor.kind);
    if (act === "new") editor.create();
    else if (act === "open file") editor.openFile(choice);
    else if (act === "open kept" && kept.length > 0) await editor.openKept(kept[choice % kept.length].id);
    else if (act === "deliver") browser.deliver();
    else if (act === "full") browser.refusal = choice ? undefined : new DOMException("", "QuotaExceededError");
    else if (act === "reload") {
      close();
      tabs[tab] = await visit(session);
    } else if (act === "edit") {
      editor.edit(count + 1);
      parents.set(editor.shown(), before);
      work.delete(before);
      work.add(editor.shown());
    } else if (act === "undo") {
      editor.undo();
      // It takes back one edit of this document, or does nothing.
      expect([before, parents.get(before)]).toContain(editor.shown());
      if (editor.shown() !== before) work.delete(before);
    }
    await turns(wait);
  }

  browser.refusal = undefined;
  await browser.settle();
  for (const { editor, library } of tabs) {
    if (!editor.document().isKept) continue;
    const { bytes } = await library.read(editor.document().id);
    expect(editor.shown(), "a tab shows what is stored").toBe(new TextDecoder().decode(bytes));
  }
  for (const { close } of tabs) close();
  const { library } = await browser.visit();
  const stored = await Promise.all(library.list().map(({ id }) => library.read(id)));
  const texts = stored.map(({ bytes }) => new TextDecoder().decode(bytes));
  expect([...work].filter((text) => !texts.includes(text))).toEqual([]);
  expect(browser.local.keys()).toEqual([]);
  return library.list().filter(({ secondVersion }) => secondVersion).length;
}

test.each([
  ["track", trackEditor],
  ["bot", botEditor],
])("no run of New, Open, edit, undo, reload and second-tab steps loses a changed %s", async (_, openEditor) => {
  let clashes = 0;
  const steps = fc.array(step, { minLength: 5, maxLength: 40, size: "max" });
  const neverLost = fc.asyncProperty(steps, async (run) => {
    clashes += await play(run, openEditor);
  });
  await fc.assert(neverLost, { seed: 13, numRuns: 100 });
  expect(clashes, "the runs must reach conflicts").toBeGreaterThan(20);
});
