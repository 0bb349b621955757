import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { headingAt } from "../stepper/position.ts";
import type { Track } from "../track/types.ts";
import { GRAIN_SIZE, paintAtlas, paintGrain } from "../view/render/atlas.ts";
import { ATLAS } from "../view/shapes/atlas-layout.ts";
import { lampShape, obstacleShape, startLightPaint } from "../view/shapes/fixtures.ts";
import { type Paint, WHITE } from "../view/shapes/paint.ts";
import type { Point } from "../view/shapes/shape.ts";
import { ROAD_LOOKS, SNOW, TRAP_GRAVEL } from "../view/surface-looks.ts";
import { type Roadway, roadwayOf } from "../view/world/roadway.ts";
import { Trackside } from "../view/world/sections.ts";
import { buildStrips, type StripName } from "../view/world/strips.ts";
import { furnishRoad } from "../view/world/world.ts";
import { MeshSet } from "./mesh-set.ts";
import { colourOf, glowingMaterial, OWN_COLOURS, plainMaterial } from "./plain-mesh.ts";

/** Metres: one tile of grain across and along the road, and one pair of a kerb's stripes. */
const GRAIN_TILE = { across: 7, along: 14 } as const;
const KERB_PERIOD = 3.2;
const LINE_PAINT = 0xedede6;

/** A track as ordinary meshes with standard materials. */
export class TrackMeshes extends MeshSet {
  private readonly lights: StandardMaterial[] = [];

  constructor(scene: Scene, track: Track) {
    super(scene);
    const roadway = roadwayOf(track);
    for (const [name, shape] of buildStrips(roadway)) this.add(name, [shape.arrays()], this.surface(name, roadway));

    const parts = new Trackside();
    const startLights = furnishRoad(roadway, track.obstacles, parts);
    this.add("markings", parts.markings.arrays(), plainMaterial("markings", scene), OWN_COLOURS);
    this.add("barriers", parts.solids.arrays(), plainMaterial("barriers", scene), OWN_COLOURS);
    this.addPrinted(parts);
    this.addLights(startLights, headingAt(track.line, track.line.start));
    const striped = track.obstacles.length > 0 ? plainMaterial("obstacle", scene) : undefined;
    for (const { x, y, z, size } of track.obstacles) {
      const box = striped && this.add("obstacle", [obstacleShape().arrays()], striped, OWN_COLOURS);
      box?.position.set(x, y, z);
      box?.scaling.set(...size);
    }
    this.showTime(-Infinity);
  }

  /** Sets the start lights for some seconds after the green. */
  showTime(time: number): void {
    for (const [i, light] of this.lights.entries())
      light.emissiveColor = colourOf(startLightPaint(i, this.lights.length, time));
  }

  private surface(name: StripName, { palette }: Roadway): StandardMaterial {
    const { scene } = this;
    if (name === "lines") return plainMaterial(name, scene, LINE_PAINT);
    if (name === "kerb") return this.kerb(palette.kerb);
    const beside = {
      verge: { paint: palette.verge, grain: 0.2, sheen: 0 },
      trap: { paint: TRAP_GRAVEL, grain: 0.5, sheen: 0 },
    };
    const { paint, grain, sheen } = { ...ROAD_LOOKS, ...beside }[name];
    const material = plainMaterial(name, scene, name === "snow" ? SNOW : paint, 0.5 * sheen);
    const texels = [...paintGrain()].flatMap((byte) => [
      ...Array(3).fill(Math.min(255, 230 + grain * (byte - 128))),
      255,
    ]);
    const texture = this.texture(texels, GRAIN_SIZE, GRAIN_SIZE);
    [texture.uScale, texture.vScale, texture.level] = [1 / GRAIN_TILE.across, 1 / GRAIN_TILE.along, 255 / 230];
    material.diffuseTexture = texture;
    return material;
  }

  private kerb(paint: Paint): StandardMaterial {
    const material = plainMaterial("kerb", this.scene);
    const rows = Array.from({ length: 64 }, (_, row) => (row < 32 ? paint : WHITE));
    const stripes = this.texture(
      rows.flatMap((row) => [row >> 16, (row >> 8) & 255, row & 255, 255]),
      1,
      rows.length,
    );
    stripes.vScale = 1 / KERB_PERIOD;
    material.diffuseTexture = stripes;
    return material;
  }

  private addPrinted({ signs, fences }: Trackside): void {
    const [print, wire] = ["signs", "fences"].map((name) => plainMaterial(name, this.scene));
    this.add("signs", signs.arrays(), print);
    this.add("fences", fences.arrays(), wire);
    wire.diffuseColor = colourOf(0x6b7585);
    wire.backFaceCulling = false;
    // A server has no canvas to letter them on.
    if (typeof document === "undefined") return;
    const atlas = this.texture(paintAtlas(), ATLAS.width, ATLAS.rows * ATLAS.rowHeight);
    // Print stays readable in the shade.
    print.emissiveColor.setAll(0.25);
    print.diffuseTexture = wire.opacityTexture = atlas;
  }

  private addLights(places: readonly Point[], heading: number): void {
    for (const place of places) {
      const material = glowingMaterial("start light", this.scene);
      const lamp = this.add("start light", [lampShape().arrays()], material) as Mesh;
      lamp.position.fromArray([...place]);
      lamp.rotation.y = heading;
      this.lights.push(material);
    }
  }

  private texture(texels: ArrayLike<number>, width: number, height: number): RawTexture {
    const texture = RawTexture.CreateRGBATexture(Uint8Array.from(texels), width, height, this.scene, true);
    texture.wrapU = texture.wrapV = Constants.TEXTURE_WRAP_ADDRESSMODE;
    return this.keep(texture);
  }
}
