import {
  closeSync,
  existsSync,
  fstatSync,
  fsyncSync,
  openSync,
  readFileSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { headingLine, raceLine, readJournal } from "../../bots/league/journal.ts";
import type { League, LeagueRace, Shard } from "../../bots/league/league.ts";
import { InputError } from "../../math/errors.ts";
import { printable } from "../../track/import/text.ts";
import { fileFault } from "../file-fault.ts";
import { findDestination } from "../output/destination.ts";
import { cannotWrite } from "../output/output.ts";

const LINE_FEED = 0x0a;

function readBytes(path: string): Uint8Array {
  try {
    if (findDestination(path).type !== "file") throw new Error("a journal needs a plain file of its own");
    return existsSync(path) ? readFileSync(path) : new Uint8Array();
  } catch (error) {
    throw new InputError(`Cannot keep a journal in ${printable(path) || "that file"}: ${fileFault(error)}.`);
  }
}

/** A league's journal on disk. Nothing is written until a race has ended, so a command that is refused leaves none. */
export class JournalFile {
  /** Those that it held when it was opened. */
  readonly races: readonly LeagueRace[];
  /** The file's bytes, as this command last saw them, and how many of them are whole lines. */
  private size: number;
  private whole: number;
  /** What must come before the next race: the heading, or the end of a line that lacks one. */
  private lead: string;

  constructor(
    readonly path: string,
    league: League,
    shard: Shard,
  ) {
    const bytes = readBytes(path);
    try {
      ({ races: this.races, length: this.whole } = readJournal(path, bytes, league, shard));
    } catch (error) {
      throw error instanceof InputError ? new InputError(printable(error.message)) : error;
    }
    this.size = bytes.length;
    this.lead = this.whole === 0 ? headingLine(league, shard) : bytes[this.whole - 1] === LINE_FEED ? "" : "\n";
  }

  /** The race is on the disk when this returns. */
  add(race: LeagueRace): void {
    const bytes = Buffer.from(this.lead + raceLine(race));
    let file: number | undefined;
    try {
      file = openSync(this.path, "a");
      if (fstatSync(file).size !== this.size) throw new Error("another program has changed it");
      // Windows lets nothing be cut through a descriptor that appends.
      if (this.whole < this.size) truncateSync(this.path, this.whole);
      writeFileSync(file, bytes);
      fsyncSync(file);
    } catch (error) {
      throw new Error(cannotWrite(this.path, error));
    } finally {
      if (file !== undefined) closeSync(file);
    }
    this.size = this.whole += bytes.length;
    this.lead = "";
  }
}
