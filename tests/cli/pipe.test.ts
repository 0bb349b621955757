import { expect, test } from "vitest";
import { encodeMessage, MessageReader } from "../../src/cli/pipe/messages.ts";
import { EnvironmentServer } from "../../src/cli/pipe/server.ts";
import { loadHavok } from "../../src/host/havok.ts";

test("messages come whole however the stream is cut", () => {
  const stream = Buffer.concat([encodeMessage({ é: 1 }, [Float32Array.of(0.5, -2)]), encodeMessage({})]);
  for (let size = 1; size <= stream.length; size++) {
    const reader = new MessageReader();
    const messages = [];
    for (let at = 0; at < stream.length; at += size) messages.push(...reader.read(stream.subarray(at, at + size)));
    expect(messages.map(({ head, body }) => [head, ...new Float32Array(body.buffer)])).toEqual([
      [{ é: 1 }, 0.5, -2],
      [{}],
    ]);
  }
});

// An installed Python package must go on working with later releases, so these are its own requests.
test("protocol 1 opens, resets and steps, and another is refused", async () => {
  const server = new EnvironmentServer(await loadHavok());
  const ask = (head, actions = []) => {
    const [reply] = new MessageReader().read(
      server.answer({ head, body: new Uint8Array(Float32Array.from(actions).buffer) }),
    );
    return reply;
  };
  const options = { cars: 2, tracks: ["kart"], car: "kart", ending: { seconds: 0.1 } };
  expect(ask({ do: "open", protocol: 2, options }).head.error).toContain("speaks protocol 1, not 2");
  const { observationNames, actionNames } = ask({ do: "open", protocol: 1, options }).head;
  expect(actionNames).toEqual(["steer", "pedal"]);
  const row = 4 * observationNames.length;
  const { body: seen } = ask({ do: "reset", cars: [0, 1].map((car) => [car, 5]) });
  expect(seen.subarray(row)).toEqual(seen.subarray(0, row));
  const { head, body } = ask({ do: "step" }, [0, 1, 0, 1]);
  expect(head.episodes).toMatchObject([0, 1].map((car) => [car, { ending: "seconds", steps: 1 }]));
  expect([...body.subarray(2 * (row + 4))]).toEqual([0, 0, 1, 1]);
  expect([...ask({ do: "step" }, [0, 1, 0, 1]).body.subarray(2 * row)]).toEqual(Array(12).fill(0));
});
