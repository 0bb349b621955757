import { placeLayers } from "../../learning/trainer/network.ts";
import { sizesOf } from "../../learning/trainer/optimiser.ts";
import { clamp, lerp } from "../../math/scalar.ts";
import type { Crowd } from "./crowd.ts";
import { Surface } from "./surface.ts";

const COLOURS = { above: "#ffcf33", below: "#62cdff", idle: "#232d47", text: "#adb9d3", value: "#f3f6fc" };
/** Pixels: for the inputs' names, the outputs' names, and above and below. */
const MARGIN = { left: 58, right: 66, ends: 8 } as const;
/** Into each hidden unit, and into each output. */
const LINKS = { hidden: 2, output: 14 } as const;
const MOTION_NAMES = ["speed", "slide", "turning", "steered"];

const colourOf = (value: number): string => (value >= 0 ? COLOURS.above : COLOURS.below);

/** The leader's network as it fires: each unit, and the links that move it most just now. */
export class NetworkView {
  readonly surface = new Surface(
    "The leader's network: its rays and motion on the left, steering and pedal on the right",
  );

  draw({ actor, network: parameters, settings }: Crowd): void {
    const context = this.surface.begin();
    if (!context) return;
    const { width, height } = this.surface;
    const sizes = sizesOf(actor.shape);
    const last = sizes.length - 1;
    const { values } = actor.network;
    const xOf = (layer: number): number => lerp(MARGIN.left, width - MARGIN.right, layer / last);
    const yOf = (layer: number, unit: number): number =>
      lerp(MARGIN.ends, height - MARGIN.ends, (unit + 0.5) / sizes[layer]);

    context.lineWidth = 1;
    for (const [layer, { inputs, outputs, weightsAt }] of placeLayers(sizes).entries()) {
      for (let unit = 0; unit < outputs; unit++) {
        const pulls = Array.from({ length: inputs }, (_, from) => ({
          from,
          pull: parameters[weightsAt + unit * inputs + from] * values[layer][from],
        }));
        pulls.sort((a, b) => Math.abs(b.pull) - Math.abs(a.pull));
        for (const { from, pull } of pulls.slice(0, layer + 1 === last ? LINKS.output : LINKS.hidden)) {
          context.globalAlpha = Math.min(0.6, Math.abs(pull) * (layer + 1 === last ? 5 : 1.2));
          context.strokeStyle = colourOf(pull);
          context.beginPath();
          context.moveTo(xOf(layer), yOf(layer, from));
          context.lineTo(xOf(layer + 1), yOf(layer + 1, unit));
          context.stroke();
        }
      }
    }
    for (const [layer, size] of sizes.entries()) {
      const radius = clamp((0.45 * height) / size, 1.5, layer === last ? 9 : 4.5);
      for (let unit = 0; unit < size; unit++) {
        const value = values[layer][unit];
        context.beginPath();
        context.arc(xOf(layer), yOf(layer, unit), radius, 0, 2 * Math.PI);
        for (const [colour, alpha] of [
          [COLOURS.idle, 1],
          [colourOf(value), Math.min(1, 1.3 * Math.abs(value))],
        ] as const) {
          context.fillStyle = colour;
          context.globalAlpha = alpha;
          context.fill();
        }
      }
    }

    context.globalAlpha = 1;
    context.font = "10px system-ui, sans-serif";
    context.textBaseline = "middle";
    context.textAlign = "right";
    context.fillStyle = COLOURS.text;
    const rays = settings.observation.edgeRays.length;
    const names = [
      [0, "left"],
      [(rays - 1) / 2, "ahead"],
      [rays - 1, "right"],
      ...MOTION_NAMES.map((name, i) => [rays + i, name] as const),
    ] as const;
    for (const [unit, name] of names) context.fillText(name, MARGIN.left - 9, yOf(0, unit));
    context.textAlign = "left";
    context.font = "600 11px system-ui, sans-serif";
    for (const [unit, words] of [
      ["Left", "Right"],
      ["Brake", "Throttle"],
    ].entries()) {
      const value = clamp(values[last][unit], -1, 1);
      context.fillStyle = COLOURS.value;
      context.fillText(words[Number(value >= 0)], xOf(last) + 14, yOf(last, unit) - 7);
      context.fillStyle = colourOf(value);
      context.fillText(`${Math.round(100 * Math.abs(value))}%`, xOf(last) + 14, yOf(last, unit) + 7);
    }
  }
}
