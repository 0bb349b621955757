import { el } from "../dom.ts";
import type { Messages } from "../messages.ts";
import { takeDrop } from "./drop.ts";

/** Passes on whatever is picked with the file input, or dropped on the page while `takesDrops`. */
export function listenForFiles(
  picker: HTMLInputElement,
  takesDrops: () => boolean,
  onFile: (file: File) => Promise<void>,
  messages: Messages,
): void {
  const hint = el(
    "div",
    { class: "drop-hint", hidden: true },
    el("h2", {}, "Drop a track, car, replay, challenge, bot or backup"),
  );
  document.body.append(hint);

  function onPicked(): void {
    const file = picker.files?.[0];
    if (file) void onFile(file);
    // Emptied so that picking the same file again, once it is mended, is a change.
    picker.value = "";
  }
  picker.addEventListener("change", onPicked);
  // One may have been picked while the page was loading.
  onPicked();

  window.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    hint.hidden = !takesDrops();
  });
  window.addEventListener("dragleave", (event) => {
    if (event.relatedTarget === null) hint.hidden = true;
  });
  window.addEventListener("drop", (event) => {
    hint.hidden = true;
    if (takesDrops()) void takeDrop(event, onFile, messages);
    else if (event.dataTransfer?.files.length && !event.defaultPrevented) {
      event.preventDefault();
      messages.showError("This screen opens no files. Go back to the menu, and drop it there.");
    }
  });
}
