import type { Scene } from "@babylonjs/core/scene.js";
import type { Driver } from "../drivers/driver.ts";
import { type Action, DEFAULT_BINDINGS, DRIVING_CONTROLS, tableOf } from "../input/bindings.ts";
import { Devices } from "../input/devices.ts";
import { isPadControl, type PadControl, type PadSetup, STEERING } from "../input/pad-controls.ts";
import { DEFAULT_PREFERENCES, type Preferences, TOUCH_MODES } from "../input/preferences.ts";
import { describeValue } from "../track/keys.ts";
import { disposer, type Part } from "./part.ts";
import { requireScene, warnOfUnknown } from "./show.ts";

/** Something that a player can press. */
export type InputControl =
  "accelerate" | "brake" | "left" | "right" | "handbrake" | "shiftUp" | "shiftDown" | "automatic" | "reset";

const CONTROLS: readonly InputControl[] = [...DRIVING_CONTROLS, "shiftUp", "shiftDown", "automatic", "reset"];

/** Options for `addInput`. */
export interface InputOptions {
  /** `KeyboardEvent.code`s. A control that is left out keeps the game's keys. */
  keys?: { [Name in InputControl]?: readonly string[] };
  /** The buttons and axes of devices that have no standard layout, such as wheels. The first axis steers by default. */
  wheel?: { [Name in InputControl]?: PadControl };
  /** When the touch buttons show. By default "auto": once the screen is touched. */
  touch?: "auto" | "on" | "off";
}

/** A person's controls, made by `addInput`. Give it to a car as its driver. */
export interface Input extends Driver, Part {
  /** While false it leaves the keys to the page, and the car coasts. */
  enabled: boolean;
}

function checked<Value>(
  option: string,
  given: Record<string, Value>,
  isSound: (value: Value) => boolean,
  like: string,
): Record<string, Value | undefined> {
  for (const [name, value] of Object.entries(given)) {
    if (!CONTROLS.includes(name as InputControl))
      throw new RangeError(
        `addInput's ${option} has no ${JSON.stringify(name)}. The controls are ${CONTROLS.join(", ")}`,
      );
    if (!isSound(value))
      throw new TypeError(`addInput's ${option}.${name} must be like ${like}, not ${describeValue(value)}`);
  }
  return given;
}

function keysFrom({ keys = {} }: InputOptions): Preferences["keys"] {
  const isList = (codes: readonly string[]): boolean =>
    Array.isArray(codes) && codes.every((code) => typeof code === "string");
  const own = checked("keys", keys, isList, '["KeyW"]');
  const taken = Object.values(own).flat();
  return tableOf((name) => {
    const usual = CONTROLS.includes(name as InputControl) ? DEFAULT_BINDINGS.keys[name] : [];
    return own[name] ?? usual.filter((code) => !taken.includes(code));
  });
}

function wheelFrom({ wheel }: InputOptions): PadSetup | undefined {
  if (!wheel) return undefined;
  const own = checked<PadControl>(
    "wheel",
    { ...STEERING, ...wheel },
    isPadControl,
    "{ button: 4 } or { axis: 2, rest: 1, full: -1 }",
  );
  return { controls: tableOf((name) => (own[name] ? [own[name]] : [])), isWheel: true };
}

/** Keys, gamepads, wheels and the touch screen as one driver, with the game's steering, reversing and gear lever. */
export function addInput(scene: Scene, options: InputOptions = {}): Input {
  requireScene(scene, "addInput");
  warnOfUnknown(options, { keys: true, wheel: true, touch: true }, "addInput");
  const { touch = "auto" } = options;
  if (!TOUCH_MODES.includes(touch)) {
    throw new RangeError(`addInput's touch must be one of ${TOUCH_MODES.join(", ")}, not ${describeValue(touch)}`);
  }
  const bindings = { ...DEFAULT_PREFERENCES, keys: keysFrom(options), wheel: wheelFrom(options), touch };
  if (typeof window === "undefined") throw new Error("addInput needs a browser.");
  let wantsReset = false;
  const host = {
    bindings,
    enabled: true,
    driving: true,
    escape: () => false,
    act(action: Action): void {
      if (action === "reset") wantsReset = true;
      if (action === "automatic") devices.gears.release();
      if (action === "shiftUp" || action === "shiftDown") devices.gears.shift(action === "shiftUp" ? 1 : -1);
    },
  };
  const devices = new Devices(document.body, host, scene.useRightHandedSystem);
  devices.update();
  return {
    listedAs: "human",
    drive(senses) {
      // One that was asked for on the grid would otherwise wait for the green light.
      const reset = wantsReset && senses.time > 0;
      wantsReset = false;
      return { ...devices.driver.drive(senses), reset };
    },
    get enabled() {
      return host.enabled;
    },
    set enabled(enabled) {
      host.enabled = enabled;
      devices.update();
    },
    dispose: disposer(scene, () => {
      host.driving = false;
      devices.dispose();
    }),
  };
}
