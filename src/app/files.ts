import { InputError, messageOf } from "../math/errors.ts";
import { isRecording } from "../race/replay/signature.ts";
import type { ParseOptions } from "../track/parse.ts";
import { button, el } from "./dom.ts";
import type { Page } from "./page.ts";
import { dialog } from "./screens/screens.ts";
import { advisesOptions, importOptionsForm } from "./tracks/import-options.ts";

/** Past this a file is not even read. Each reader has a lower limit of its own. */
const MOST_MEGABYTES = 256;
const WARNINGS_SHOWN = 3;

function refusal(file: File, error: unknown): string {
  const reason = messageOf(error);
  return reason.includes(file.name) ? reason : `${file.name} could not be opened.\n${reason}`;
}

/** The importer's advice names command-line flags, so this button leads to the same options. */
function optionsButton(
  { messages, screens }: Page,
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
    screens.open({ name, element: dialog(name, "Import options", () => screens.close(), body) });
  });
}

async function openTrack(page: Page, file: File, bytes: Uint8Array, options: ParseOptions = {}): Promise<void> {
  const { flow, messages } = page;
  const retry = (chosen: ParseOptions) => void openTrack(page, file, bytes, chosen);
  const offerOptions = (advice: string) => (advisesOptions(advice) ? optionsButton(page, advice, retry) : undefined);
  try {
    const { parseTrack } = await import("../track/parse.ts");
    const track = parseTrack(bytes, { ...options, fileName: file.name });
    if (!(await flow.useTrack(track)) || track.warnings.length === 0) return;
    const lines = track.warnings.slice(0, WARNINGS_SHOWN).map(({ message }) => message);
    const more = track.warnings.length - lines.length;
    if (more > 0) lines.push(`And ${more} more, which the track editor shows on its map.`);
    messages.notify(lines.join("\n"), offerOptions(lines.join("\n")));
  } catch (error) {
    messages.showError(refusal(file, error), offerOptions(messageOf(error)));
  }
}

async function openFile(page: Page, file: File): Promise<void> {
  page.messages.clear();
  try {
    if (file.size > MOST_MEGABYTES * 1e6) throw new InputError(`It is over ${MOST_MEGABYTES} MB.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (isRecording(bytes) || /\.whisker$/i.test(file.name)) {
      page.replays.open(bytes);
      page.screens.closeAll();
    } else if (/\.m?js$/i.test(file.name)) {
      await page.dock.open("bots", file);
    } else {
      await openTrack(page, file, bytes);
    }
  } catch (error) {
    page.messages.showError(refusal(file, error));
  }
}

/** Opens whatever is picked with the file input or dropped on the page: a track, a replay or a bot. */
export function acceptFiles(page: Page, picker: HTMLInputElement): void {
  const hint = el("div", { class: "drop-hint", hidden: true }, el("h2", {}, "Drop a track, replay or bot"));
  document.body.append(hint);

  function openPicked(): void {
    const file = picker.files?.[0];
    if (file) void openFile(page, file);
    // Emptied so that picking the same file again, once it is mended, is a change.
    picker.value = "";
  }
  picker.addEventListener("change", openPicked);
  // One may have been picked while the page was loading.
  openPicked();

  window.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    hint.hidden = page.tools.current !== undefined;
  });
  window.addEventListener("dragleave", (event) => {
    if (event.relatedTarget === null) hint.hidden = true;
  });
  window.addEventListener("drop", (event) => {
    hint.hidden = true;
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    if (!page.tools.current) void openFile(page, file);
  });
}
