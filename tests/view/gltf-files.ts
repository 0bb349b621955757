import { Document, NodeIO } from "@gltf-transform/core";

/** A glTF model of ellipsoids, each with a name, a middle, three radii, a linear colour and a number of rings. */
export function modelOf(parts) {
  const model = new Document();
  const buffer = model.createBuffer();
  const scene = model.createScene();
  const accessor = (type, array) => model.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  for (const { name = "body", at = [0, 0, 0], radii = [1, 0.5, 2], colour = [1, 1, 1], rings = 8 } of parts) {
    const [positions, coordinates, indices] = [[], [], []];
    for (let ring = 0; ring <= rings; ring++) {
      for (let step = 0; step < rings; step++) {
        const [down, around] = [(Math.PI * ring) / rings, (2 * Math.PI * step) / rings];
        positions.push(Math.sin(down) * Math.cos(around), Math.sin(down) * Math.sin(around), Math.cos(down));
        coordinates.push(ring / rings, 0.5);
        const [here, next] = [ring * rings + step, ring * rings + ((step + 1) % rings)];
        if (ring < rings) indices.push(here, here + rings, next, next, here + rings, next + rings);
      }
    }
    const primitive = model
      .createPrimitive()
      .setAttribute("POSITION", accessor("VEC3", new Float32Array(positions)))
      .setAttribute("TEXCOORD_0", accessor("VEC2", new Float32Array(coordinates)))
      .setIndices(accessor("SCALAR", new Uint32Array(indices)))
      .setMaterial(model.createMaterial().setBaseColorFactor([...colour, 1]));
    scene.addChild(
      model.createNode(name).setTranslation(at).setScale(radii).setMesh(model.createMesh().addPrimitive(primitive)),
    );
  }
  return model;
}

export function glbOf(model) {
  return new NodeIO().writeBinary(model);
}

/** A .gltf with its buffer inside it, after a change to its JSON. */
export async function gltfOf(model, change = (_json) => {}) {
  const { json, resources } = await new NodeIO().writeJSON(model);
  for (const buffer of json.buffers) {
    buffer.uri = `data:application/octet-stream;base64,${Buffer.from(resources[buffer.uri]).toString("base64")}`;
  }
  change(json);
  return new TextEncoder().encode(JSON.stringify(json));
}
