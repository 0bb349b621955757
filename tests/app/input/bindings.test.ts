import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { keyName } from "../../../src/app/input/names.ts";
import { PREFERENCES_FORMAT } from "../../../src/app/input/stored-preferences.ts";
import { storedRecord } from "../../../src/app/storage/record.ts";
import { BINDABLES, boundTo, DEFAULT_BINDINGS, rebind } from "../../../src/input/bindings.ts";
import { beyondDeadZone, Pads } from "../../../src/input/gamepad.ts";
import { STANDARD_BUTTONS, setupOf } from "../../../src/input/pad-controls.ts";
import { DEFAULT_PREFERENCES } from "../../../src/input/preferences.ts";

const isUnambiguous = (table) => new Set(Object.values(table).flat()).size === Object.values(table).flat().length;

test("a key does one thing, however it is rebound", () => {
  const codes = fc.constantFrom("KeyW", "KeyP", "ArrowUp", "KeyJ", "Space");
  const changes = fc.array(fc.tuple(fc.constantFrom(...BINDABLES), fc.nat(1), codes));
  const holds = (list) => {
    let { keys } = DEFAULT_BINDINGS;
    for (const [name, slot, code] of list) {
      keys = rebind(keys, name, slot, code);
      expect(boundTo(keys, code)).toBe(name);
    }
    expect(isUnambiguous(keys)).toBe(true);
  };
  fc.assert(fc.property(changes, holds), { seed: 1 });
  expect(isUnambiguous(STANDARD_BUTTONS)).toBe(true);
});

test("rebinding one slot keeps the other", () => {
  expect(rebind(DEFAULT_BINDINGS.keys, "left", 1, "KeyJ").left).toEqual(["ArrowLeft", "KeyJ"]);
  expect(rebind(DEFAULT_BINDINGS.keys, "left", 0, null).left).toEqual(["KeyA"]);
});

test("controls stored by version 1 still open", () => {
  const text = readFileSync("tests/fixtures/storage/controls-v1.json", "utf8");
  const stored = storedRecord("controls", PREFERENCES_FORMAT, () => ({ getItem: () => text })).load();
  expect(stored).toMatchObject({ keys: { accelerate: ["KeyI"], inspector: [] }, deadZone: 0.2, touch: "on" });
  expect(stored.pads.standard.controls).toMatchObject({
    handbrake: [{ button: 10 }],
    left: [{ axis: 0, rest: 0, full: -1 }, { button: 14 }],
  });
});

test("controls stored before there were gears keep their keys, and gain those that are free", () => {
  const { keys } = PREFERENCES_FORMAT.read({ keys: { handbrake: ["KeyE"] } }, 2);
  expect(keys).toMatchObject({ handbrake: ["KeyE"], shiftUp: [], shiftDown: ["KeyQ"], automatic: ["KeyG"] });
});

test("the shoulder buttons shift while driving, until a shift has a button of its own", () => {
  const pressRight = (isDriving, buttons = STANDARD_BUTTONS) => {
    const pads = new Pads(() => ({ pads: { standard: setupOf(buttons) }, deadZone: 0 }));
    const state = Array.from({ length: 17 }, (_, button) => ({ pressed: button === 5, value: 0 }));
    return pads.poll([{ id: "", index: 0, mapping: "standard", axes: [0], buttons: state }], isDriving)[0].name;
  };
  expect([pressRight(false), pressRight(true)]).toEqual(["nextCar", "shiftUp"]);
  expect(pressRight(true, { ...STANDARD_BUTTONS, shiftUp: [10] })).toBe("nextCar");
});

test("damaged entries fall back to the defaults that are still free, and sound ones stay", () => {
  const read = PREFERENCES_FORMAT.read({ keys: { left: ["KeyP"], right: [7], brake: "KeyS" }, deadZone: 3 }, 1);
  expect(read.keys).toMatchObject({ left: ["KeyP"], pause: [], right: ["ArrowRight", "KeyD"] });
  expect(read.deadZone).toBe(DEFAULT_PREFERENCES.deadZone);
  expect(PREFERENCES_FORMAT.read(null, 1)).toEqual(DEFAULT_PREFERENCES);
});

test("keys are named as they are printed", () => {
  expect(["KeyW", "ArrowUp", "ShiftLeft", "Digit1"].map((code) => keyName(code))).toEqual([
    "W",
    "↑",
    "Shift Left",
    "1",
  ]);
  expect(keyName("KeyW", new Map([["KeyW", "z"]]))).toBe("Z");
});

test("a stick does nothing inside its dead zone, and rises from there without a step", () => {
  expect([0.1, -0.12, Number.NaN].map((value) => beyondDeadZone(value, 0.12))).toEqual([0, 0, 0]);
  expect(beyondDeadZone(0.13, 0.12)).toBeCloseTo(0.011, 3);
  expect([1, -1.2].map((value) => beyondDeadZone(value, 0.12))).toEqual([1, -1]);
});
