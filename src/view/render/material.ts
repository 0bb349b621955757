import { Constants } from "@babylonjs/core/Engines/constants.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Program } from "../shaders/common.ts";
import { puff, skid } from "../shaders/soft.ts";

export interface MaterialSpec {
  readonly program: Program;
  readonly blended?: boolean;
  /** Its colour is added to what is there, as light is: times its alpha, or with its alpha summed too. */
  readonly adds?: "colour" | "all";
  readonly twoSided?: boolean;
  /** It lies on another surface, and is drawn a little nearer so as not to fight with it. */
  readonly decal?: boolean;
}

/** These two are drawn in hosts' scenes too, so with no defines their shaders may ask for nothing but what Babylon gives. */
export const SKID: MaterialSpec = { program: skid, blended: true, twoSided: true, decal: true };
export const PUFF: MaterialSpec = { program: puff, blended: true, twoSided: true };

function declared(kind: RegExp, source: string): string[] {
  return [...new Set([...source.matchAll(kind)].map((match) => match[1]))];
}

export function createMaterial(name: string, spec: MaterialSpec, scene: Scene): ShaderMaterial {
  const { vertex, fragment } = spec.program;
  const material = new ShaderMaterial(
    name,
    scene,
    { vertexSource: vertex, fragmentSource: fragment },
    {
      // Babylon adds an instance's matrix by itself.
      attributes: declared(/attribute \w+ (?!world)(\w+);/g, vertex),
      uniforms: declared(/uniform (?:float|vec\d|mat4) (\w+);/g, vertex + fragment),
      samplers: declared(/sampler2D\w* (\w+);/g, vertex + fragment),
      needAlphaBlending: spec.blended ?? false,
      useClipPlane: false,
    },
  );
  material.sideOrientation = Constants.MATERIAL_ClockWiseSideOrientation;
  material.backFaceCulling = !spec.twoSided;
  if (spec.adds) material.alphaMode = spec.adds === "all" ? Constants.ALPHA_ONEONE_ONEONE : Constants.ALPHA_ADD;
  if (spec.decal) {
    material.zOffset = -1;
    material.zOffsetUnits = -4;
  }
  return material;
}
