// Writes the glTF car of examples/host-scene: boxes for the body, and a node for each wheel.
import { writeFileSync } from "node:fs";

/** A prism of unit size along X, as unshared triangles so that its faces are flat. */
function prism(sides) {
  const radius = sides === 4 ? Math.SQRT1_2 : 0.5;
  const corner = (x, i) => [x, ...[Math.cos, Math.sin].map((axis) => radius * axis(((i + 0.5) * 2 * Math.PI) / sides))];
  const triangles = Array.from({ length: sides }, (_, i) => {
    const [a, b, c, d] = [corner(-0.5, i), corner(-0.5, i + 1), corner(0.5, i + 1), corner(0.5, i)];
    return [
      [a, b, c],
      [a, c, d],
      [[0.5, 0, 0], d, c],
      [[-0.5, 0, 0], b, a],
    ];
  }).flat();
  const normals = triangles.flatMap(([a, b, c]) => {
    const [u, v] = [b, c].map((point) => point.map((value, axis) => value - a[axis]));
    const normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
    return Array(3).fill(normal.map((value) => value / Math.hypot(...normal)));
  });
  return [triangles.flat(), normals];
}

const arrays = [...prism(4), ...prism(10)];
const [BOX, WHEEL] = [0, 2];
const parts = [
  [BOX, [0.8, 0.1, 0.05]],
  [BOX, [0.02, 0.04, 0.07]],
  [WHEEL, [0.01, 0.01, 0.01]],
  [BOX, [0.8, 0.8, 0.8]],
];
const wheels = [
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];
const nodes = [
  { name: "tyre", mesh: 2, scale: [0.3, 0.66, 0.66] },
  { name: "spoke", mesh: 3, scale: [0.32, 0.46, 0.1] },
];
const gltf = {
  asset: { version: "2.0" },
  scene: 0,
  scenes: [{ nodes: [0, 1, 2, 3, 4, 5, 6] }],
  nodes: [
    { name: "body", mesh: 0, translation: [0, 0.52, 0], scale: [1.6, 0.5, 4.2] },
    { name: "cabin", mesh: 1, translation: [0, 0.95, -0.3], scale: [1.4, 0.4, 1.9] },
    { name: "body roof", mesh: 0, translation: [0, 1.17, -0.3], scale: [1.42, 0.05, 1.92] },
    ...wheels.map(([side, end], i) => ({
      name: `wheel ${i}`,
      translation: [0.8 * side, 0.33, 1.3 * end],
      children: [7 + 2 * i, 8 + 2 * i],
    })),
    ...wheels.flatMap(() => nodes),
  ],
  meshes: parts.map(([shape], material) => ({
    primitives: [{ attributes: { POSITION: shape, NORMAL: shape + 1 }, material }],
  })),
  materials: parts.map(([, colour]) => ({
    pbrMetallicRoughness: { baseColorFactor: [...colour, 1], metallicFactor: 0 },
  })),
  accessors: arrays.map((points, bufferView) => {
    const [min, max] = [Math.min, Math.max].map((pick) =>
      [0, 1, 2].map((axis) => Math.fround(pick(...points.map((point) => point[axis])))),
    );
    return { bufferView, componentType: 5126, type: "VEC3", count: points.length, min, max };
  }),
  bufferViews: arrays.map((points, buffer) => ({ buffer, byteLength: points.length * 12 })),
  buffers: arrays.map((points) => ({
    byteLength: points.length * 12,
    uri: `data:application/octet-stream;base64,${Buffer.from(Float32Array.from(points.flat()).buffer).toString("base64")}`,
  })),
};
writeFileSync("examples/host-scene/public/car.gltf", `${JSON.stringify(gltf)}\n`);
