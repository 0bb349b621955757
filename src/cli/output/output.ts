import { InputError, messageOf } from "../../math/errors.ts";
import { printable } from "../../track/import/text.ts";
import { fileFault } from "../file-fault.ts";
import { findDestination } from "./destination.ts";
import type { Draft } from "./draft.ts";
import { FileDraft } from "./file-draft.ts";
import { Stream } from "./stream.ts";

/** The disk's fault, and not the path's. */
const FULL = ["ENOSPC", "EDQUOT"];

export function cannotWrite(path: string, error: unknown): string {
  return `Cannot write ${printable(path) || "the output"}: ${fileFault(error)}.`;
}

/** Waits for files to be saved, and lists what failed. One file never costs another. */
export async function saveAll(saves: readonly (Promise<void> | undefined)[]): Promise<string[]> {
  return (await Promise.allSettled(saves)).flatMap((save) =>
    save.status === "rejected" ? messageOf(save.reason) : [],
  );
}

/** A path that a command was told to write. Making one changes nothing, but refuses a path that can't be written. */
export class Output {
  private readonly begin: () => Draft;

  /** For a flag that may have been left out. */
  static at(path: string | undefined): Output | undefined {
    return path === undefined ? undefined : new Output(path);
  }

  constructor(readonly path: string) {
    try {
      const place = findDestination(path);
      if (place.type === "file") {
        this.begin = () => new FileDraft(place.path);
      } else {
        const stream = new Stream(path, place.descriptor);
        this.begin = () => stream.draft();
      }
      // Only trying shows whether a folder takes a new file.
      this.begin().discard();
    } catch (error) {
      const isFull = FULL.includes((error as NodeJS.ErrnoException).code ?? "");
      throw new (isFull ? Error : InputError)(cannotWrite(path, error));
    }
  }

  draft(): Draft {
    const refuse = (error: unknown): never => {
      throw new Error(cannotWrite(this.path, error));
    };
    try {
      const draft = this.begin();
      return {
        write: (bytes) => draft.write(bytes).catch(refuse),
        commit: () => draft.commit().catch(refuse),
        discard: () => draft.discard(),
      };
    } catch (error) {
      return refuse(error);
    }
  }

  /** Writes the whole of it. */
  async save(bytes: Uint8Array): Promise<void> {
    const draft = this.draft();
    try {
      await draft.write(bytes);
      await draft.commit();
    } finally {
      draft.discard();
    }
  }
}
