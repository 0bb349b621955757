import { GhostLap, type PackedGhost } from "../../race/replay/ghost.ts";
import { fromBase64, toBase64 } from "../storage/base64.ts";
import { LapRecords } from "../storage/lap-records.ts";
import { fieldsOf, type Store } from "../storage/record.ts";

type StoredGhost = Omit<PackedGhost, "data"> & { /** Base64. */ readonly data: string };

function openGhost(stored: StoredGhost): GhostLap {
  return new GhostLap({ ...stored, data: fromBase64(stored.data) });
}

function readGhost(data: unknown): StoredGhost {
  const stored = fieldsOf(data) as StoredGhost;
  // It throws if the lap is damaged.
  openGhost(stored);
  return stored;
}

/** The best lap's poses, by `lapKey`. */
export class GhostStore {
  private readonly records: LapRecords<StoredGhost>;

  constructor(store?: () => Store) {
    this.records = new LapRecords("ghost", { version: 1, read: readGhost }, store);
  }

  /** The ghost of today's rules, or else one set under earlier rules. */
  load(key: string): { lap: GhostLap; isEarlier: boolean } | undefined {
    const current = this.records.load(key);
    const stored = current ?? this.records.loadEarlier(key);
    return stored && { lap: openGhost(stored), isEarlier: !current };
  }

  save(key: string, ghost: PackedGhost): void {
    this.records.save(key, { ...ghost, data: toBase64(ghost.data) });
  }
}
