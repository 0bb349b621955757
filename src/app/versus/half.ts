import type { Act, Bindable } from "../../input/bindings.ts";
import type { CarFrame, Frame } from "../../race/frame.ts";
import type { Cast } from "../cast/cast.ts";
import { el, setText } from "../dom.ts";
import { lapTime } from "../format.ts";
import { createSideCues } from "../guide/side-cues.ts";
import { createBanner } from "../hud/banner.ts";
import { createMinimap } from "../hud/minimap.ts";
import { createPaceSigns } from "../hud/pace-signs.ts";
import { createPosition } from "../hud/position.ts";
import { createSpeedometer } from "../hud/speedometer.ts";
import { setShown, type Widget } from "../hud/widget.ts";
import type { Input } from "../input/input.ts";
import type { Screens } from "../screens/screens.ts";
import type { Session } from "../session/types.ts";
import type { Settings } from "../storage/settings.ts";
import { PLAYER_KEYS } from "./keys.ts";

/** Seconds from the green light for which the keys are shown. */
const HINT_TIME = 4;

export interface HalfParts {
  session: Session;
  screens: Screens;
  settings: Settings;
  input: Input;
  cast: Cast;
  act: Act;
}

export interface Half extends Widget {
  /** The top row's free end, and the place for notices. */
  readonly top: HTMLElement;
  readonly centre: HTMLElement;
}

function keyHint(player: number, input: Input): HTMLElement {
  const hint = (words: string, ...names: Bindable[]) =>
    el("span", {}, ...names.map((name) => el("kbd", {}, input.keyName(PLAYER_KEYS[player][name][0]))), ` ${words}`);
  return el(
    "div",
    { class: "key-hint" },
    hint("Drive", "accelerate", "left", "brake", "right"),
    hint("Handbrake", "handbrake"),
    hint("Reset", "reset"),
  );
}

/** The instruments of one player, whose car is in a slot of the grid. */
export function createHalf(
  player: number,
  slot: number,
  { session, screens, settings, input, cast, act }: HalfParts,
): Half {
  const widgets = {
    position: createPosition(session),
    signs: createPaceSigns(session, settings),
    banner: createBanner(session, screens, { finishing: true }, act),
    minimap: createMinimap(session, cast),
    speedometer: createSpeedometer(session, act),
    cues: createSideCues(() => true),
  };
  const time = el("span", { "data-testid": "lap-time" });
  const name = el("div", { class: "player" }, el("b", {}, cast.plate(slot), " ", cast.versusNames[player]), time);
  const hint = keyHint(player, input);
  const top = el("div", { class: "top" }, widgets.position.element, name);
  const centre = el("div", { class: "centre" }, widgets.signs.element, widgets.banner.element);
  const corners = [widgets.minimap.element, el("div", { class: "foot" }, hint), widgets.speedometer.element];
  const grid = el("div", { class: "half-grid" }, top, centre, ...corners, widgets.cues.element);
  return {
    element: el("section", { class: "hud half", "aria-label": cast.versusNames[player], "data-testid": "half" }, grid),
    top,
    centre,
    update(frame: Frame, car: CarFrame) {
      for (const widget of Object.values(widgets)) widget.update(frame, car);
      setText(time, lapTime(car.standing.lapTime, 1));
      setShown(hint, car.standing.status === "racing" && (frame.time < HINT_TIME || car.speed < 1));
    },
  };
}
