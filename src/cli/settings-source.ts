import { readFileSync } from "node:fs";
import { InputError } from "../math/errors.ts";
import type { RaceSettings } from "../race/settings.ts";
import { readSettings } from "../race/settings-file.ts";
import { printable } from "../track/import/text.ts";
import { fileFault } from "./file-fault.ts";

export function loadSettings(path: string | undefined): RaceSettings | undefined {
  if (path === undefined) return undefined;
  try {
    const { settings, warnings } = readSettings(readFileSync(path));
    for (const warning of warnings) console.error(`Warning: ${printable(warning)}`);
    return settings;
  } catch (error) {
    const reason = error instanceof InputError ? error.message : `The file cannot be read: ${fileFault(error)}.`;
    throw new InputError(`${printable(path)}: ${reason}`);
  }
}
