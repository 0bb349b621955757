import { type PadControl, STANDARD_PAD } from "../../input/pad-controls.ts";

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
const AXIS_NAMES = ["Stick", "R stick"].flatMap((stick) => [..."←→↑↓"].map((arrow) => `${stick} ${arrow}`));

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

/** Only the standard layout has names. Other devices' controls go by number, from 1 as makers print them. */
export function controlName(control: PadControl, device: string): string {
  const isStandard = device === STANDARD_PAD;
  if ("button" in control) return (isStandard && BUTTON_NAMES[control.button]) || `Button ${control.button + 1}`;
  const rises = control.full > control.rest;
  const named = isStandard && AXIS_NAMES[2 * control.axis + Number(rises)];
  return named || `Axis ${control.axis + 1} ${rises ? "+" : "−"}`;
}

/** Without the maker's and the product's codes, which Chromium puts last and Firefox first. */
export function deviceName(device: string): string {
  if (device === STANDARD_PAD) return "Gamepad";
  return device.replace(/^\w{1,4}-\w{1,4}-|\s*\(Vendor: .*\)$/g, "").trim() || "Unnamed device";
}
