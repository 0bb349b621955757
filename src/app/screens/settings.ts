import { CAMERAS, QUALITIES } from "../../view/types.ts";
import { el } from "../dom.ts";
import { cameraLabel, capitalised } from "../format.ts";
import type { Input } from "../input/input.ts";
import type { Replays } from "../replay/replays.ts";
import type { Sound } from "../sound/sound.ts";
import { PACE_NOTES, type Settings } from "../storage/settings.ts";
import { choiceGroup, tickBox } from "./choices.ts";
import { dialog, type Screen } from "./screens.ts";

/** Each of these stores its own settings. */
interface SettingsParts {
  settings: Settings;
  sound: Sound;
  replays: Replays;
  input: Input;
}

export function settingsScreen({ settings, sound, replays, input }: SettingsParts, onClose: () => void): Screen {
  const { unit, quality, camera, paceNotes } = settings.values;
  const units = (["KPH", "MPH"] as const).map((name) => [name, name] as const);
  const qualities = QUALITIES.map((name) => [name, capitalised(name)] as const);
  const cameras = CAMERAS.map((name) => [name, cameraLabel(name)] as const);
  const calls = PACE_NOTES.map((name) => [name, name === "stages" ? "On stages" : capitalised(name)] as const);
  const volume = el("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.05,
    value: sound.volume,
    "aria-label": "Volume",
  });
  volume.addEventListener("input", () => {
    sound.volume = volume.valueAsNumber;
  });
  const mute = tickBox("Mute", sound.muted, (muted) => {
    sound.muted = muted;
  });
  const ghost = tickBox("Show the ghost", replays.ghost, (shown) => {
    replays.ghost = shown;
  });
  const controls = el("div", { class: "field settings-controls" }, el("h3", {}, "Controls"));
  const bindings = input.openBindings(controls);
  const body = el(
    "div",
    { class: "body stack" },
    choiceGroup("Unit", units, unit, (unit) => settings.change({ unit })),
    choiceGroup("Quality", qualities, quality, (quality) => settings.change({ quality })),
    choiceGroup("Camera", cameras, camera, (camera) => settings.change({ camera })),
    choiceGroup("Pace notes", calls, paceNotes, (paceNotes) => settings.change({ paceNotes })),
    el("div", { class: "field" }, el("h3", {}, "Volume"), el("div", { class: "row" }, volume, mute)),
    ghost,
    tickBox("Show the brake line", settings.values.brakeLine, (brakeLine) => settings.change({ brakeLine })),
    controls,
  );
  body.querySelector(":checked")?.toggleAttribute("autofocus", true);
  return {
    name: "settings",
    element: dialog("settings", "Settings", onClose, body),
    dispose: () => bindings.dispose(),
  };
}
