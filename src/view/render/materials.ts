import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import type { InternalTexture } from "@babylonjs/core/Materials/Textures/internalTexture.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Vector3, Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { bubble, car, number } from "../shaders/cars.ts";
import { rain } from "../shaders/rain.ts";
import { road } from "../shaders/road.ts";
import { beam, carShadow, glow, pool } from "../shaders/soft.ts";
import { facade, fence, shadowCaster, sign, sky, solid } from "../shaders/world.ts";
import { ATLAS } from "../shapes/atlas-layout.ts";
import type { Paint } from "../shapes/paint.ts";
import { isRaining } from "../world/daylight.ts";
import { type Palette, sunDirection } from "../world/palette.ts";
import { GRAIN_SIZE, paintAtlas, paintGrain } from "./atlas.ts";
import { createMaterial, type MaterialSpec, PUFF, SKID } from "./material.ts";

/** In the order in which they are drawn: whatever hides most comes first, so that less is painted over, and blended ones last. */
const SPECS = {
  car: { program: car },
  importedCar: { program: car, twoSided: true },
  sign: { program: sign },
  marking: { program: solid, decal: true },
  road: { program: road },
  land: { program: solid },
  facade: { program: facade },
  prop: { program: solid },
  solid: { program: solid },
  sky: { program: sky, twoSided: true },
  shadowCaster: { program: shadowCaster("shadowMatrix"), twoSided: true },
  carShadowCaster: { program: shadowCaster("carShadowMatrix"), twoSided: true },
  pool: { program: pool, blended: true, adds: "all", twoSided: true },
  beam: { program: beam, blended: true, adds: "all", twoSided: true },
  skid: SKID,
  carShadow: { program: carShadow, blended: true, twoSided: true, decal: true },
  number: { program: number, blended: true, decal: true },
  fence: { program: fence, blended: true, twoSided: true },
  bubble: { program: bubble, blended: true },
  puff: PUFF,
  glow: { program: glow, blended: true, adds: "colour", twoSided: true },
  rain: { program: rain, blended: true, twoSided: true },
} satisfies Record<string, MaterialSpec>;

export type MaterialName = keyof typeof SPECS;
export const DRAW_ORDER = Object.keys(SPECS) as MaterialName[];

const COLOURS = ["sunlight", "skylight", "groundlight", "haze", "zenith", "cloud", "verge", "kerb"] as const;

/** The maps that shaders may look up, and the define under which they do. */
const MAPS = { shadowMap: "SHADOWS", carShadowMap: "CAR_SHADOWS", lampMap: "LAMPS" } as const;

/** Where a shadow map lies. */
class ShadowPlace {
  /** From the world to the map's cube. */
  readonly matrix = Matrix.Identity();
  /** The x and z about which shadows are drawn, how far from there, and how far they stand off a surface. */
  readonly focus = new Vector4();
}

function colourOf(paint: Paint): Color3 {
  return Color3.FromInts((paint >> 16) & 255, (paint >> 8) & 255, paint & 255);
}

function define(material: ShaderMaterial, name: string, isDefined: boolean): void {
  material.setDefine(name, isDefined);
  material.markDirty(true);
}

/** Every material of the view. They last as long as it does, and share the values below by reference. */
export class Materials {
  private readonly eye = new Vector3();
  readonly sun = new Vector3();
  readonly shadow = new ShadowPlace();
  readonly carShadow = new ShadowPlace();
  /** The middle of the lamp map, and half of its side. */
  readonly lampFocus = new Vector4();
  /** How strong the sun's shadows are, from 0 to 1. */
  sunshine = 1;
  private readonly atlas: RawTexture;
  private readonly grain: RawTexture;
  private readonly all: ShaderMaterial[];

  constructor(readonly scene: Scene) {
    const rows = ATLAS.rows * ATLAS.rowHeight;
    this.atlas = new RawTexture(paintAtlas(), ATLAS.width, rows, Constants.TEXTUREFORMAT_RGBA, scene, true, false);
    this.grain = new RawTexture(paintGrain(), GRAIN_SIZE, GRAIN_SIZE, Constants.TEXTUREFORMAT_R, scene, true, false);
    for (const texture of [this.atlas, this.grain]) {
      texture.wrapU = Constants.TEXTURE_WRAP_ADDRESSMODE;
      texture.wrapV = Constants.TEXTURE_WRAP_ADDRESSMODE;
    }
    this.all = DRAW_ORDER.map((name) => this.create(name, SPECS[name]));
  }

  get(name: MaterialName): ShaderMaterial {
    return this.all[DRAW_ORDER.indexOf(name)];
  }

  setPalette(palette: Palette): void {
    this.sunshine = palette.isOvercast ? 0.2 : 1 - 0.6 * palette.darkness;
    this.sun.fromArray(sunDirection(palette));
    for (const material of this.all) {
      for (const name of COLOURS) material.setColor3(name, colourOf(palette[name]));
      material.setFloat("darkness", palette.darkness).setFloat("murk", palette.isOvercast ? 0.5 : 0);
    }
    this.get("road")
      .setFloat("centreLine", Number(palette.hasCentreLine))
      .setFloat("rainfall", Number(isRaining(palette)));
  }

  /** In software a shader pays for all that it could draw, so the road's leaves out what this track doesn't have. */
  setRoad({ hasSheen, isAllAsphalt }: { hasSheen: boolean; isAllAsphalt: boolean }): void {
    define(this.get("road"), "ALL_ASPHALT", isAllAsphalt);
    define(this.get("road"), "SHEEN", hasSheen);
  }

  /** `range` is the metres from the eye at which the world ends. */
  setViewpoint(eye: Vector3, range: number): void {
    this.eye.copyFrom(eye);
    for (const material of this.all) material.setFloat("range", range);
  }

  /** Filtering along a glancing surface keeps it sharp, but is very slow in software. */
  setFilter(glancingFilter: boolean): void {
    for (const texture of [this.atlas, this.grain]) {
      texture.anisotropicFilteringLevel = glancingFilter ? 8 : 1;
      texture.updateSamplingMode(
        glancingFilter ? Constants.TEXTURE_TRILINEAR_SAMPLINGMODE : Constants.TEXTURE_LINEAR_LINEAR_MIPNEAREST,
      );
    }
  }

  /** With no map, the shaders are compiled without the look-up, which is a fifth of a frame's cost in software. */
  setMap(name: keyof typeof MAPS, map: InternalTexture | null): void {
    for (const material of this.all.filter(({ options }) => options.samplers.includes(name))) {
      if (map) material.setInternalTexture(name, map);
      define(material, MAPS[name], map !== null);
    }
  }

  /** Whether paint mirrors the sky pixel by pixel. */
  setGloss(hasGloss: boolean): void {
    for (const name of ["car", "importedCar"] as const) define(this.get(name), "GLOSS", hasGloss);
  }

  private create(name: string, spec: MaterialSpec): ShaderMaterial {
    const material = createMaterial(name, spec, this.scene);
    const { samplers } = material.options;
    material.setVector3("eye", this.eye).setVector3("sun", this.sun);
    material.setMatrix("shadowMatrix", this.shadow.matrix).setVector4("shadowFocus", this.shadow.focus);
    material.setMatrix("carShadowMatrix", this.carShadow.matrix).setVector4("lampFocus", this.lampFocus);
    if (samplers.includes("atlas")) material.setTexture("atlas", this.atlas);
    if (samplers.includes("grain")) material.setTexture("grain", this.grain);
    material.disableDepthWrite = spec.program === sky;
    material.freeze();
    return material;
  }
}
