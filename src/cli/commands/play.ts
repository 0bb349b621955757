import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { Command } from "commander";
import sirv from "sirv";
import { InputError } from "../../math/errors.ts";
import { wholeNumber } from "../arguments.ts";
import { packagePath } from "../package.ts";

/** The browser keeps settings and best laps by port, so the usual one is tried first. */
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

async function play({ port }: { port?: number }): Promise<void> {
  const page = packagePath("dist", "page");
  if (!existsSync(page)) throw new Error("The game has not been built. Run npm run build first.");
  const server = createServer(sirv(page, { dev: true, etag: true }));
  if (port === undefined) await listen(server, USUAL_PORT).catch(() => listen(server, ANY_PORT));
  else await listen(server, port);
  console.log(`Whisker is at http://localhost:${(server.address() as AddressInfo).port}/`);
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
