import { chooseCar } from "../../car/choice.ts";
import type { CarChoice, CarFile } from "../../car/spec.ts";
import { PRESET_NAMES, type PresetName } from "../../car/types.ts";
import type { Library } from "../documents/library.ts";
import type { Entry } from "../documents/types.ts";
import { carKind } from "./car-kind.ts";
import { checkCar } from "./check-car.ts";

/** It stands in for a car that has been deleted, or is not ready to drive. */
const USUAL_CAR = "gt";

export const isPreset = (id: string): id is PresetName => PRESET_NAMES.some((name) => name === id);

/** The cars that are ready to drive: the presets by their names, and the user's by their documents' ids. */
export class CarShelf {
  constructor(readonly library: Library) {}

  /** The last changed first. Each is checked, as another release may have found it ready. */
  get own(): Entry[] {
    return this.library.list(carKind).filter(({ preview }) => preview.car && checkCar(preview.car).car);
  }

  has(id: string): boolean {
    return isPreset(id) || this.own.some((entry) => entry.id === id);
  }

  /** The id, or that of the car that stands in for it. */
  ready(id: string): string {
    return this.has(id) ? id : USUAL_CAR;
  }

  /** The car without its model, which needs no waiting. */
  peek(id: string): CarChoice {
    return isPreset(id) ? id : (this.own.find((entry) => entry.id === id)?.preview.car ?? USUAL_CAR);
  }

  /** The car as it is now. */
  async load(id: string): Promise<CarChoice> {
    if (isPreset(id) || !this.has(id)) return this.peek(id);
    // If its file can't be read, it still drives as it should.
    return this.library
      .load(carKind, id)
      .then(({ content }) => chooseCar(content).choice)
      .catch(() => this.peek(id));
  }

  /** Makes a document of a car from a file or a link, unless there is one, and gives its id. */
  keep(file: CarFile): string {
    const text = JSON.stringify(file);
    const same = this.own.find(({ preview }) => JSON.stringify(preview.car) === text);
    return (same ?? this.library.add(carKind, file)).id;
  }
}
