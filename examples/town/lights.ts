// Traffic lights, and the lamps on a police car's roof.
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { box, glowing, merge, plain } from "./shapes.js";
import { type Approach, approaches, before, KERB, STOP_LINE } from "./streets.js";

const COLOURS = { red: "#ff2a1a", amber: "#ffb000", green: "#20ff70" } as const;
/** Seconds. North and south have the first half of a cycle. */
const [CYCLE, GREEN, AMBER] = [24, 8, 2.5] as const;

export function lightAt({ dx }: Pick<Approach, "dx">, time: number): keyof typeof COLOURS {
  const phase = (time + (dx === 0 ? 0 : CYCLE / 2)) % CYCLE;
  return phase < GREEN ? "green" : phase < GREEN + AMBER ? "amber" : "red";
}

/** Adds a light over every approach. Call the result with the time, to switch them. */
export function addTrafficLights(scene: Scene): (time: number) => void {
  const frames = approaches.flatMap((to) => {
    const heading = Math.atan2(to.dx, to.dz);
    const at = (right: number, y: number) => ({ ...before(to, STOP_LINE - 4, right), y });
    return [
      box(at(KERB + 0.6, 3), [0.2, 6, 0.2], "#2b3038"),
      box(at(KERB / 2 + 1.4, 5.9), [KERB - 1.6, 0.14, 0.14], "#2b3038", heading),
      box(at(2.6, 5.4), [0.62, 1.7, 0.3], "#15171c", heading),
    ];
  });
  merge(frames, plain(scene));
  const lamps = [0, 1].flatMap((dx) =>
    Object.entries(COLOURS).map(([name, colour], row) => {
      const bulbs = approaches
        .filter((to) => Math.abs(to.dx) === dx)
        .map((to) => {
          const { x, z } = before(to, STOP_LINE - 3.9, 2.6);
          const bulb = CreateSphere("bulb", { diameter: 0.44, segments: 4 }, scene);
          bulb.position.set(x, 5.92 - 0.52 * row, z);
          return bulb;
        });
      const material = glowing(scene, colour);
      merge(bulbs, material);
      return { dx, name, material, lit: Color3.FromHexString(colour) };
    }),
  );
  return (time) => {
    for (const lamp of lamps)
      lamp.lit.scaleToRef(lightAt(lamp, time) === lamp.name ? 1 : 0.1, lamp.material.emissiveColor);
  };
}

/** Adds a red and a blue lamp at a height on a car. Call the result with the time, to flash them. */
export function addBeacons(car: TransformNode, y: number): (time: number) => void {
  const lamps = ["#ff1828", "#2060ff"].map((colour, side) => {
    const material = glowing(car.getScene(), colour);
    Object.assign(box({ x: 0.56 * side - 0.28, y, z: -0.3 }, [0.52, 0.14, 0.28], "#ffffff"), { material, parent: car });
    return { material, lit: Color3.FromHexString(colour) };
  });
  return (time) => {
    for (const [side, { material, lit }] of lamps.entries()) {
      lit.scaleToRef(Math.floor(5 * time) % 2 === side ? 1.5 : 0.6, material.emissiveColor);
    }
  };
}
