// Blocks of houses over shops, with trees and street lamps in front.
import { CreateIcoSphere } from "@babylonjs/core/Meshes/Builders/icoSphereBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { wallPictures } from "./pictures.js";
import { box, glowing, merge, plain, STOREY, tinted } from "./shapes.js";
import { approaches, BLOCK, before, FRONT, KERB, pick, random, STREETS } from "./streets.js";

const WALLS = ["#e9b98f", "#d9836c", "#f0dcc0", "#9db8c6", "#c96f5c", "#e8cf8a", "#a9bfa0", "#d8b4b8"];
const SHOPS = ["#2f6f66", "#a8362f", "#2d4a7a", "#d9952f", "#5a3d63"];
const LEAVES = ["#5c9a4a", "#79ad4e", "#488550", "#e59a3c"];
const LOT = (BLOCK - 2 * FRONT) / 3;

/** Adds them all, and gives the meshes that cast shadows. */
export function addHouses(scene: Scene): Mesh[] {
  const [walls, shops, trim, bulbs]: [Mesh[], Mesh[], Mesh[], Mesh[]] = [[], [], [], []];
  const addHouse = (x: number, z: number, width = LOT, depth = LOT) => {
    const height = STOREY * (1 + Math.floor(random() * random() * 6 + random()));
    const shop = pick(SHOPS);
    shops.push(box({ x, y: 2, z }, [width, 4, depth], shop));
    walls.push(box({ x, y: 4 + height / 2, z }, [width, height, depth], pick(WALLS)));
    trim.push(box({ x, y: 3.9 + random() / 9, z }, [width + 1.2, 0.3, depth + 1.2], shop));
    trim.push(box({ x, y: 4.2 + height + random() / 9, z }, [width + 0.7, 0.5, depth + 0.7], "#f3e9dc"));
    trim.push(box({ x: x + 4 * random(), y: 5 + height, z: z - 4 * random() }, [5, 2.4, 4], "#9a8f8c"));
  };
  const addCollider = (x: number, z: number, width: number, depth: number) => {
    const block = Object.assign(box({ x, y: 8, z }, [width, 16, depth], "#000000"), { isVisible: false });
    new PhysicsAggregate(block, PhysicsShapeType.BOX, { mass: 0 }, scene);
  };

  for (let n = 0; n < (STREETS - 1) ** 2; n++) {
    const [x, z] = [BLOCK * ((n % (STREETS - 1)) + 0.5), BLOCK * (Math.floor(n / (STREETS - 1)) + 0.5)];
    for (let lot = 0; lot < 9; lot++) addHouse(x + LOT * ((lot % 3) - 1), z + LOT * (Math.floor(lot / 3) - 1));
    addCollider(x, z, 3 * LOT, 3 * LOT);
  }
  // A terrace closes in each side of the town.
  const [middle, span] = [((STREETS - 1) * BLOCK) / 2, (STREETS - 1) * BLOCK + 2 * FRONT];
  for (const edge of [-FRONT - LOT / 2, span - FRONT + LOT / 2]) {
    for (let along = -FRONT + span / 28; along < span - FRONT; along += span / 14) {
      addHouse(edge, along, LOT, span / 14);
      addHouse(along, edge, span / 14, LOT);
    }
    addCollider(edge, middle, LOT, span + 2 * LOT);
    addCollider(middle, edge, span + 2 * LOT, LOT);
  }

  for (const to of approaches) {
    for (const metres of [18, 36, 54]) {
      const foot = before(to, metres, KERB + 1.1);
      const crown = CreateIcoSphere("crown", { radius: 1.6 + 0.5 * random(), subdivisions: 2 }, scene);
      trim.push(
        box({ ...foot, y: 1.6 }, [0.26, 3.2, 0.26], "#5b4334"),
        tinted(crown, pick(LEAVES), { ...foot, y: 4.4 }),
      );
    }
    for (const metres of [27, 45]) {
      const foot = before(to, metres, KERB + 0.7);
      trim.push(
        box({ ...foot, y: 2.1 }, [0.13, 4.2, 0.13], "#2b3038"),
        box({ ...foot, y: 4.72 }, [0.5, 0.1, 0.5], "#2b3038"),
      );
      bulbs.push(box({ ...foot, y: 4.42 }, [0.34, 0.5, 0.34], "#ffffff"));
    }
  }
  merge(bulbs, glowing(scene, "#ffd58a"));
  return [
    merge(walls, Object.assign(plain(scene), wallPictures(scene, [0.29, 0.22, 0.42, 0.52], 0.3))),
    merge(shops, Object.assign(plain(scene), wallPictures(scene, [0.1, 0.24, 0.8, 0.58], 0.8))),
    merge(trim, plain(scene)),
  ];
}
