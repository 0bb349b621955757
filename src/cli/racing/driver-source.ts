import { existsSync, readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { decodeText, requireBotSize } from "../../bots/bot.ts";
import { BUILT_IN_DRIVERS } from "../../drivers/built-in.ts";
import { InputError } from "../../math/errors.ts";
import { printable } from "../../track/import/text.ts";
import { fileFault } from "../file-fault.ts";
import type { BotFile } from "./job.ts";

const BUILT_IN_NAMES = Object.keys(BUILT_IN_DRIVERS).join(", ");
export const DRIVER_HELP = `${BUILT_IN_NAMES}, or a bot file, which is code and runs with your rights`;

function loadDriver(name: string): string | BotFile {
  if (Object.hasOwn(BUILT_IN_DRIVERS, name)) return name;
  if (!existsSync(name)) {
    throw new InputError(
      `There is no such bot file or driver: "${printable(name)}". The built-in drivers are ${BUILT_IN_NAMES}.`,
    );
  }
  try {
    const stats = statSync(name);
    if (stats.isDirectory()) throw new InputError("This is a folder. Name a bot file in it.");
    requireBotSize(stats.size);
    return { name, fileName: basename(name), url: pathToFileURL(name).href, source: decodeText(readFileSync(name)) };
  } catch (error) {
    const reason = error instanceof InputError ? error.message : `The file cannot be read: ${fileFault(error)}.`;
    throw new InputError(`${printable(name)}: ${reason}`);
  }
}

/** What `--driver` flags mean. A built-in name wins over a file's. Each file is read once, so editing it changes no race under way. */
export function loadDrivers(names: readonly string[]): (string | BotFile)[] {
  const loaded = new Map([...new Set(names)].map((name) => [name, loadDriver(name)]));
  return names.map((name) => loaded.get(name) as string | BotFile);
}
