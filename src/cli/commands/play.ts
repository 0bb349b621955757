import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { Command } from "commander";
import sirv from "sirv";
import { InputError } from "../../math/errors.ts";
import { wholeNumber } from "../arguments.ts";
import { packagePath } from "../package.ts";

/** The browser stores everything by host and port, so localhost at the usual port is kept to where it can be. */
const USUAL_PORT = 4173;
const ANY_PORT = 0;

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "EADDRINUSE" && code !== "EACCES") throw error;
    throw new InputError(
      `Port ${port} is ${code === "EACCES" ? "not allowed" : "in use"}. Choose another with --port.`,
    );
  }
}

/** Whether another server holds this port on ::1, where a browser looks for localhost first. If none does, we do. */
async function isHeldOnIpv6(server: Server, port: number): Promise<boolean> {
  try {
    await once(server.listen(port, "::1"), "listening");
    return false;
  } catch (error) {
    // Any other error means that this computer has no such address.
    return (error as NodeJS.ErrnoException).code === "EADDRINUSE";
  }
}

async function play({ port: asked }: { port?: number }): Promise<void> {
  const page = packagePath("dist", "page");
  if (!existsSync(page)) throw new Error("The game has not been built. Run npm run build first.");
  const files = sirv(page, { dev: true, etag: true });
  const server = createServer(files);
  if (asked === undefined) await listen(server, USUAL_PORT).catch(() => listen(server, ANY_PORT));
  else await listen(server, asked);
  const { port } = server.address() as AddressInfo;
  const address = `${(await isHeldOnIpv6(createServer(files), port)) ? "127.0.0.1" : "localhost"}:${port}`;
  console.log(`Whisker is at http://${address}/`);
  const usual = `localhost:${asked || USUAL_PORT}`;
  if (asked !== ANY_PORT && address !== usual) {
    console.error(`Another program has ${usual}. What the browser stored at that address won't be seen at this one.`);
  }
  console.error("Press Ctrl+C to stop.");
}

export function addPlayCommand(program: Command): void {
  program
    .command("play")
    .description("serve the game on this computer")
    .option(
      "--port <n>",
      `the port (default: ${USUAL_PORT}, or a free one if that is taken)`,
      wholeNumber("--port", 0, 65_535),
    )
    .action(play);
}
