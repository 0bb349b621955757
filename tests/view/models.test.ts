import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { chooseCar } from "../../src/car/choice.ts";
import { LONGEST_MODEL } from "../../src/car/file/schema.ts";
import { InputError } from "../../src/math/errors.ts";
import { packGltf } from "../../src/view/models/import-gltf.ts";
import { MOST_TRIANGLES, unpackModel } from "../../src/view/models/packing.ts";
import { bodyOf } from "../../src/view/shapes/cars/body.ts";
import { glbOf, gltfOf, modelOf } from "./gltf-files.ts";
import { pointsOf, reachOf } from "./shapes.ts";

const RED = { colour: [1, 0, 0] };
const { model: GT } = chooseCar("gt");
const pack = async (parts) => packGltf(await glbOf(modelOf(parts)));
const drawn = (body) => bodyOf("gt", { ...GT, body }).build(false);

/** The middle of all that is drawn in pure blue. */
function blueMiddleOf(shape) {
  const points = pointsOf(shape).filter((_, i) => shape.paints[4 * i] === 0 && shape.paints[4 * i + 2] === 255);
  return [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
}

test("a model is drawn at its car's size, on the ground, whatever its own units", async () => {
  const shape = drawn(await pack([{ at: [500, -70, 0], radii: [90, 50, 200] }]));
  const size = [GT.width / 2, GT.height, GT.length / 2];
  expect(reachOf(shape)).toEqual(size.map((metres) => expect.closeTo(metres, 3)));
  expect(Math.min(...pointsOf(shape).map(([, y]) => y))).toBeCloseTo(0);
});

test("a .glb and a .gltf give the same body", async () => {
  expect(await packGltf(await gltfOf(modelOf([RED])))).toBe(await pack([RED]));
});

test.each([
  ["+Z", [1, 0.5, 2], [0.7, 0, 1.5]],
  ["-X", [2, 0.5, 1], [-1.5, 0, 0.7]],
])("in a model that faces %s, a lamp at the front left stays there", async (_, radii, at) => {
  const [x, , z] = blueMiddleOf(
    drawn(
      await pack([
        { ...RED, radii },
        { at, radii: [0.1, 0.1, 0.1], colour: [0, 0, 1] },
      ]),
    ),
  );
  expect(x).toBeLessThan(-0.5);
  expect(z).toBeGreaterThan(1.4);
});

test("a model's wheels give way to the car's, and what was over them is over those", async () => {
  const small = [0.2, 0.2, 0.2];
  const wheels = [-1.5, 0.6].map((z) => ({ name: "Wheel_L", at: [0.8, -0.4, z], radii: small, colour: [0, 1, 0] }));
  const marker = { name: "SteeringWheel", at: [0, 0.4, 0.6], radii: [0.02, 0.02, 0.02], colour: [0, 0, 1] };
  const body = await pack([RED, marker, ...wheels]);
  expect(new Set(unpackModel(body).near.colours)).toEqual(new Set([0xff0000, 0x0000ff]));
  expect(blueMiddleOf(drawn(body))[2]).toBeCloseTo(GT.wheelbase / 2, 1);
});

test("the colours of the vertices multiply the material's", async () => {
  const model = modelOf([{ colour: [1, 0.22, 0] }]);
  const [primitive] = model.getRoot().listMeshes()[0].listPrimitives();
  const positions = primitive.getAttribute("POSITION");
  primitive.setAttribute("COLOR_0", positions.clone().setArray(positions.getArray().map((_, i) => Number(i % 3 > 0))));
  expect(new Set(unpackModel(await packGltf(await glbOf(model))).near.colours)).toEqual(new Set([0x008200]));
});

test("each triangle takes the colour of the texture at its middle", async () => {
  // Node can't decode a picture, so this one is always blue on the left and red on the right.
  const getImageData = (_x, _y, width, height) => ({
    data: Uint8Array.from({ length: 4 * width * height }, (_, i) =>
      i % 4 === ((i >> 2) % width < width / 2 ? 2 : 0) ? 255 : 0,
    ),
  });
  vi.stubGlobal("createImageBitmap", async () => ({ width: 2, close() {} }));
  vi.stubGlobal(
    "OffscreenCanvas",
    class {
      getContext = () => ({ drawImage() {}, getImageData });
    },
  );
  onTestFinished(() => vi.unstubAllGlobals());
  const model = modelOf([{}]);
  const texture = model.createTexture().setImage(new Uint8Array(8)).setMimeType("image/png");
  model.getRoot().listMaterials()[0].setBaseColorTexture(texture);
  const body = await packGltf(await glbOf(model));
  expect(new Set(unpackModel(body).near.colours)).toEqual(new Set([0xff0000, 0x0000ff]));
  expect(blueMiddleOf(drawn(body))[2]).toBeGreaterThan(1);
});

test.each([
  ["one fine surface", [{ ...RED, rings: 160 }]],
  [
    "many pieces",
    Array.from({ length: 400 }, (_, i) => ({ ...RED, at: [i % 5, (i % 4) / 2, i / 40], radii: [0.2, 0.2, 0.2] })),
  ],
])("a large model of %s is simplified, and keeps its size and colour", async (_, parts) => {
  const body = await pack(parts);
  const { near, distant } = unpackModel(body);
  expect(body.length).toBeLessThan(LONGEST_MODEL / 10);
  expect(near.colours.length).toBeGreaterThan(MOST_TRIANGLES.near / 2);
  expect(new Set([...near.colours, ...distant.colours])).toEqual(new Set([0xff0000]));
  expect(reachOf(drawn(body))[2]).toBeCloseTo(GT.length / 2, 1);
});

const changed = (change) => () => gltfOf(modelOf([RED]), change);

test.each([
  ["an empty file", () => new Uint8Array(), "not a glTF 2 model"],
  ["a track", () => readFileSync("tracks/oval.json"), "not a glTF 2 model"],
  ["half a .glb", async () => (await glbOf(modelOf([{ rings: 30 }]))).slice(0, 9000), "damaged"],
  ["a buffer in another file", changed((json) => Object.assign(json.buffers[0], { uri: "car.bin" })), '"car.bin"'],
  [
    "compression",
    changed((json) => Object.assign(json, { extensionsRequired: ["KHR_draco_mesh_compression"] })),
    "compressed",
  ],
  ["too many vertices", changed((json) => Object.assign(json.accessors[0], { count: 1e9 })), "too large"],
  ["an empty scene", changed((json) => Object.assign(json.scenes[0], { nodes: [] })), "no body"],
  ["a flat model", () => glbOf(modelOf([{ radii: [1, 0, 2] }])), "flat"],
])("%s is refused in plain words", async (_, bytes, words) => {
  const error = await packGltf(await bytes()).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(words);
});

test("a damaged model leaves the car its fitted body", async () => {
  const body = await pack([RED]);
  const fitted = drawn(undefined).indices.length;
  const damaged = ["", "1:", "1:!", `2${body.slice(1)}`, body.slice(0, -8), `${body.slice(0, -16)}${"/".repeat(16)}`];
  expect(drawn(body).indices.length).not.toBe(fitted);
  expect(damaged.map((text) => drawn(text).indices.length)).toEqual(damaged.map(() => fitted));
});

test("a model packed by version 1 still opens", () => {
  const { model } = chooseCar(JSON.parse(readFileSync("tests/fixtures/car-with-model-v1.json", "utf8")));
  const { near, axles } = unpackModel(model.body);
  expect([near.colours.length, near.colours[0], axles]).toEqual([32, 0xff0000, [0, 0]]);
});
