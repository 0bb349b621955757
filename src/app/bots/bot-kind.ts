import { strToU8 } from "fflate";
import { type Bot, decodeText, requireBotSize } from "../../bots/bot.ts";
import { fileNameOf } from "../documents/naming.ts";
import type { Kind } from "../documents/types.ts";

/** Characters of code in a bot's picture. */
const PICTURED = 400;

export const botKind: Kind<Bot> = {
  id: "bot",
  plural: "Bots",
  extensions: [".js", ".mjs"],
  toFile: ({ fileName, source }) => ({ name: fileName, bytes: strToU8(source) }),
  fromFile({ name, bytes }) {
    requireBotSize(bytes.length);
    return { fileName: fileNameOf(name, botKind), source: decodeText(bytes) };
  },
  preview({ source }) {
    const lines = source.trimEnd().split("\n").length;
    return { detail: `${lines} ${lines === 1 ? "line" : "lines"}`, text: source.slice(0, PICTURED) };
  },
};
