import { strFromU8, strToU8 } from "fflate";
import { GhostLap, type PackedGhost } from "../../race/replay/ghost.ts";
import { fieldsOf, type StoredRecord, storedRecord } from "../storage/record.ts";

type StoredGhost = Omit<PackedGhost, "data"> & { /** Base64. */ readonly data: string };

function openGhost(stored: StoredGhost): GhostLap {
  return new GhostLap({ ...stored, data: strToU8(atob(stored.data), true) });
}

/** The best lap's poses for each track and car, in a record each, so that a damaged one spoils no other. */
export class GhostStore {
  private readonly records = new Map<string, StoredRecord<StoredGhost>>();
  private readonly storage: Parameters<typeof storedRecord>[2];

  constructor(storage?: Parameters<typeof storedRecord>[2]) {
    this.storage = storage;
  }

  load(key: string): GhostLap | undefined {
    const stored = this.recordOf(key).load();
    return stored && openGhost(stored);
  }

  save(key: string, ghost: PackedGhost): void {
    this.recordOf(key).save({ ...ghost, data: btoa(strFromU8(ghost.data, true)) });
  }

  private recordOf(key: string): StoredRecord<StoredGhost> {
    const read = (data: unknown): StoredGhost => {
      const stored = fieldsOf(data) as StoredGhost;
      // It throws if the lap is damaged.
      openGhost(stored);
      return stored;
    };
    const record = this.records.get(key) ?? storedRecord(`ghost.${key}`, { version: 1, read }, this.storage);
    this.records.set(key, record);
    return record;
  }
}
