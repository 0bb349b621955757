import { FIRST_RULES, RULES_VERSION } from "../../race/rules.ts";
import { type RecordFormat, type Store, type StoredRecord, storedRecord } from "./record.ts";

/**
 * Values kept by `lapKey`. Each key has a record of its own under each rules version, so that damage to one can't touch
 * another, and a lap set under one version neither blocks nor replaces a lap set under another.
 */
export class LapRecords<Value extends object> {
  private readonly records = new Map<string, StoredRecord<Value>>();

  constructor(
    private readonly name: string,
    private readonly format: RecordFormat<Value>,
    private readonly store?: () => Store,
  ) {}

  /** What was kept under today's rules. */
  load(key: string): Value | undefined {
    return this.record(key, RULES_VERSION).load();
  }

  /** What was kept under the latest earlier rules that have anything. */
  loadEarlier(key: string): Value | undefined {
    for (let rules = RULES_VERSION - 1; rules >= FIRST_RULES; rules--) {
      const value = this.record(key, rules).load();
      if (value) return value;
    }
    return undefined;
  }

  /** False if it will last only until the page closes. */
  save(key: string, value: Value): boolean {
    return this.record(key, RULES_VERSION).save({ rules: RULES_VERSION, ...value });
  }

  private record(key: string, rules: number): StoredRecord<Value> {
    const name = rules === FIRST_RULES ? `${this.name}.${key}` : `${this.name}.${key}.rules-${rules}`;
    const record = this.records.get(name) ?? storedRecord(name, this.format, this.store);
    this.records.set(name, record);
    return record;
  }
}
