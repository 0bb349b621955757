import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { fileFault } from "../file-fault.ts";
import type { Draft } from "./draft.ts";

/** Characters of the file's name that its draft's keeps, so that it fits in 255 bytes. */
const NAME_KEPT = 48;
/** How a folder refuses a new name, while a file in it may still be written: it is locked, sticky, or a mount. */
const LOCKED = ["EACCES", "EPERM", "EROFS", "EBUSY", "EXDEV"];

const isLocked = (error: unknown): boolean => LOCKED.includes((error as NodeJS.ErrnoException).code ?? "");

/** Written beside its place and then renamed, so that a full disk or a kill leaves the old file whole. */
export class FileDraft implements Draft {
  private readonly old: fs.Stats | undefined;
  private file: number | undefined;
  /** Undefined once there is nothing to remove. */
  private path: string | undefined;
  /** After a failed write it has a hole, and must never replace anything. */
  private fault: unknown;

  constructor(private readonly target: string) {
    this.old = fs.statSync(target, { throwIfNoEntry: false });
    try {
      this.open(dirname(target));
    } catch (error) {
      if (!this.old || !isLocked(error)) throw error;
      this.open(tmpdir());
    }
  }

  async write(bytes: Uint8Array): Promise<void> {
    if (this.fault) throw this.fault;
    try {
      fs.writeFileSync(this.file as number, bytes);
    } catch (error) {
      this.fault = error;
      throw error;
    }
  }

  async commit(): Promise<void> {
    if (this.fault) throw this.fault;
    const [file, path] = [this.file as number, this.path as string];
    if (this.old) copyAccess(this.old, file);
    fs.fsyncSync(file);
    this.close();
    // It is whole now, and worth keeping even if it can't be put in place.
    this.path = undefined;
    try {
      await this.moveIntoPlace(path);
    } catch (error) {
      throw fs.existsSync(path) ? new Error(`${fileFault(error)}. It was saved as ${path}`) : error;
    }
  }

  discard(): void {
    this.close();
    if (this.path) fs.rmSync(this.path, { force: true });
    this.path = undefined;
  }

  private open(folder: string): void {
    const path = join(folder, `${basename(this.target).slice(0, NAME_KEPT)}.${randomBytes(4).toString("hex")}.part`);
    // What replaces a private file must never be readable by others.
    this.file = fs.openSync(path, "wx", this.old ? 0o600 : 0o666);
    this.path = path;
  }

  private close(): void {
    const { file } = this;
    this.file = undefined;
    if (file !== undefined) fs.closeSync(file);
  }

  private async moveIntoPlace(path: string): Promise<void> {
    try {
      fs.renameSync(path, this.target);
    } catch (error) {
      if (!this.old || !isLocked(error)) throw error;
      const fd = fs.openSync(this.target, fs.constants.O_WRONLY | fs.constants.O_TRUNC);
      await pipeline(fs.createReadStream(path), fs.createWriteStream(this.target, { fd }));
      fs.rmSync(path);
    }
  }
}

/** As far as it is allowed: only root may give a file away, and some disks know no modes. */
function copyAccess({ uid, gid, mode }: fs.Stats, file: number): void {
  const changes = [
    () => fs.fchownSync(file, -1, gid),
    () => fs.fchmodSync(file, mode & 0o777),
    () => fs.fchownSync(file, uid, -1),
  ];
  for (const change of changes) {
    try {
      change();
    } catch {}
  }
}
