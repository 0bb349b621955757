import { readFileSync, statSync } from "node:fs";
import { decodeText } from "../../bots/bot.ts";
import type { BotFile } from "../racing/job.ts";

/** An import of a file by its path. One in a comment counts too, which does no harm. */
const IMPORT = /\b(?:from|import)[\s(]*(["'`])(\.{0,2}\/[^"'`\n]*)\1/g;

/** Empty for what can't be read, of which loading the bot will tell. */
function readText(url: URL): string {
  try {
    return statSync(url).isFile() ? decodeText(readFileSync(url)) : "";
  } catch {
    return "";
  }
}

/** A bot's source, then that of every file that it imports by path, however indirectly. */
export function codeOf({ url, source }: BotFile): string {
  const sources = new Map([[url, source]]);
  for (const [from, text] of sources) {
    for (const [, , path] of text.matchAll(IMPORT)) {
      const file = URL.parse(path, from);
      if (file && !sources.has(file.href)) sources.set(file.href, readText(file));
    }
  }
  return [...sources.values()].join("\0");
}
