import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { requireSeparateOutputs } from "../../src/cli/output-paths.ts";

test("an output may be no input and no other output, however it is spelt", () => {
  const folder = mkdtempSync(join(tmpdir(), "whisker-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [track, link, fresh] = ["track.json", "link.json", "new.csv"].map((name) => join(folder, name));
  writeFileSync(track, "{}");
  symlinkSync(track, link);
  expect(() => requireSeparateOutputs([fresh, link], [undefined, track])).toThrow("reads that file");
  expect(() => requireSeparateOutputs([fresh, `${folder}/./new.csv`], [])).toThrow("another output");
  expect(() => requireSeparateOutputs([fresh, undefined, devNull, devNull], [track, devNull])).not.toThrow();
});
