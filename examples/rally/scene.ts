// An ordinary Babylon.js scene with Havok. Nothing here knows about Whisker.
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeGroundMesh } from "@babylonjs/core/Physics/v2/physicsShape.js";
import { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";
import { paintGround, random } from "./ground-picture.js";
import { beyond, fromRoad, heightAt, LAKE, ROAD_WIDTH, ramp, road, SIZE } from "./land.js";

const HAZE = Color3.FromHexString("#e6e4e6");
const ZENITH = Color3.FromHexString("#4a8fe0");

function paint(mesh: Mesh, colour: string): StandardMaterial {
  const material = new StandardMaterial(colour, mesh.getScene());
  material.diffuseColor = Color3.FromHexString(colour);
  material.specularColor = Color3.Black();
  mesh.material = material;
  return material;
}

function addGround(scene: Scene): PhysicsBody {
  const ground = CreateGround("ground", { width: SIZE, height: SIZE, subdivisions: 200, updatable: true }, scene);
  ground.updateMeshPositions((xyz) => {
    for (let i = 0; i < xyz.length; i += 3) xyz[i + 1] = heightAt({ x: xyz[i] ?? 0, z: xyz[i + 2] ?? 0 });
  });
  ground.refreshBoundingInfo();
  ground.receiveShadows = true;
  const picture = new DynamicTexture("ground", paintGround(), scene, true);
  picture.update();
  const grit = RawTexture.CreateLuminanceTexture(
    new Uint8Array(128 * 128).map(() => 220 + 35 * random()),
    128,
    128,
    scene,
  );
  Object.assign(grit, {
    uScale: 60,
    vScale: 60,
    wrapU: RawTexture.WRAP_ADDRESSMODE,
    wrapV: RawTexture.WRAP_ADDRESSMODE,
  });
  Object.assign(paint(ground, "#ffffff"), { diffuseTexture: picture, ambientTexture: grit });
  const body = new PhysicsBody(ground, PhysicsMotionType.STATIC, false, scene);
  body.shape = new PhysicsShapeGroundMesh(ground, scene);
  return body;
}

/** Copies of a cone or a post, whose foot is `lift` metres above each of its places. */
function scatter(
  scene: Scene,
  places: Matrix[],
  colour: string,
  [lift = 0, height = 1, diameterBottom = 1, diameterTop = 0]: number[],
): void {
  const mesh = CreateCylinder(colour, { height, diameterBottom, diameterTop, tessellation: 6, cap: 0 }, scene);
  mesh.convertToFlatShadedMesh().bakeTransformIntoVertices(Matrix.Translation(0, lift + height / 2, 0));
  mesh.thinInstanceAdd(places);
  paint(mesh, colour);
}

function addTreesAndPosts(scene: Scene): void {
  const standAt = (x: number, z: number, size = 1) =>
    Matrix.Scaling(size, size, size)
      .multiply(Matrix.RotationY(x))
      .multiply(Matrix.Translation(x, heightAt({ x, z }), z));
  const spots = Array.from({ length: 5000 }, () => ({ x: (random() - 0.5) * 480, z: (random() - 0.5) * 560 }));
  const trees = spots
    .filter(
      (spot) => fromRoad(spot) > 13 + 25 * random() && beyond(LAKE, spot) > 8 && heightAt(spot) < 34 * random() + 4,
    )
    .map(({ x, z }) => standAt(x, z, 0.7 + 0.7 * random()));
  scatter(scene, trees, "#54392a", [-0.5, 2.5, 0.6, 0.45]);
  for (const [colour, share] of [
    ["#2b5c40", (i: number) => i % 5 > 0],
    ["#e0982e", (i: number) => i % 5 === 0],
  ] as const) {
    const kind = trees.filter((_, i) => share(i));
    for (const tier of [0, 1, 2]) scatter(scene, kind, colour, [1.4 + 1.9 * tier, 3.8, 4.6 - 1.1 * tier]);
  }
  const posts = road.flatMap(({ x, z }, i) => {
    const last = road[i - 1] ?? { x, z: z - 1 };
    const reach = (ROAD_WIDTH / 2 + 1.5) / Math.hypot(x - last.x, z - last.z);
    return [-reach, reach].map((side) => standAt(x + side * (z - last.z), z - side * (x - last.x)));
  });
  scatter(scene, posts, "#ffffff", [0, 0.8, 0.14, 0.14]);
  scatter(scene, posts, "#f0402c", [0.8, 0.4, 0.15, 0.15]);
  const gates = [...posts.slice(0, 2), ...posts.slice(-2)];
  for (const band of [0, 1, 2, 3, 4, 5]) scatter(scene, gates, band % 2 ? "#ffffff" : "#16181d", [band, 1, 0.8, 0.8]);
}

function addSky(scene: Scene): void {
  const sky = CreateSphere("sky", { diameter: 4000, segments: 24, sideOrientation: 1 }, scene);
  const heights = [...(sky.getVerticesData("position") ?? [])].filter((_, i) => i % 3 === 1);
  sky.setVerticesData(
    "color",
    heights.flatMap((y) => [...Color3.Lerp(HAZE, ZENITH, ramp(0, 900, y)).asArray(), 1]),
  );
  Object.assign(paint(sky, "#000000"), { emissiveColor: Color3.White(), disableLighting: true, fogEnabled: false });
  Object.assign(scene, { fogMode: Scene.FOGMODE_EXP2, fogDensity: 0.0016, fogColor: HAZE });
}

export async function createScene(canvas: HTMLCanvasElement | null) {
  const scene = new Scene(new Engine(canvas, true));
  scene.enablePhysics(new Vector3(0, -9.81, 0), new HavokPlugin(true, await HavokPhysics()));
  const [daylight, sun] = [
    new HemisphericLight("sky", Vector3.Up(), scene),
    new DirectionalLight("sun", new Vector3(-0.6, -0.6, 0.5), scene),
  ];
  Object.assign(daylight, {
    intensity: 0.62,
    diffuse: new Color3(0.85, 0.92, 1),
    groundColor: new Color3(0.6, 0.55, 0.5),
  });
  Object.assign(sun, { intensity: 0.85, diffuse: new Color3(1, 0.92, 0.78), shadowMinZ: -300, shadowMaxZ: 300 });
  addSky(scene);
  addTreesAndPosts(scene);
  return {
    scene,
    ground: addGround(scene),
    shadows: Object.assign(new ShadowGenerator(2048, sun), { usePercentageCloserFiltering: true }),
  };
}
