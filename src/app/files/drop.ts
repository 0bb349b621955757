import type { Messages } from "../messages.ts";

/** Opens the file of a drop that nothing else has taken. One thing can be open at a time, so of several it says which. */
export async function takeDrop(
  event: DragEvent,
  open: (file: File) => Promise<void>,
  messages: Pick<Messages, "showLasting">,
): Promise<void> {
  const [file, another] = event.dataTransfer?.files ?? [];
  if (!file || event.defaultPrevented) return;
  event.preventDefault();
  await open(file);
  if (another) messages.showLasting(`Only ${file.name} was read. Drop one file at a time.`);
}

/** For a tool that fills the window: it has every drop before the page does, until `signal` aborts. */
export function takeDrops(
  open: (file: File) => Promise<void>,
  messages: Pick<Messages, "showLasting">,
  signal: AbortSignal,
): void {
  window.addEventListener("drop", (event) => void takeDrop(event, open, messages), { capture: true, signal });
}
