#!/usr/bin/env node
import { CommanderError } from "commander";
import { InputError, messageOf } from "../math/errors.ts";
import { guardStandardStreams } from "./output/standard-streams.ts";
import { createProgram } from "./program.ts";

const BAD_INPUT = 2;
const FAILURE = 1;

guardStandardStreams();

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    if (error.exitCode !== 0) process.exitCode = BAD_INPUT;
  } else {
    console.error(`Error: ${messageOf(error)}`);
    process.exitCode = error instanceof InputError ? BAD_INPUT : FAILURE;
  }
}
