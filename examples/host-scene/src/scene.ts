// An ordinary Babylon.js scene with Havok. Nothing here knows about Whisker.
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import "@babylonjs/core/Physics/v2/physicsEngineComponent.js";
import { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";

type Triple = [number, number, number];

export function paint(scene: Scene, colour: string): StandardMaterial {
  const material = new StandardMaterial(colour, scene);
  material.diffuseColor = Color3.FromHexString(colour);
  material.specularColor = Color3.Black();
  return material;
}

function addBox(
  scene: Scene,
  position: Triple,
  [width, height, depth]: Triple,
  material: StandardMaterial,
  mass = 0,
): void {
  const box = CreateBox("box", { width, height, depth }, scene);
  box.position.set(...position);
  box.material = material;
  new PhysicsAggregate(box, PhysicsShapeType.BOX, { mass, friction: 0.3 }, scene);
}

/** A walled yard round an island, with a stack of crates to knock over. */
export async function createScene(canvas: HTMLCanvasElement): Promise<Scene> {
  const scene = new Scene(new Engine(canvas, true));
  scene.clearColor = Color4.FromHexString("#9fd0f0ff");
  new HemisphericLight("sky", new Vector3(0.4, 1, -0.5), scene).groundColor = new Color3(0.4, 0.4, 0.45);
  scene.enablePhysics(new Vector3(0, -9.81, 0), new HavokPlugin(true, await HavokPhysics()));

  const [asphalt, grass, concrete, wood] = ["#565b64", "#6fae55", "#e4e0d6", "#d99a4e"].map((colour) =>
    paint(scene, colour),
  );
  addBox(scene, [0, -1, 0], [124, 2, 184], asphalt);
  addBox(scene, [0, 0.5, 0], [36, 1, 90], grass);
  for (const side of [-1, 1]) {
    addBox(scene, [side * 61, 1, 0], [2, 2, 184], concrete);
    addBox(scene, [0, 1, side * 91], [124, 2, 2], concrete);
  }
  for (let row = 0; row < 3; row++) {
    for (let i = row; i < 3; i++)
      addBox(scene, [-54 + i * 1.3 - row * 0.65, 0.6 + row * 1.2, 10], [1.2, 1.2, 1.2], wood, 15);
  }
  return scene;
}
