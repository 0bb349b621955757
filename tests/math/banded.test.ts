import { expect, test } from "vitest";
import { BandedSystem } from "../../src/math/banded.ts";
import { createRandom } from "../../src/math/random.ts";

const cases = [false, true].flatMap((closed) =>
  [1, 2, 3].flatMap((reach) => [8, 9, 40].map((size) => [size, reach, closed])),
);

test.each(cases)("%i unknowns of reach %i are found, again and again (closed: %s)", (size, reach, closed) => {
  const random = createRandom(size);
  const system = new BandedSystem(size, reach, closed);
  for (let round = 0; round < 2; round++) {
    const wanted = Float64Array.from({ length: size }, random);
    const values = new Float64Array(size);
    system.clear();
    for (let i = 0; i < size; i++) {
      for (let apart = 0; apart <= reach && (closed || i + apart < size); apart++) {
        const j = (i + apart) % size;
        const entry = random() - 0.5 + (apart === 0 ? 6 : 0);
        system.add(i, j, entry);
        values[i] += entry * wanted[j];
        if (apart > 0) values[j] += entry * wanted[i];
      }
    }
    system.factorise();
    system.solve(values);
    for (let i = 0; i < size; i++) expect(values[i]).toBeCloseTo(wanted[i], 12);
  }
});
