import { el } from "../dom.ts";

/** Passes on whatever is picked with the file input, or dropped on the page while `takesDrops`. */
export function listenForFiles(
  picker: HTMLInputElement,
  takesDrops: () => boolean,
  onFile: (file: File) => Promise<void>,
  warn: (message: string) => void,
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
  window.addEventListener("drop", async (event) => {
    hint.hidden = true;
    const [file, another] = event.dataTransfer?.files ?? [];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    if (!takesDrops()) return;
    await onFile(file);
    if (another) warn(`Only ${file.name} was read. Drop one file at a time.`);
  });
}
