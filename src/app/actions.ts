import { CAMERAS } from "../view/types.ts";
import type { Action } from "./input/bindings.ts";
import type { Page } from "./page.ts";
import { helpScreen } from "./screens/help.ts";
import { pauseMenu } from "./screens/pause-menu.ts";

/** The actions that still make sense while a dialog covers the race. */
const OVER_DIALOGS: readonly Action[] = ["menu", "help", "mute", "pause"];

/** What each key, pad button and HUD button does. */
const EFFECTS: Record<Action, (page: Page) => void> = {
  reset({ session, spectator }) {
    if (spectator.driving) session.command({ type: "reset", car: session.player as number });
  },
  pause({ session, screens }) {
    if (screens.current === "pause") screens.close();
    else if (!screens.modal) session.paused = !session.paused;
  },
  restart({ flow, screens, session }) {
    if (!screens.current && !session.source) void flow.restart();
  },
  camera({ settings, session }) {
    settings.change({ camera: CAMERAS[(CAMERAS.indexOf(session.view.camera) + 1) % CAMERAS.length] });
  },
  nextCar: ({ spectator }) => spectator.cycle(1),
  previousCar: ({ spectator }) => spectator.cycle(-1),
  takeOver({ screens, spectator }) {
    screens.closeAll();
    spectator.takeOverOrHandBack();
  },
  rays({ session: { view } }) {
    view.rays = !view.rays;
  },
  inspector({ dock }) {
    if (dock.current === "inspector") dock.close();
    else void dock.open("inspector");
  },
  unit: ({ settings, session }) => settings.change({ unit: session.speedType === "KPH" ? "MPH" : "KPH" }),
  mute({ sound, messages }) {
    sound.muted = !sound.muted;
    messages.notify(sound.muted ? "Sound off" : "Sound on");
  },
  help(page) {
    if (page.screens.current === "help") page.screens.close();
    else page.screens.open(helpScreen(page));
  },
  menu(page) {
    if (page.screens.current) page.screens.close();
    else if (page.session.source) page.replays.close();
    else page.screens.open(pauseMenu(page));
  },
};

export function perform(page: Page, action: Action): void {
  if (page.screens.modal && !OVER_DIALOGS.includes(action)) return;
  EFFECTS[action](page);
  page.hud.refresh();
}
