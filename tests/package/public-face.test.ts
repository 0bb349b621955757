// Exports, their types, commands and flags keep working from one release to the next, so they are listed in public-face/.
// To change a list on purpose, run `npm run pin`, read the diff, and commit it. A line may be added; one that is changed
// or gone is a break unless every program that used it still works. A list that is missing fails, and is never made here.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/program.ts";
import { publicTypes } from "../support/public-types.ts";

async function expectPinned(name, text) {
  const file = resolve("tests/package/public-face", name);
  // Outside CI, Vitest would write a missing file and pass.
  expect(existsSync(file), `${file} is missing`).toBe(true);
  await expect(text).toMatchFileSnapshot(file);
}

function describeInput(usage, { defaultValue, argChoices, mandatory, conflictsWith = [] }) {
  const facts = [
    mandatory && "required",
    defaultValue !== undefined && `default ${JSON.stringify(defaultValue)}`,
    argChoices && `one of ${argChoices.join(", ")}`,
    conflictsWith.length > 0 && `not with ${conflictsWith.toSorted().join(", ")}`,
  ];
  return `  ${[usage, ...facts.filter(Boolean)].join("; ")}`;
}

function describeCommand(command, path) {
  const inputs = command.registeredArguments.map((input) => {
    const name = input.name() + (input.variadic ? "..." : "");
    return describeInput(input.required ? `<${name}>` : `[${name}]`, input);
  });
  const flags = command.options.map((option) => describeInput(option.flags, option)).sort();
  const own = [[path, ...command.aliases()].join(" | "), ...inputs, ...flags].join("\n");
  return [own, ...command.commands.flatMap((each) => describeCommand(each, `${path} ${each.name()}`)).sort()];
}

test("the exports, and every type that they reach, are as pinned", () => expectPinned("types.txt", publicTypes()));

test("the commands, with their arguments and flags, are as pinned", () =>
  expectPinned("commands.txt", `${describeCommand(createProgram(), "whisker").join("\n\n")}\n`));
