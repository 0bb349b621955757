import { presetSpec } from "../../car/presets.ts";
import type { CarFile, CarSpec } from "../../car/spec.ts";
import type { PresetName } from "../../car/types.ts";
import type { RoadSurface } from "../../track/surfaces.ts";
import { carKind } from "../cars/car-kind.ts";
import { isPreset } from "../cars/car-shelf.ts";
import { type CarCheck, checkCar } from "../cars/check-car.ts";
import { Desk } from "../documents/desk.ts";
import type { Library } from "../documents/library.ts";
import { freeName } from "../documents/naming.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import { UndoStack } from "../editor/undo-stack.ts";
import type { Store } from "../storage/record.ts";
import { type ValuePath, withValue } from "./car-values.ts";

/** The car that the garage has open in this tab, with what is wrong with it. It knows nothing of the page. */
export class CarBench {
  onChange: () => void = () => {};
  /** What the car is measured and driven on. */
  surface: RoadSurface = "asphalt";
  /** These are there from the first `open`. */
  document!: OpenDocument<CarFile>;
  history!: UndoStack<CarFile>;
  check!: CarCheck;
  /** The car as it last was with no fault, or else its preset. */
  spec!: CarSpec;
  private readonly desk: Desk<CarFile>;

  constructor(
    readonly library: Library,
    tabStore?: () => Store,
  ) {
    this.desk = new Desk(library, carKind, tabStore);
  }

  get file(): CarFile {
    return this.history.present;
  }

  /** Opens a document by its id, or begins on a preset, or else goes on with what this tab had open. */
  async open(id?: string): Promise<void> {
    if (id === undefined) this.show(await this.desk.resume(this.copyOf("gt")));
    else this.show(isPreset(id) ? this.desk.begin(this.copyOf(id)) : await this.desk.load(id));
  }

  /** Makes one undoable change. Those that name the same gesture, one after another, are undone together. */
  set(path: ValuePath, value: unknown, gesture?: string): void {
    this.history.push(withValue(this.file, path, value), gesture);
    this.update();
  }

  undo(): void {
    this.history.undo();
    this.update();
  }

  redo(): void {
    this.history.redo();
    this.update();
  }

  private copyOf(preset: PresetName): CarFile {
    return { version: 1, name: freeName(`My ${presetSpec(preset).name}`, this.library.list(carKind)), extends: preset };
  }

  private show(document: OpenDocument<CarFile>): void {
    if (document === this.document) return;
    this.document = document;
    document.onChangedElsewhere = () => this.startHistory();
    const preset = String(document.content.extends);
    this.spec = presetSpec(isPreset(preset) ? preset : "gt");
    this.startHistory();
  }

  /** Afresh after a change made elsewhere too, since Undo here must not take that away. */
  private startHistory(): void {
    this.history = new UndoStack(this.document.content);
    this.update();
  }

  private update(): void {
    if (this.file !== this.document.content) this.document.change(this.file);
    this.check = checkCar(this.file);
    this.spec = this.check.car?.spec ?? this.spec;
    this.onChange();
  }
}
