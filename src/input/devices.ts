import { isAction } from "./bindings.ts";
import { connectedPads, type PadPress, Pads } from "./gamepad.ts";
import { GearLever } from "./gear-lever.ts";
import { HumanDriver } from "./human-driver.ts";
import { type KeyboardHost, Keys, listenToKeyboard } from "./keyboard.ts";
import type { Preferences } from "./preferences.ts";
import { type Tap, TouchControls } from "./touch.ts";

/** Whoever the devices work for. Its values are read afresh each time. */
export interface DeviceHost extends KeyboardHost {
  readonly bindings: Preferences;
  /** Whether its camera heeds `driver.looksBehind`, which earns that a touch button. */
  readonly hasRearView?: boolean;
  /** A gamepad was unplugged or the tab was hidden while the player drove. The controls are already released. */
  lost?(): void;
  /** Sees a frame's pad presses first, and returns those that it has no use for. */
  sift?(presses: PadPress[], now: number): PadPress[];
}

/** The keyboard, gamepads, wheels and touch screen, as one driver. */
export class Devices {
  readonly gears = new GearLever();
  readonly pads: Pads;
  /** Ask it once for each tick. */
  readonly driver: HumanDriver;
  private readonly host: DeviceHost;
  private readonly keys = new Keys();
  private readonly touch: TouchControls;
  private readonly life = new AbortController();
  private isTouched = matchMedia("(pointer: coarse)").matches;
  private request = 0;

  /** The touch controls go in `root`. A `mirrored` picture shows a car's right on the left. */
  constructor(root: HTMLElement, host: DeviceHost, mirrored = false) {
    const { signal } = this.life;
    this.host = host;
    this.pads = new Pads(() => host.bindings);
    this.touch = new TouchControls(root, (name) => this.tap(name), signal, host.hasRearView);
    this.driver = new HumanDriver((input) => {
      // Keys held to move about a menu are not meant for the car behind it.
      if (!host.enabled || !host.driving) return;
      this.keys.addTo(input, host.bindings);
      this.pads.addTo(input);
      this.touch.addTo(input);
      if (mirrored) [input.left, input.right, input.stick] = [input.right, input.left, -input.stick];
    }, this.gears);
    listenToKeyboard(this.keys, host, signal);
    window.addEventListener("pointerdown", (event) => this.notePointer(event), { signal });
    window.addEventListener("gamepaddisconnected", () => this.lose(), { signal });
    window.addEventListener("blur", () => this.touch.release(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden && this.lose(), { signal });
    this.request = requestAnimationFrame(this.poll);
  }

  /** Call it when the host's values have changed. */
  update(): void {
    const { enabled, driving, bindings } = this.host;
    if (!enabled) this.release();
    this.touch.show(enabled && driving && (bindings.touch === "on" || (bindings.touch === "auto" && this.isTouched)));
  }

  dispose(): void {
    this.release();
    this.life.abort();
    cancelAnimationFrame(this.request);
  }

  private release(): void {
    this.keys.release();
    this.pads.release();
    this.touch.release();
  }

  private tap(name: Tap): void {
    if (name !== "manual") this.host.act(name);
    else if (this.gears.isManual) this.host.act("automatic");
    else this.gears.hold();
  }

  private lose(): void {
    this.release();
    if (this.host.enabled && this.host.driving) this.host.lost?.();
  }

  private notePointer({ pointerType }: PointerEvent): void {
    if (pointerType !== "touch" || this.isTouched) return;
    this.isTouched = true;
    this.update();
  }

  private readonly poll = (now: number): void => {
    const { host } = this;
    this.request = requestAnimationFrame(this.poll);
    this.touch.showGears(this.gears);
    const presses = this.pads.poll(connectedPads(), host.driving);
    for (const { name } of host.sift?.(presses, now) ?? presses) {
      if (host.enabled && name && isAction(name)) host.act(name);
    }
  };
}
