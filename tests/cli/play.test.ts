import { once } from "node:events";
import { createServer } from "node:http";
import { networkInterfaces } from "node:os";
import { expect, onTestFinished, test } from "vitest";
import { commandFolder } from "../support/command.ts";

const { start } = commandFolder();
const hasIpv6 = Object.values(networkInterfaces()).some((list) => list.some(({ address }) => address === "::1"));
const pageAt = async (address) => (await fetch(address)).text();

async function play(port) {
  const { child, printed } = start(`play --port ${port}`);
  onTestFinished(() => child.kill());
  await printed("Ctrl+C");
  const { stdout, stderr } = await printed("http:");
  return { address: new URL(/http:\S+/.exec(stdout)[0]), stderr };
}

test("play is at localhost, where earlier releases stored things, whichever address that means", async () => {
  const { address } = await play(0);
  expect(address.hostname).toBe("localhost");
  for (const host of hasIpv6 ? ["127.0.0.1", "[::1]"] : ["127.0.0.1"]) {
    expect(await pageAt(`http://${host}:${address.port}/`)).toContain("<title>Whisker");
  }
});

test.runIf(hasIpv6)("if another server has the port on ::1, it prints an address that is its own", async () => {
  const other = createServer((_, response) => response.end("other")).listen(0, "::1");
  onTestFinished(() => other.close());
  await once(other, "listening");
  const { port } = other.address();
  const { address, stderr } = await play(port);
  expect(address.host).toBe(`127.0.0.1:${port}`);
  expect(await pageAt(address)).toContain("<title>Whisker");
  expect(stderr).toContain(`Another program has localhost:${port}`);
});
