import { InputError, messageOf } from "../../math/errors.ts";
import { isRecording } from "../../race/replay/signature.ts";
import type { ParseOptions } from "../../track/parse.ts";
import type { Track } from "../../track/types.ts";
import { button, el } from "../dom.ts";
import type { Messages } from "../messages.ts";
import { dialog, type Screens } from "../screens/screens.ts";
import { advisesOptions, importOptionsForm } from "../tracks/import-options.ts";

/** Past this a file is not even read. Each reader has a lower limit of its own. */
const MOST_MEGABYTES = 256;
const WARNINGS_SHOWN = 3;

/** Where each kind of file goes, and where to report on it. */
export interface FileTargets {
  messages: Messages;
  screens: Screens;
  /** Says whether the track was taken. */
  useTrack(track: Track): Promise<boolean>;
  openReplay(bytes: Uint8Array): void;
  openBot(file: File): Promise<void>;
}

function failureText(file: File, error: unknown): string {
  const reason = messageOf(error);
  return reason.includes(file.name) ? reason : `${file.name} could not be opened.\n${reason}`;
}

/** The importer's advice names command-line flags, so this button leads to the same options. */
function optionsButton(
  { messages, screens }: FileTargets,
  advice: string,
  retry: (options: ParseOptions) => void,
): HTMLElement {
  const name = "import-options";
  const form = importOptionsForm(advice, (options) => {
    screens.close();
    retry(options);
  });
  return button("Import options…", () => {
    messages.clear();
    if (screens.current === name) screens.close();
    const body = el("div", { class: "body stack" }, el("p", { class: "muted" }, advice), form);
    screens.push({ name, element: dialog(name, "Import options", () => screens.close(), body) });
  });
}

async function openTrack(targets: FileTargets, file: File, bytes: Uint8Array, options?: ParseOptions): Promise<void> {
  const { useTrack, messages } = targets;
  const retry = (chosen: ParseOptions) => void openTrack(targets, file, bytes, chosen);
  const offerOptions = (advice: string) => (advisesOptions(advice) ? optionsButton(targets, advice, retry) : undefined);
  try {
    const { parseTrack } = await import("../../track/parse.ts");
    const track = parseTrack(bytes, { ...options, fileName: file.name });
    if (!(await useTrack(track)) || track.warnings.length === 0) return;
    const lines = track.warnings.slice(0, WARNINGS_SHOWN).map(({ message }) => message);
    const more = track.warnings.length - lines.length;
    if (more > 0) lines.push(`And ${more} more, which the track editor shows on its map.`);
    messages.notify(lines.join("\n"), offerOptions(lines.join("\n")));
  } catch (error) {
    messages.showError(failureText(file, error), offerOptions(messageOf(error)));
  }
}

/** Opens a track, a replay or a bot, or shows why it can't. */
export async function openFile(file: File, targets: FileTargets): Promise<void> {
  const { messages, screens, openReplay, openBot } = targets;
  messages.clear();
  try {
    if (file.size > MOST_MEGABYTES * 1e6) throw new InputError(`It is over ${MOST_MEGABYTES} MB.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (isRecording(bytes) || /\.whisker$/i.test(file.name)) {
      openReplay(bytes);
      screens.closeAll();
    } else if (/\.m?js$/i.test(file.name)) {
      await openBot(file);
    } else {
      await openTrack(targets, file, bytes);
    }
  } catch (error) {
    messages.showError(failureText(file, error));
  }
}
