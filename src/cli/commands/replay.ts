import { readFileSync, statSync } from "node:fs";
import type { Command } from "commander";
import { loadHavok } from "../../host/havok.ts";
import { InputError } from "../../math/errors.ts";
import type { Entry } from "../../race/entry.ts";
import type { Frame } from "../../race/frame.ts";
import { checkRecording } from "../../race/replay/check.ts";
import { readRecording } from "../../race/replay/read.ts";
import { MOST_FILE_BYTES } from "../../race/replay/signature.ts";
import { verifyRecording } from "../../race/replay/verify.ts";
import { otherRules, RULES_VERSION } from "../../race/rules.ts";
import { printable } from "../../track/import/text.ts";
import { fileFault } from "../file-fault.ts";
import { interruptible } from "../interrupt.ts";
import { requireSeparateOutputs } from "../output-paths.ts";
import { Progress } from "../progress.ts";
import { PLOT_HELP, printRace, TELEMETRY_HELP } from "../race-output.ts";
import { ReplayFiles } from "../replay-files.ts";

interface ReplayFlags {
  json?: boolean;
  strict?: boolean;
  telemetry?: string;
  plot?: string;
}

function readBytes(path: string): Uint8Array {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw new Error("it is a folder");
    if (stats.isCharacterDevice()) throw new Error("it is a device");
    if (stats.size > MOST_FILE_BYTES) throw new Error(`it is over the limit of ${MOST_FILE_BYTES / 1e6} MB`);
    return readFileSync(path);
  } catch (error) {
    throw new InputError(`The file cannot be read: ${fileFault(error)}.`);
  }
}

async function replay(path: string, { json, strict, telemetry, plot }: ReplayFlags): Promise<void> {
  requireSeparateOutputs([telemetry, plot], [path]);
  const files = new ReplayFiles({ telemetry, plot });
  const progress = new Progress("Replaying");
  try {
    const recording = readRecording(readBytes(path));
    const { rules, hosted, ticks, complete, commands } = recording.header;
    const otherwise = otherRules(rules);
    const other = otherwise ? `under ${otherwise} (${rules}, not ${RULES_VERSION})` : hosted && "in a host's scene";
    const onTick = (frame: Frame, entries?: readonly Entry[]): void => {
      if (frame.tick % 60 === 0) progress.update(frame.tick / ticks);
      files.add(recording.track, frame, entries);
    };
    const result = other
      ? { ...checkRecording(recording, recording.track, onTick), verified: false as const }
      : verifyRecording(await loadHavok(), recording, recording.track, onTick);
    progress.finish();
    printRace(result, json);
    if (!complete) console.error("The recording stops before the end of its race, so this is the result so far.");
    // A tuned car's time verifies too, and must not pass for a standard car's.
    if (commands.some(({ command }) => command.type === "tuneCar" && Object.keys(command.tuning ?? {}).length > 0)) {
      console.error("Cars were tuned in this race, so its times are not those of the standard presets.");
    }
    if (other) {
      const reason = `The recording was made ${other}, so it was not run again.`;
      if (strict) throw new InputError(`${reason} With --strict, that is a failure.`);
      console.error(`Not verified. ${reason} This is its stored result, which agrees with its stored poses.`);
    } else if (!json) console.log("\nVerified: the recorded controls give this same race.");
    await interruptible(async () => {
      const faults = await files.save(recording.track, result);
      if (faults.length > 0) throw new Error(faults.join(" "));
    });
  } catch (error) {
    progress.finish();
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${printable(path)}: ${error.message.split("\n").map(printable).join("\n")}`);
  }
}

export function addReplayCommand(program: Command): void {
  program
    .command("replay")
    .description("run a recording again from its controls, and verify it")
    .argument("<file>", "a recording from race --record, or saved in the game")
    .option("--json", "print the race's result as JSON")
    .option("--strict", "exit with 2 if it was made under other rules or in a host's scene, and so can't be run again")
    .option("--telemetry <file>", TELEMETRY_HELP)
    .option("--plot <file>", PLOT_HELP)
    .action(replay);
}
