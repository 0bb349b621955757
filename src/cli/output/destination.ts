import { accessSync, constants, fstatSync, lstatSync, readlinkSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";

/** Where a path leads. A stream is whatever can't be replaced: a pipe, a device, or a file that the shell holds open. */
export type Destination = { type: "file"; path: string } | { type: "stream"; descriptor?: number };

const DESCRIPTOR = /^\/(?:dev|proc\/\d+)\/fd\/(\d+)$/;

/** A path with every link followed, even to a file that isn't there yet. `stat` must have ruled out a loop. */
export function followLinks(path: string): string {
  const real = join(realpathSync.native(dirname(path)), basename(path));
  if (DESCRIPTOR.test(real) || !lstatSync(real, { throwIfNoEntry: false })?.isSymbolicLink()) return real;
  const target = readlinkSync(real);
  // `join` would cancel a ".." against a folder that may itself be a link.
  return followLinks(isAbsolute(target) ? target : dirname(real) + sep + target);
}

/** Standard output or error, if that goes to the same place. */
function standardDescriptorOf({ dev, ino }: Stats): number | undefined {
  return [1, 2].find((descriptor) => {
    const held = fstatSync(descriptor);
    return ino !== 0 && held.ino === ino && held.dev === dev;
  });
}

/** Changes nothing, and throws with the reason if the path can't be written. */
export function findDestination(path: string): Destination {
  if (path === "") throw new Error("it has no name");
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory() || path.endsWith("/") || path.endsWith(sep)) throw new Error("it names a folder");
  const standard = stats && standardDescriptorOf(stats);
  if (standard) return { type: "stream", descriptor: standard };
  // Renaming would replace even a file that its owner has protected.
  if (stats) accessSync(path, constants.W_OK);
  if (stats && !stats.isFile()) return { type: "stream" };
  try {
    const real = followLinks(path);
    const [, descriptor] = DESCRIPTOR.exec(real) ?? [];
    if (descriptor && stats) return { type: "stream", descriptor: Number(descriptor) };
    if (!stats) accessSync(dirname(real), constants.W_OK);
    return { type: "file", path: real };
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "ENOENT" ? new Error("its folder does not exist") : error;
  }
}
