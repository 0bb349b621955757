// The ways to begin on another track: a blank sheet, a seed, a bundled track or a file.
import { messageOf } from "../../math/errors.ts";
import { generateTrack } from "../../track/generate.ts";
import type { ParseOptions } from "../../track/parse.ts";
import type { TrackFile } from "../../track/types.ts";
import { button, el } from "../dom.ts";
import { closeButton } from "../icons.ts";
import { BUNDLED_TRACKS } from "../tracks/bundled.ts";
import { advisesOptions, importOptionsForm } from "../tracks/import-options.ts";

export interface TrackSources {
  /** The panel's section for seeds and bundled tracks. */
  readonly section: HTMLElement;
  /** What reading a file had to say, to lie over the map. */
  readonly report: HTMLElement;
  blank(): void;
  random(): void;
  pickFile(): void;
  openFile(file: File): void;
}

const MOST_SEED = 99_999;

export function createTrackSources(begin: (file: TrackFile) => void): TrackSources {
  const report = el("div", { class: "panel editor-report", hidden: true });
  const dismiss = (): boolean => report.toggleAttribute("hidden", true);

  function start(file: TrackFile): void {
    dismiss();
    begin(file);
  }

  function showReport(text: string, isError: boolean, file: File): void {
    const words = el("p", { class: isError ? "bad" : undefined, role: "alert", "data-testid": "editor-report" }, text);
    const form = advisesOptions(text) && importOptionsForm(text, (options) => void openFile(file, options));
    report.replaceChildren(el("div", { class: "stack" }, words, form), closeButton(dismiss, "Dismiss"));
    report.hidden = false;
  }

  async function openFile(file: File, options: ParseOptions = {}): Promise<void> {
    try {
      const [{ parseTrack }, { requireSize }] = await Promise.all([
        import("../../track/parse.ts"),
        import("../../track/import/text.ts"),
      ]);
      requireSize(file.size);
      const track = parseTrack(new Uint8Array(await file.arrayBuffer()), { ...options, fileName: file.name });
      start(track.file);
      // Warnings with a place are on the map already.
      const remarks = track.warnings.filter(({ at }) => !at).map(({ message }) => message);
      if (remarks.length > 0) showReport(remarks.join("\n"), false, file);
    } catch (error) {
      showReport(`${file.name} could not be opened.\n${messageOf(error)}`, true, file);
    }
  }

  const picker = el("input", {
    type: "file",
    hidden: true,
    "data-testid": "editor-file",
    onchange: () => {
      if (picker.files?.[0]) void openFile(picker.files[0]);
      // Or picking the same file again would do nothing.
      picker.value = "";
    },
  });
  const seed = el("input", { type: "number", required: true, value: 1, "data-testid": "editor-seed" });
  const generate = (event?: Event): void => {
    event?.preventDefault();
    seed.setCustomValidity(Number.isSafeInteger(seed.valueAsNumber) ? "" : "A seed is a whole number.");
    if (seed.reportValidity()) start(generateTrack(seed.valueAsNumber));
  };
  const bundled = [...BUNDLED_TRACKS].map(([id, file]) => button(file.name ?? id, () => start(file)));
  const section = el(
    "div",
    { class: "editor-section" },
    el("h3", {}, "Start from"),
    el(
      "form",
      { class: "editor-seed", novalidate: true, onsubmit: generate },
      el("label", { class: "editor-line" }, "Seed", seed),
      el("button", {}, "Generate"),
    ),
    el("div", { class: "row" }, ...bundled),
    picker,
  );
  return {
    section,
    report,
    blank: () => start({ version: 1, name: "My track", points: [] }),
    random() {
      seed.valueAsNumber = 1 + Math.floor(Math.random() * MOST_SEED);
      generate();
    },
    pickFile: () => picker.click(),
    openFile: (file) => void openFile(file),
  };
}
