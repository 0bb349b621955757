// The ways to begin on another track: a blank sheet, a seed, a bundled track or a file.

import { BUNDLED_TRACKS } from "../../track/bundled.ts";
import type { ParseOptions } from "../../track/parse.ts";
import { button, el } from "../dom.ts";
import { kindOfFile } from "../files/file-kind.ts";
import { closeButton } from "../icons.ts";
import { GENERATORS } from "../tracks/generators.ts";
import { advisesOptions, importOptionsForm } from "../tracks/import-options.ts";
import { readTrackFile } from "../tracks/read-track-file.ts";
import { ownVersionOf } from "../tracks/track-shelf.ts";
import type { Workbench } from "./workbench.ts";

export interface TrackSources {
  /** The panel's section for seeds and bundled tracks. */
  readonly section: HTMLElement;
  /** What reading a file had to say, to lie over the map. */
  readonly report: HTMLElement;
  dismiss(): void;
  showFailure(text: string): void;
  blank(): void;
  random(): void;
  pickFile(): void;
  openFile(file: File): Promise<void>;
}

const MOST_SEED = 99_999;

export function createTrackSources(bench: Workbench): TrackSources {
  const report = el("div", { class: "panel editor-report", hidden: true });
  const dismiss = (): boolean => report.toggleAttribute("hidden", true);

  function showReport(text: string, isError: boolean, form?: HTMLElement): void {
    const words = el("p", { class: isError ? "bad" : undefined, role: "alert", "data-testid": "editor-report" }, text);
    report.replaceChildren(el("div", { class: "stack" }, words, form), closeButton(dismiss, "Dismiss"));
    report.hidden = false;
  }

  async function openFile(file: File, options?: ParseOptions): Promise<void> {
    // A file that can't be read at all is left to the track's reader, which says why.
    const kind = await kindOfFile(file).catch(() => "track");
    if (kind !== "track") return showReport(`${file.name} is a ${kind}. Press Menu, and open it there.`, true);
    const { track, unfinished, fault } = await readTrackFile(file, options);
    const opened = track?.file ?? unfinished;
    if (opened) bench.add(opened);
    // Warnings with a place are on the map already, and so are the faults of an unfinished track.
    const remarks = track?.warnings.filter(({ at }) => !at).map(({ message }) => message) ?? [];
    const text = fault ?? remarks.join("\n");
    const hasForm = advisesOptions(text) || (options !== undefined && !opened);
    const form = hasForm ? importOptionsForm(text, options, (chosen) => void openFile(file, chosen)) : undefined;
    if (!opened) showReport(`${file.name} could not be opened.\n${text}`, true, form);
    else if (form || remarks.length > 0) showReport(text, false, form);
    else dismiss();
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
  const isStage = el("input", { type: "checkbox", "data-testid": "editor-seed-stage" });
  const generate = (event?: Event): void => {
    event?.preventDefault();
    seed.setCustomValidity(Number.isSafeInteger(seed.valueAsNumber) ? "" : "A seed is a whole number.");
    if (seed.reportValidity()) bench.add(GENERATORS[isStage.checked ? "stage" : "loop"](seed.valueAsNumber));
  };
  const bundled = [...BUNDLED_TRACKS].map(([id, file]) =>
    button(file.name ?? id, () => bench.begin(ownVersionOf(file, bench.library))),
  );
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
    el("label", { class: "row" }, isStage, "Generate stages"),
    el("div", { class: "row" }, ...bundled),
    picker,
  );
  return {
    section,
    report,
    dismiss,
    showFailure: (text) => showReport(text, true),
    blank: () => bench.beginBlank(),
    random() {
      seed.valueAsNumber = 1 + Math.floor(Math.random() * MOST_SEED);
      generate();
    },
    pickFile: () => picker.click(),
    openFile,
  };
}
