import { type Action, isAction } from "../../input/bindings.ts";
import { connectedPads, Pads } from "../../input/gamepad.ts";
import { GearLever } from "../../input/gear-lever.ts";
import { HumanDriver } from "../../input/human-driver.ts";
import { Keys, listenToKeyboard } from "../../input/keyboard.ts";
import type { Preferences } from "../../input/preferences.ts";
import { PLAYER_KEYS } from "./keys.ts";

/** The first two pads go to the players in turn. A lone one goes to the second, which leaves the first the whole keyboard. */
function padOf<Pad>(player: number, pads: readonly Pad[]): Pad[] {
  const index = pads.length === 1 ? player - 1 : player;
  return index in pads ? [pads[index]] : [];
}

interface PlayerHost {
  preferences(): Preferences;
  /** Whether the race has the keys, and no menu. */
  isDriving(): boolean;
  reset(): void;
}

/** The keys and the pad of one of two people. They come before the page's own, which keep whatever these don't use. */
export class PlayerDevices {
  readonly driver: HumanDriver;
  private readonly gears = new GearLever();
  private readonly pads: Pads;
  private wasDriving = false;

  constructor(
    private readonly player: number,
    private readonly host: PlayerHost,
    signal: AbortSignal,
  ) {
    const keys = new Keys();
    const bindings = { keys: PLAYER_KEYS[player] };
    this.pads = new Pads(host.preferences);
    this.driver = new HumanDriver((input) => {
      if (!host.isDriving()) return;
      keys.addTo(input, bindings);
      this.pads.addTo(input);
    }, this.gears);
    const keyboardHost = {
      bindings,
      driving: true,
      get enabled() {
        return host.isDriving();
      },
      act: (action: Action) => this.act(action),
      escape: () => false,
    };
    listenToKeyboard(keys, keyboardHost, signal, { first: true });
  }

  /** Call it on every display frame. */
  poll(): void {
    const presses = this.pads.poll(padOf(this.player, connectedPads()), true);
    // The press that closes a menu is seen here a moment after it has closed.
    if (this.wasDriving) for (const { name } of presses) if (name && isAction(name)) this.act(name);
    this.wasDriving = this.host.isDriving();
  }

  private act(action: Action): void {
    if (action === "reset") this.host.reset();
    if (action === "shiftUp" || action === "shiftDown") this.gears.shift(action === "shiftUp" ? 1 : -1);
    if (action === "automatic") this.gears.release();
  }
}
