import type { CarMeasures } from "../../car/measures.ts";
import type { CarSpec } from "../../car/spec.ts";
import { curveAtPower, peakTorqueOf, RPM, torqueAt } from "../../car/torque-curve.ts";
import type { EnvelopeRow } from "../../car/types.ts";
import { lerp } from "../../math/scalar.ts";
import { GRAVITY, KPH_PER_MPS } from "../../math/units.ts";
import { el, setText } from "../dom.ts";
import type { PanelPart } from "../editor/fields.ts";
import type { CarBench } from "./car-bench.ts";
import { drawChart } from "./chart.ts";
import type { MeasureReply } from "./measure-worker.ts";
import { Measurer } from "./measurer.ts";

const CURVE_STEPS = 80;

/** Each has its test id, label and unit, and gives its number as text. */
const FIGURES: readonly [id: string, label: string, unit: string, read: (measures: CarMeasures) => string][] = [
  ["zero-to-100", "0–100 km/h", "s", ({ zeroTo100 }) => zeroTo100?.toFixed(1) ?? "–"],
  ["top-speed", "Top speed", "km/h", ({ topSpeed }) => (topSpeed * KPH_PER_MPS).toFixed(0)],
  ["braking", "100–0 km/h", "m", ({ brakingFrom100 }) => brakingFrom100.toFixed(1)],
  [
    "cornering",
    "Cornering",
    "g",
    ({ envelope }) => (Math.max(0, ...envelope.map(({ lateral }) => lateral)) / GRAVITY).toFixed(2),
  ],
];

function engineChart({ engine, power }: CarSpec): HTMLElement {
  const curve = curveAtPower(engine, power);
  const torques = Array.from({ length: CURVE_STEPS + 1 }, (_, step) => {
    const rpm = lerp(engine.idle, engine.revLimit, step / CURVE_STEPS);
    return [rpm, torqueAt(curve, rpm)] as const;
  });
  const powers = torques.map(([rpm, torque]) => [rpm, (torque * rpm * RPM) / 1000] as const);
  return drawChart("Engine, by rpm", [
    { label: `Torque, to ${peakTorqueOf(torques)[1].toFixed(0)} N·m`, colour: "info", points: torques },
    { label: `Power, to ${(power / 1000).toFixed(0)} kW`, colour: "accent", points: powers },
  ]);
}

function envelopeChart(envelope: readonly EnvelopeRow[]): HTMLElement {
  const of = (key: keyof EnvelopeRow) => envelope.map((row) => [row.speed * KPH_PER_MPS, row[key] / GRAVITY] as const);
  return drawChart("Envelope: g by km/h", [
    { label: "Accelerating", colour: "good", points: of("accel") },
    { label: "Braking", colour: "bad", points: of("brake") },
    { label: "Cornering", colour: "best", points: of("lateral") },
  ]);
}

/** What the car does on the proving ground, and its curves. They are dimmed while they are of an earlier car. */
export function createFigures(bench: CarBench): PanelPart & { dispose(): void } {
  const numbers = FIGURES.map(([id]) => el("b", { "data-testid": `garage-${id}` }, "–"));
  const tiles = FIGURES.map(([, label, unit], i) =>
    el("div", {}, el("span", { class: "caption" }, label), el("span", {}, numbers[i], ` ${unit}`)),
  );
  const failure = el("p", { class: "bad", role: "alert", hidden: true });
  const [engine, envelope] = [el("div"), el("div", { class: "measured" }, envelopeChart([]))];
  const element = el(
    "div",
    { class: "garage-figures", "data-testid": "garage-figures" },
    el("div", { class: "garage-numbers measured" }, ...tiles),
    failure,
    el("div", { class: "garage-charts" }, engine, envelope),
  );

  function show(reply: MeasureReply, isLatest: boolean): void {
    element.ariaBusy = String(!isLatest);
    failure.hidden = !("fault" in reply);
    const measures = "measures" in reply ? reply.measures : undefined;
    if ("fault" in reply) setText(failure, `The car could not be measured. ${reply.fault}`);
    for (const [i, [, , , read]] of FIGURES.entries()) setText(numbers[i], measures ? read(measures) : "–");
    envelope.replaceChildren(envelopeChart(measures?.envelope ?? []));
  }

  const measurer = new Measurer(show);
  let asked = "";
  return {
    element,
    refresh() {
      const { spec, surface, check } = bench;
      element.classList.toggle("faulty", !check.car);
      const wanted = JSON.stringify({ ...spec, name: "", surface });
      if (wanted === asked || !check.car) return;
      asked = wanted;
      engine.replaceChildren(engineChart(spec));
      element.ariaBusy = "true";
      measurer.measure({ spec, surface });
    },
    dispose: () => measurer.dispose(),
  };
}
