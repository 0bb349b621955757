// An ordinary Babylon.js scene with Havok: a town in the evening.
import { Engine } from "@babylonjs/core/Engines/engine.js";
import "@babylonjs/core/Layers/effectLayerSceneComponent.js";
import { GlowLayer } from "@babylonjs/core/Layers/glowLayer.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";
import { addHouses } from "./houses.js";
import { streetPicture } from "./pictures.js";
import { glowing, plain } from "./shapes.js";
import { BLOCK, STREETS } from "./streets.js";

const HAZE = Color3.FromHexString("#ffc8a0");
const ZENITH = Color3.FromHexString("#4f6fc0");

function addGround(scene: Scene): void {
  const ground = CreateGround("ground", { width: STREETS * BLOCK, height: STREETS * BLOCK }, scene);
  ground.position.set(((STREETS - 1) * BLOCK) / 2, 0, ((STREETS - 1) * BLOCK) / 2);
  const diffuseTexture = Object.assign(streetPicture(scene), { uScale: STREETS, vScale: STREETS });
  Object.assign(ground, { material: Object.assign(plain(scene), { diffuseTexture }), receiveShadows: true });
  new PhysicsAggregate(ground, PhysicsShapeType.MESH, { mass: 0 }, scene);
}

function addSky(scene: Scene): void {
  const sky = CreateSphere("sky", { diameter: 2000, segments: 32, sideOrientation: 1 }, scene);
  const heights = [...(sky.getVerticesData("position") ?? [])].filter((_, i) => i % 3 === 1);
  const colourAt = (y: number) => Color3.Lerp(HAZE, ZENITH, Math.min(1, Math.max(0, y / 550)));
  sky.setVerticesData(
    "color",
    heights.flatMap((y) => [...colourAt(y).asArray(), 1]),
  );
  sky.material = Object.assign(glowing(scene, "#ffffff"), { name: "sky", fogEnabled: false });
  Object.assign(scene, { fogMode: Scene.FOGMODE_EXP2, fogDensity: 0.003, fogColor: HAZE });
}

export async function createScene(canvas: HTMLCanvasElement | null) {
  const scene = new Scene(new Engine(canvas, true));
  scene.enablePhysics(new Vector3(0, -9.81, 0), new HavokPlugin(true, await HavokPhysics()));
  Object.assign(new HemisphericLight("sky", Vector3.Up(), scene), {
    intensity: 0.8,
    diffuse: new Color3(0.8, 0.82, 1),
    groundColor: new Color3(0.62, 0.52, 0.55),
  });
  const sun = new DirectionalLight("sun", new Vector3(0.3, -0.42, 0.85), scene);
  Object.assign(sun, { diffuse: new Color3(1, 0.72, 0.45), shadowMinZ: -300, shadowMaxZ: 500 });
  const shadows = Object.assign(new ShadowGenerator(4096, sun), {
    usePercentageCloserFiltering: true,
    bias: 0.0012,
    normalBias: 0.06,
  });
  new GlowLayer("glow", scene).customEmissiveColorSelector = (_mesh, _part, material, glow) => {
    const { r, g, b } = material.name === "lamp" ? (material as StandardMaterial).emissiveColor : Color3.Black();
    glow.set(r, g, b, 1);
  };
  addSky(scene);
  addGround(scene);
  for (const mesh of addHouses(scene)) shadows.addShadowCaster(mesh);
  return { scene, shadows };
}
