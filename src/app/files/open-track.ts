import type { ParseOptions } from "../../track/parse.ts";
import type { Track, TrackFile } from "../../track/types.ts";
import { button, el } from "../dom.ts";
import type { Messages } from "../messages.ts";
import { dialog, type Screens } from "../screens/screens.ts";
import { advisesOptions, importOptionsForm } from "../tracks/import-options.ts";
import { readTrackFile } from "../tracks/read-track-file.ts";

const WARNINGS_SHOWN = 3;
const DIALOG = "import-options";

export interface TrackTargets {
  messages: Messages;
  screens: Screens;
  /** Says whether the track was taken. */
  useTrack(track: Track): Promise<boolean>;
  editUnfinished(file: TrackFile): void;
}

export function failureText(file: File, reason: string): string {
  return reason.includes(file.name) ? reason : `${file.name} could not be opened.\n${reason}`;
}

/** All that the importer said. Its advice names command-line flags, so the form has the same options. */
function showOptions(targets: TrackTargets, file: File, advice: string, typed: ParseOptions | undefined): void {
  const { messages, screens } = targets;
  messages.clear();
  if (screens.current === DIALOG) screens.close();
  const form = importOptionsForm(advice, typed, (options) => void openTrack(targets, file, options));
  const words = el("p", { class: "import-advice", role: "alert", "data-testid": "import-advice" }, advice);
  const body = el("div", { class: "body stack" }, words, form);
  screens.push({ name: DIALOG, element: dialog(DIALOG, "Import options", () => screens.close(), body) });
}

/** Races on a file's track, or says why it can't and offers what may help. */
export async function openTrack(targets: TrackTargets, file: File, options?: ParseOptions): Promise<void> {
  const { messages, useTrack, editUnfinished } = targets;
  const offer = (label: string, advice: string) => button(label, () => showOptions(targets, file, advice, options));
  const { track, unfinished, fault = "" } = await readTrackFile(file, options);
  if (!track) {
    const text = failureText(file, fault);
    if (options) showOptions(targets, file, fault, options);
    else if (advisesOptions(fault)) messages.showError(text, offer("Import options…", fault));
    else messages.showError(text, unfinished && button("Open in the editor", () => editUnfinished(unfinished)));
    return;
  }
  if (!(await useTrack(track)) || track.warnings.length === 0) return;
  const lines = track.warnings.map(({ message }) => message);
  const all = lines.join("\n");
  const more = lines.length - WARNINGS_SHOWN;
  if (more > 0) messages.notify(`${lines.slice(0, -more).join("\n")}\nAnd ${more} more.`, offer("Show all…", all));
  else messages.notify(all, advisesOptions(all) ? offer("Import options…", all) : undefined);
}
