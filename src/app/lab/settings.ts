import { CHAIN_LENGTH, type FollowerSettings, SETTING_RANGES } from "../../followers/settings.ts";
import { clamp } from "../../math/scalar.ts";
import { button, el } from "../dom.ts";
import { type Setting, SettingsPane } from "../instruments/settings-pane.ts";

type Change = (changes: Partial<FollowerSettings>) => void;
type Gain = "controlGainP" | "controlGainD" | "controlGainI";

const GAIN_HINTS: Record<Gain, string> = {
  controlGainP: "Force for each unit of position error: a spring",
  controlGainD: "Force for each unit of velocity error: a brake",
  controlGainI: "Force gained each second for each unit of error: a memory",
};
/** The slider's left end means zero, and the notch after it this. */
const LEAST_GAIN = 0.3;

/** Gains span powers of ten, so each gets a logarithmic slider and the recipe's moves as buttons. */
function gainTools(name: Gain, settings: FollowerSettings, change: Change): { element: HTMLElement; refresh(): void } {
  const { min, max } = SETTING_RANGES[name];
  const set = (value: number): void => change({ [name]: clamp(Number(value.toPrecision(6)), min, max) });
  const slider = el("input", {
    type: "range",
    min: 0,
    max: Math.log10(max / LEAST_GAIN),
    step: 0.05,
    "aria-label": `Size of ${name.at(-1)}`,
    oninput: () => {
      const size = slider.valueAsNumber === 0 ? 0 : Number((LEAST_GAIN * 10 ** slider.valueAsNumber).toPrecision(2));
      set(settings[name] < 0 ? -size : size);
    },
  });
  const move = (label: string, words: string, next: (value: number) => number): HTMLElement =>
    button(label, () => set(next(settings[name])), { "aria-label": `${words} ${name.at(-1)}` });
  return {
    element: el(
      "div",
      { class: "lab-gain" },
      slider,
      move("÷10", "A tenth of", (value) => value / 10),
      move("×10", "Ten times", (value) => value * 10 || 3),
      move("±", "Flip the sign of", (value) => -value || 0),
    ),
    refresh() {
      slider.valueAsNumber = Math.log10(Math.max(1, Math.abs(settings[name]) / LEAST_GAIN));
      slider.setAttribute("aria-valuetext", String(settings[name]));
    },
  };
}

/** The lab's live settings. It reads `settings`, and asks `change` to alter them. */
export function createLabSettings(
  settings: FollowerSettings,
  change: Change,
): Pick<SettingsPane, "element" | "refresh" | "dispose"> {
  const pane = new SettingsPane();
  const live = <Name extends keyof FollowerSettings>(
    name: Name,
    label: string,
    hint: string,
  ): Setting<FollowerSettings[Name]> => ({
    label,
    hint,
    get: () => settings[name],
    set: (value) => change({ [name]: value }),
  });

  pane.folder("Gains");
  const tools = (Object.keys(GAIN_HINTS) as Gain[]).map((name) => {
    const row = pane.number({ ...live(name, name, GAIN_HINTS[name]), ...SETTING_RANGES[name], slider: false });
    const tool = gainTools(name, settings, change);
    row.element.classList.add("lab-gain-row");
    row.element.append(tool.element);
    return tool;
  });
  pane.list(live("damped", "D damps", "Whose velocity the D gain works on"), {
    "relative velocity": "relative",
    "own velocity": "own",
  });

  pane.folder("World");
  const { mass, gap, wind, timeStep } = SETTING_RANGES;
  pane.number({ ...live("mass", "mass", "Of each green follower"), ...mass });
  pane.number({ ...live("gap", "gap", "How far each link stays from the one before"), ...gap });
  pane.number({ ...live("wind", "wind", "A steady force on the green followers, toward the left"), ...wind });
  pane.number({ ...live("timeStep", "time step (s)", "How often the force is worked out"), ...timeStep });
  const lengths = Array.from({ length: CHAIN_LENGTH }, (_, link) => [String(link + 1), link + 1]);
  pane.list(live("links", "green links", "The length of the green chain"), Object.fromEntries(lengths));

  return {
    element: pane.element,
    refresh() {
      pane.refresh();
      for (const tool of tools) tool.refresh();
    },
    dispose: () => pane.dispose(),
  };
}
