#!/usr/bin/env node
import { CommanderError } from "commander";
import { InputError, messageOf } from "../math/errors.ts";
import { createProgram } from "./program.ts";

const BAD_INPUT = 2;
const FAILURE = 1;

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : FAILURE));

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else {
    console.error(`Error: ${messageOf(error)}`);
    process.exitCode = error instanceof InputError ? BAD_INPUT : FAILURE;
  }
}
