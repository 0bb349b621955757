import { type Attributes, type Child, el, isTyping, svg } from "../dom/elements.ts";

export { type Attributes, type Child, el, isTyping, svg };

export function button(label: Child, onclick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  return el("button", { type: "button", onclick, ...attributes }, label);
}

/** A control with its label above it. */
export function field(label: string, control: HTMLElement): HTMLLabelElement {
  return el("label", { class: "field" }, el("span", { class: "caption" }, label), control);
}

/** Writes only a changed text, so that calling it on every frame costs no layout. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Gives `parent` these children. One that is there already, or its equal, is left alone, so that a click under way
 * still lands. If the focus was in one that goes, it passes to the element with the same `data-key`.
 */
export function redraw(parent: HTMLElement, children: readonly HTMLElement[]): void {
  const focused = parent.querySelector<HTMLElement>(":focus");
  const old = [...parent.children];
  const wanted = children.map((child) =>
    child.parentNode ? child : (old.find((other) => other.isEqualNode(child)) ?? child),
  );
  for (const child of old) if (!wanted.includes(child)) child.remove();
  for (const [index, child] of wanted.entries()) {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  }
  const key = focused === document.activeElement ? undefined : focused?.dataset.key;
  if (key) parent.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)?.focus();
}

/** Offers data to the user as a file. Characters that a file system might refuse are replaced. */
export function download(fileName: string, data: string | Uint8Array, type = "application/octet-stream"): void {
  const url = URL.createObjectURL(new Blob([data as BlobPart], { type }));
  el("a", { href: url, download: fileName.replace(/[\p{Cc}<>:"/\\|?*]/gu, "-") }).click();
  // Some browsers read the address only after the user has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
