import { type Bindings, DEFAULT_BINDINGS } from "./bindings.ts";
import { type PadSetup, STANDARD_BUTTONS, STANDARD_PAD, setupOf } from "./pad-controls.ts";

export const TOUCH_MODES = ["auto", "on", "off"] as const;

/** How the player has set up the controls. */
export interface Preferences extends Bindings {
  /** By `deviceOf`. The standard pad is always there, and any other device once it has been set up. */
  readonly pads: Readonly<Record<string, PadSetup>>;
  /** For every other device, in place of a guess. */
  readonly wheel?: PadSetup;
  /** The share of the stick's travel that does nothing. */
  readonly deadZone: number;
  readonly touch: (typeof TOUCH_MODES)[number];
}

export const DEFAULT_PAD = setupOf(STANDARD_BUTTONS);

export const DEFAULT_PREFERENCES: Preferences = {
  ...DEFAULT_BINDINGS,
  pads: { [STANDARD_PAD]: DEFAULT_PAD },
  deadZone: 0.12,
  touch: "auto",
};
