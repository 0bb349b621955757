import { describe, expect, test } from "vitest";
import { newerRecordFound, storedRecord } from "../../../src/app/storage/record.ts";
import { memoryStore } from "../../support/memory-store.ts";

const FORMAT = { version: 2, read: (data, version) => (version === 1 ? Number(data.old) : data.valueOf()) };
const refuse = () => {
  throw new Error("refused");
};

describe("a stored record", () => {
  test("gives a later visit what was saved", () => {
    const { store } = memoryStore();
    expect(storedRecord("n", FORMAT, store).load()).toBeUndefined();
    expect(storedRecord("n", FORMAT, store).save(7)).toBe(true);
    expect(storedRecord("n", FORMAT, store).load()).toBe(7);
  });

  test("reads an earlier version", () => {
    const { store } = memoryStore({ "whisker.n": '{"version":1,"data":{"old":"5"}}' });
    expect(storedRecord("n", FORMAT, store).load()).toBe(5);
  });

  test("neither reads nor replaces a newer version, and tells of it", async () => {
    const newer = '{"version":3,"data":1}';
    const { store, contents } = memoryStore({ "whisker.n": newer });
    const record = storedRecord("n", FORMAT, store);
    expect(record.load()).toBeUndefined();
    expect(record.save(7)).toBe(false);
    expect(record.load()).toBe(7);
    expect(contents).toEqual({ "whisker.n": newer });
    expect(await Promise.race([newerRecordFound, "untold"])).toBeUndefined();
  });

  test.each(['{"version":2,"da', "null", "[]", "", '{"version":"2","data":1}', '{"version":2,"data":null}'])(
    "sets damaged text aside before replacing it: %j",
    (damaged) => {
      const { store, contents } = memoryStore({ "whisker.n": damaged });
      const record = storedRecord("n", FORMAT, store);
      expect(record.load()).toBeUndefined();
      expect(record.save(7)).toBe(true);
      expect(contents["whisker.n.damaged"]).toBe(damaged);
    },
  );

  test("merges a change key by key with what another tab has stored", () => {
    const { store } = memoryStore();
    const open = () => storedRecord("n", { version: 1, read: (data) => data }, store);
    const seen = { keys: { left: ["A"], right: ["D"], horn: ["H"] }, volume: 1 };
    open().merge(seen, { ...seen, keys: { left: ["J", "K"], right: ["D"] } });
    open().merge(seen, { keys: { ...seen.keys, right: [] }, volume: 0 });
    expect(open().load()).toEqual({ keys: { left: ["J", "K"], right: [] }, volume: 0 });
  });

  test("lasts for the visit where storage is blocked", () => {
    const record = storedRecord("n", FORMAT, refuse);
    expect(record.load()).toBeUndefined();
    expect(record.save(7)).toBe(false);
    expect(record.load()).toBe(7);
  });

  test("keeps the old value stored where storage is full", () => {
    const { store, storage } = memoryStore();
    const record = storedRecord("n", FORMAT, store);
    record.save(1);
    storage.setItem = refuse;
    expect(record.save(2)).toBe(false);
    expect(record.load()).toBe(2);
    expect(storedRecord("n", FORMAT, store).load()).toBe(1);
  });
});
