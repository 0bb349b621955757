export type Child = Node | string | number | false | null | undefined;

type Listeners = { [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => void };
/** Attributes by their HTML names, and listeners such as `onclick`. */
export type Attributes = Listeners & {
  [name: string]: string | number | boolean | undefined | ((event: never) => void);
};

/**
 * Builds an element: `el("button", { class: "primary", onclick: save }, "Save")`. Strings become text, never markup.
 * An attribute that is `undefined` or `false` is left out, but `aria-*` keeps "false".
 */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value !== undefined) element.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child || child === 0) element.append(typeof child === "number" ? String(child) : child);
  }
  return element;
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number> = {},
  ...children: Node[]
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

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

/** Whether keys pressed on this target are meant for it, and so must not drive. */
export function isTyping(target: EventTarget | null): boolean {
  return target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea, select"));
}

/** Offers data to the user as a file. Characters that a file system might refuse are replaced. */
export function download(fileName: string, data: string | Uint8Array, type = "application/octet-stream"): void {
  const url = URL.createObjectURL(new Blob([data as BlobPart], { type }));
  el("a", { href: url, download: fileName.replace(/[\p{Cc}<>:"/\\|?*]/gu, "-") }).click();
  // Some browsers read the address only after the user has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
