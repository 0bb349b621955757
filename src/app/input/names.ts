const KEY_NAMES: Readonly<Record<string, string>> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Escape: "Esc",
  BracketLeft: "[",
  BracketRight: "]",
  Slash: "/",
  Backslash: "\\",
  Comma: ",",
  Period: ".",
  Semicolon: ";",
  Quote: "'",
  Backquote: "`",
  Minus: "-",
  Equal: "=",
};

const BUTTON_NAMES = "A,B,X,Y,LB,RB,LT,RT,Back,Start,L3,R3,Pad ↑,Pad ↓,Pad ←,Pad →,Home".split(",");

/** What is printed on each key, by its code. */
export type Layout = Pick<ReadonlyMap<string, string>, "get">;

/** The player's keyboard layout, in the browsers that tell. */
export async function readLayout(): Promise<Layout | undefined> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap?(): Promise<Layout> } };
  // It is refused inside a frame; the names of a US keyboard then stand.
  return keyboard?.getLayoutMap?.().catch(() => undefined);
}

export function keyName(code: string, layout?: Layout): string {
  const printed = layout?.get(code)?.trim().toUpperCase();
  if (printed) return printed;
  if (Object.hasOwn(KEY_NAMES, code)) return KEY_NAMES[code];
  return code.replace(/^(Key|Digit)/, "").replace(/([a-z])([A-Z\d])/g, "$1 $2");
}

export function buttonName(button: number): string {
  return BUTTON_NAMES[button] ?? `Button ${button}`;
}
