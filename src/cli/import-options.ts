import { type Command, Option } from "commander";
import { InputError } from "../math/errors.ts";
import { quoted } from "../track/import/text.ts";
import type { ParseOptions } from "../track/parse.ts";

function numberFor(flag: string): (text: string) => number {
  return (text) => {
    if (text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
    throw new InputError(`${flag} needs a number such as 10 or 7.5, not ${quoted(text)}.`);
  };
}

export interface ImportFlags extends Omit<ParseOptions, "turningRadius" | "fileName"> {
  readonly open?: boolean;
}

/** Adds the flags that fill in `ImportFlags`. */
export function withImportOptions(command: Command): Command {
  return command
    .option("--width <metres>", "make the road this wide, in place of the file's widths", numberFor("--width"))
    .option("--scale <factor>", "multiply every length, as for a scale model", numberFor("--scale"))
    .addOption(new Option("--open", "make a stage, from the first point to the last").conflicts("closed"))
    .option("--closed", "make a circuit, however far apart the ends are")
    .option("--reverse", "drive the other way")
    .option("--mirror", "flip the track north for south, as a table from three.js or Godot needs")
    .option("--altitudes", "use the altitudes of a KML line that is marked as lying on the ground")
    .option("--pick <line>", "which line or layout of a map, by number or name")
    .option("--columns <titles>", "name a table's columns, as in x,y,-,width", (text) => text.split(","));
}
