import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { storedBotDraft } from "../../../src/app/bots/draft.ts";

test("a draft of version 1 opens whole", () => {
  const text = readFileSync("tests/fixtures/storage/bot-draft-v1.json", "utf8");
  const store = { getItem: (key) => (key === "whisker.bot-draft" ? text : null) };
  expect(storedBotDraft(() => store).load()).toEqual({
    bot: {
      fileName: "my-bot.js",
      source: "export default () => ({ drive: () => ({ steer: 0, accel: 1, brake: 0 }) });\n",
    },
    replaced: { fileName: "old.js", source: "// Half an idea\n" },
    rivals: "racer:easy",
  });
});
