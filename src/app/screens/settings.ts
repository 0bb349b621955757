import { CAMERAS, QUALITIES } from "../../view/types.ts";
import { el } from "../dom.ts";
import { cameraLabel, capitalised } from "../format.ts";
import type { Page } from "../page.ts";
import { choiceGroup, tickBox } from "./choices.ts";
import { dialog, type Screen } from "./screens.ts";

export function settingsScreen({ settings, screens, sound, replays, input }: Page): Screen {
  const { unit, quality, camera } = settings.values;
  const units = (["KPH", "MPH"] as const).map((name) => [name, name] as const);
  const qualities = QUALITIES.map((name) => [name, capitalised(name)] as const);
  const cameras = CAMERAS.map((name) => [name, cameraLabel(name)] as const);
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
  const ghost = tickBox("Show the ghost of my best lap", replays.ghost, (shown) => {
    replays.ghost = shown;
  });
  const controls = el("div", { class: "field" }, el("h3", {}, "Controls"));
  const bindings = input.openBindings(controls);
  const body = el(
    "div",
    { class: "body stack" },
    choiceGroup("Unit", units, unit, (unit) => settings.change({ unit })),
    choiceGroup("Quality", qualities, quality, (quality) => settings.change({ quality })),
    choiceGroup("Camera", cameras, camera, (camera) => settings.change({ camera })),
    el("div", { class: "field" }, el("h3", {}, "Volume"), el("div", { class: "row" }, volume, mute)),
    ghost,
    controls,
  );
  body.querySelector(":checked")?.toggleAttribute("autofocus", true);
  return {
    name: "settings",
    element: dialog("settings", "Settings", () => screens.close(), body),
    dispose: () => bindings.dispose(),
  };
}
