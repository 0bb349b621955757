import type { Act, Action } from "../input/bindings.ts";
import { CAMERAS } from "../view/types.ts";
import type { Input } from "./input/input.ts";
import type { Screens } from "./screens/screens.ts";
import type { Spectator } from "./session/spectator.ts";
import type { Session } from "./session/types.ts";
import type { Sound } from "./sound/sound.ts";
import type { Settings } from "./storage/settings.ts";
import type { Dock } from "./tools/dock.ts";

/** The actions that still make sense while a dialog covers the race. */
const OVER_DIALOGS: readonly Action[] = ["menu", "help", "mute", "pause"];

interface ActionTargets {
  session: Session;
  spectator: Spectator;
  screens: Screens;
  settings: Settings;
  dock: Dock;
  sound: Sound;
  input: Pick<Input, "gears" | "keysFor">;
  closeReplay(): void;
}

/** Closes the top screen, or else a replay. Says whether there was either. */
export function goBack({ session, screens, closeReplay }: ActionTargets): boolean {
  if (screens.current) screens.close();
  else if (session.source) closeReplay();
  else return false;
  return true;
}

/** What each key, pad button and HUD button does. */
export function createActions(targets: ActionTargets): Act {
  const { session, spectator, screens, settings, dock, sound, input } = targets;
  function shift(by: 1 | -1): void {
    if (!spectator.driving || session.paused) return;
    const [key] = input.keysFor("automatic");
    if (!input.gears.isManual) session.notify(`Manual gears${key ? `. ${key} goes back to automatic.` : ""}`);
    input.gears.shift(by);
  }
  const handlers: Record<Action, () => void> = {
    shiftUp: () => shift(1),
    shiftDown: () => shift(-1),
    automatic() {
      if (input.gears.isManual) session.notify("Automatic gears");
      input.gears.release();
    },
    reset() {
      if (spectator.driving) session.command({ type: "reset", car: session.player as number });
    },
    pause() {
      if (screens.current === "pause") screens.close();
      else if (!screens.modal) session.paused = !session.paused;
    },
    restart() {
      if (!screens.current && !session.source) void session.start();
    },
    camera() {
      settings.change({ camera: CAMERAS[(CAMERAS.indexOf(session.view.camera) + 1) % CAMERAS.length] });
    },
    nextCar: () => spectator.cycle(1),
    previousCar: () => spectator.cycle(-1),
    takeOver() {
      screens.closeAll();
      spectator.takeOverOrHandBack();
    },
    rays() {
      session.view.rays = !session.view.rays;
      if (session.view.rays && session.source) session.notify("A replay has no rays, since no driver is running.");
    },
    inspector() {
      if (dock.current === "inspector") dock.close();
      else void dock.open("inspector");
    },
    unit: () => settings.change({ unit: session.speedType === "KPH" ? "MPH" : "KPH" }),
    mute() {
      sound.muted = !sound.muted;
      session.notify(sound.muted ? "Sound off" : "Sound on");
    },
    help() {
      if (screens.current === "help") screens.close();
      else screens.open("help");
    },
    menu() {
      if (!goBack(targets)) screens.open("pause");
    },
  };
  return (action) => {
    if (!screens.modal || OVER_DIALOGS.includes(action)) handlers[action]();
  };
}
