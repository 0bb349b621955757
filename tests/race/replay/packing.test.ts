import fc from "fast-check";
import { expect, test } from "vitest";
import { pack, unpack } from "../../../src/race/replay/packing.ts";

const shape = { rows: 5, groups: 2, smooth: [true, false] };

test("packing loses nothing, even at the limits of 32 bits", () => {
  const holds = (values) => void expect(unpack(pack([{ ...shape, values }]), [shape])).toEqual([values]);
  fc.assert(fc.property(fc.int32Array({ minLength: 20, maxLength: 20 }), holds), { seed: 1 });
});

test("data for another shape is refused", () => {
  const packed = pack([{ ...shape, values: new Int32Array(20).fill(1000) }]);
  for (const rows of [0, 4, 6]) expect(() => unpack(packed, [{ ...shape, rows }])).toThrow();
});
