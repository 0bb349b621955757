import { DEFAULT_PLAN, RAY_COUNTS } from "../../learning/trainer/plan.ts";
import { el, field, setText } from "../dom.ts";
import type { TrackShelf } from "../tracks/track-shelf.ts";
import { type Choices, GENERATED } from "./choice-memory.ts";

/** Rewards are shown in points, of which a metre earns one by default. */
const POINT = DEFAULT_PLAN.reward.progress;
const REWARDS = [
  { key: "progress", label: "Each metre gained", most: 3, step: 0.1, sign: 1 },
  { key: "failure", label: "A crash", most: 500, step: 10, sign: -1 },
  { key: "edge", label: "A second on the edge", most: 200, step: 10, sign: -1 },
  { key: "offRoad", label: "A second off the road", most: 500, step: 10, sign: -1 },
  { key: "steering", label: "A jerk of the wheel", most: 30, step: 1, sign: -1 },
] as const;

interface Slider {
  label: string;
  id: string;
  value: number;
  min: number;
  max: number;
  step: number;
  format(value: number): string;
  onChange(value: number): void;
}

function slider({ label, id, format, onChange, ...range }: Slider): HTMLElement {
  const shown = el("output", {}, format(range.value));
  const input = el("input", {
    type: "range",
    min: range.min,
    max: range.max,
    step: range.step,
    value: range.value,
    "data-testid": `train-${id}`,
  });
  input.oninput = () => setText(shown, format(input.valueAsNumber));
  input.onchange = () => onChange(input.valueAsNumber);
  return el("label", { class: "train-slider" }, el("span", {}, label), input, shown);
}

/** The track, the rays and the reward. `current` gives the choices as they stand. */
export function createChoices(
  tracks: TrackShelf,
  current: () => Choices,
  change: (changes: Partial<Choices>) => void,
): HTMLElement {
  const chosen = current();
  const offers = [...tracks.bundled, ...tracks.own, { id: GENERATED, name: "Many generated circuits" }];
  const track = el(
    "select",
    { "data-testid": "train-track", onchange: () => change({ track: track.value }) },
    ...offers.map(({ id, name }) => el("option", { value: id, selected: id === chosen.track }, name)),
  );
  const rewards = REWARDS.map(({ key, label, most, step, sign }) =>
    slider({
      label,
      id: key,
      value: Math.round((10 * sign * chosen.reward[key]) / POINT) / 10,
      min: 0,
      max: most,
      step,
      format: (points) => (points === 0 ? "0" : `${sign > 0 ? "+" : "−"}${points}`),
      onChange: (points) => change({ reward: { ...current().reward, [key]: sign * points * POINT } }),
    }),
  );
  return el(
    "section",
    { class: "train-choices" },
    field("Track", track),
    el("h3", {}, "Rays"),
    slider({
      label: "How many",
      id: "rays",
      value: chosen.rays,
      min: RAY_COUNTS.least,
      max: RAY_COUNTS.most,
      step: 2,
      format: String,
      onChange: (rays) => change({ rays }),
    }),
    slider({
      label: "How far they see",
      id: "ray-length",
      value: chosen.rayLength,
      min: 10,
      max: 300,
      step: 10,
      format: (metres) => `${metres} m`,
      onChange: (rayLength) => change({ rayLength }),
    }),
    el("h3", {}, "Reward, in points"),
    ...rewards,
    el("p", { class: "muted" }, "Any change starts a new driver, which knows nothing."),
  );
}
