import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Calibration } from "../../../src/app/input/calibration.ts";
import { deviceName } from "../../../src/app/input/names.ts";
import { PREFERENCES_FORMAT } from "../../../src/app/input/stored-preferences.ts";
import { storedRecord } from "../../../src/app/storage/record.ts";
import { rebind } from "../../../src/input/bindings.ts";
import { Pads } from "../../../src/input/gamepad.ts";
import { PlayerInput } from "../../../src/input/human-driver.ts";
import { clash, travelOf } from "../../../src/input/pad-controls.ts";
import { DEFAULT_PREFERENCES } from "../../../src/input/preferences.ts";

const WHEEL = "Test Wheel (Vendor: 046d Product: c24f)";
const stored = (version) => {
  const getItem = () => readFileSync(`tests/fixtures/storage/controls-v${version}.json`, "utf8");
  return storedRecord("controls", PREFERENCES_FORMAT, () => ({ getItem })).load();
};

function device(axes, down = [], changes = {}) {
  const buttons = Array.from({ length: 17 }, (_, i) => ({
    pressed: down.includes(i),
    value: Number(down.includes(i)),
  }));
  return { id: WHEEL, index: 0, mapping: "", axes, buttons, ...changes };
}

/** Gives a function that polls these devices, and says what the car is asked and what was pressed. */
function player(preferences = DEFAULT_PREFERENCES) {
  const pads = new Pads(() => preferences);
  return (...devices) => {
    const pressed = pads.poll(devices).map(({ name }) => name);
    const input = new PlayerInput();
    pads.addTo(input);
    return { ...input, pressed };
  };
}

/** Moves one axis through these readings, a frame for each. */
function sweep(readings, calibration = new Calibration()) {
  for (const [frame, reading] of readings.entries()) calibration.watch([device([0.01, reading])], 16 * frame);
  return calibration;
}

describe("calibration", () => {
  test.each([
    ["a pedal that rests at +1", [1, 0.5, -1, 0, 1], [1, -1]],
    ["a trigger that rests at -1", [-1, 0, 0.8, -1], [-1, 0.8]],
    ["a pedal that reads 0 until it is half way down", [0, 0, -0.1, -1, 1], [1, -1]],
    ["a pedal that reads 0 until it is touched", [0, 0.98, -1, -1, 0.2, 1], [1, -1]],
    ["a wheel turned a little, and nearly centred by hand", [0.02, -0.1, -0.25, 0.04], [0, -0.25]],
    ["a stick that springs past its centre", [0, 1, -0.3, 0], [0, 1]],
    ["a switch on an axis", [0, -1, 0], [0, -1]],
    ["a hat switch", [1.286, 0.714, 1.286], [1.286, 0.714]],
  ])("measures %s", (_, readings, [rest, full]) => {
    expect(sweep(readings).axis).toEqual({ device: WHEEL, control: { axis: 1, rest, full } });
  });

  test("takes nothing from a trembling axis, one that only wakes up, or one still held down", () => {
    for (const readings of [
      [1, 0.95, 1],
      [0, 1, 1],
      [1, 0, -1, -1],
    ])
      expect(sweep(readings).axis).toBeUndefined();
  });

  test("any pedal then reads 0 at rest, 1 at the floor, and evenly between", () => {
    const reading = fc.integer({ min: -100, max: 100 }).map((hundredths) => hundredths / 100);
    const property = fc.property(reading, reading, (rest, full) => {
      fc.pre(Math.abs(rest - full) > 0.3 && Math.abs(rest) >= 0.1);
      const { control } = sweep([rest, (rest + full) / 2, full, rest]).axis;
      const travels = [rest, (rest + full) / 2, full].map((value) => travelOf(control, device([0, value])));
      expect(travels).toEqual([0, expect.closeTo(0.5), 1]);
    });
    fc.assert(property, { seed: 1 });
  });

  test("gives a button as it is let go, but not one that was down from the start", () => {
    const calibration = new Calibration();
    const found = [[0], [], [5], []].map((down) => calibration.watch([device([0], down)], 0)?.control);
    expect(found).toEqual([undefined, undefined, undefined, { button: 5 }]);
  });

  test("a trigger that is both gives its axis, which a later press accepts", () => {
    const calibration = new Calibration();
    const watch = (reading, down, now) => calibration.watch([device([reading], down)], now)?.control;
    expect([watch(-1, [], 0), watch(-0.95, [6], 16), watch(1, [6], 200), watch(-1, [], 400)].filter(Boolean)).toEqual(
      [],
    );
    expect(watch(-1, [0], 1000)).toEqual({ axis: 0, rest: -1, full: 1 });
  });
});

describe("a device that has not been set up", () => {
  test("doesn't steer with a first axis that rests at -1, even as that moves", () => {
    const poll = player();
    const seen = [device([-1]), device([-1], [7]), device([0]), device([1]), device([-1], [7])].map((pad) => poll(pad));
    expect(seen.map(({ stick }) => stick)).toEqual([0, 0, 0, 0, 0]);
    expect(seen[1].accelerate).toBe(1);
  });

  test("steers with one that is centred, and its place is not inherited by the next device", () => {
    const poll = player();
    poll(device([0], [3]));
    expect(poll(device([1])).stick).toBe(1);
    expect(poll(device([-1], [], { id: "Pedals" })).stick).toBe(0);
    poll(device([0], [], { mapping: "standard" }));
    poll();
    expect(poll(device([-1], [], { mapping: "standard" })).stick).toBe(0);
  });

  test("keeps the buttons that version 1 stored", () => {
    expect(player(stored(1))(device([0], [10])).handbrake).toBe(1);
  });
});

describe("a wheel and pedals, as version 2 stores them", () => {
  const pedals = (axes) => device(axes, [], { id: "Test Pedals", index: 1 });

  test("drive together, evenly, and not before the pedals have spoken", () => {
    const poll = player(stored(2));
    expect(poll(device([0, 0]), pedals([0, 0]))).toMatchObject({ stick: 0, accelerate: 0, brake: 0 });
    expect(poll(device([-0.025, 0]), pedals([1, -1]))).toMatchObject({ stick: -0.1, accelerate: 0, brake: 0 });
    expect(poll(device([0.5, 0]), pedals([-0.04, 0.6]))).toMatchObject({
      stick: 1,
      accelerate: expect.closeTo(0.5),
      brake: 1,
    });
  });

  test("an axis bound to an action fires once for each press, and a hat's ways stay apart", () => {
    const poll = player(stored(2));
    const pressed = [1.286, -1, -1, 1.286, 0.143, 0.714].map((hat) => poll(device([0, hat])).pressed);
    expect(pressed).toEqual([[], ["camera"], [], [], ["reset"], []]);
  });

  test("leave a standard pad as it was", () => {
    expect(stored(2).pads.standard).toEqual(DEFAULT_PREFERENCES.pads.standard);
  });

  test("lose only what is damaged", () => {
    const brake = [{ axis: 1, rest: 1, full: -1 }];
    const controls = { accelerate: [{ axis: 0, rest: 1, full: 1 }], left: [{ button: -1 }], right: [null], brake };
    const { pads } = PREFERENCES_FORMAT.read({ pads: { odd: { controls }, standard: 7 } }, 2);
    expect(pads.odd.controls).toMatchObject({ accelerate: [], left: [], right: [], brake });
    expect(pads.standard).toEqual(DEFAULT_PREFERENCES.pads.standard);
  });
});

test("a pedal takes a whole axis from the steering, and half an axis takes only its half", () => {
  const { controls } = DEFAULT_PREFERENCES.pads.standard;
  const steeringAfter = (rest) => {
    const { left, right } = rebind(controls, "accelerate", 0, { axis: 0, rest, full: 1 }, clash);
    return [left.length, right.length];
  };
  expect([steeringAfter(-1), steeringAfter(0)]).toEqual([
    [1, 1],
    [2, 1],
  ]);
});

test("devices are named without their codes", () => {
  expect([WHEEL, "46d-c24f-Test Wheel", ""].map(deviceName)).toEqual(["Test Wheel", "Test Wheel", "Unnamed device"]);
});
