import type { Command } from "commander";
import { loadHavok } from "../../host/havok.ts";
import { InputError } from "../../math/errors.ts";
import { MessageReader } from "../pipe/messages.ts";
import type { Request } from "../pipe/server.ts";

/** It ends when its input does, so it never outlives the program that started it. */
async function pipe(): Promise<void> {
  if (process.stdin.isTTY) throw new InputError("This command is run by the Python package: see docs/learning.md.");
  const { EnvironmentServer } = await import("../pipe/server.ts");
  const server = new EnvironmentServer(await loadHavok());
  const reader = new MessageReader<Request>();
  process.stdin.on("data", (chunk: Buffer) => {
    for (const message of reader.read(chunk)) process.stdout.write(server.answer(message));
  });
}

export function addPipeCommand(program: Command): void {
  program.command("pipe", { hidden: true }).description("run an environment for the Python package").action(pipe);
}
