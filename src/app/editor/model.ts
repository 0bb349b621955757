import { locate, surfacePoint } from "../../track/coordinates.ts";
import { gap } from "../../track/geometry/knots.ts";
import { LIMITS } from "../../track/limits.ts";
import type { RoadSurface } from "../../track/surfaces.ts";
import type { Track, TrackFile } from "../../track/types.ts";
import { versionOf } from "../../track/version.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import { fewestPoints, type Problem, tryToBuild } from "../tracks/problems.ts";
import { ownSurface, Stroke } from "./brush.ts";
import * as edits from "./edits.ts";
import { type Item, itemsOf, type Layer, type Selection, type Spot } from "./edits.ts";
import { UndoStack } from "./undo-stack.ts";

export type EditorTool = "select" | "points" | "start" | "obstacles" | "waypoints" | "surface";

/** Milliseconds. A track that takes longer to build is rebuilt and saved when a drag or typing ends or rests. */
const SLOW_BUILD = 120;
const REST = 400;
/** Metres within which the start line takes a point that is there already. */
const START_SNAP = 8;

/** The track being edited, with what is selected and what is wrong. It knows nothing of the page. */
export class EditorModel {
  tool: EditorTool = "select";
  brush: RoadSurface = "gravel";
  selection: Selection | undefined;
  /** While a new track is first drawn, each point follows the last instead of going where it fits best. */
  sketching = false;
  /** The built road, unless there is a fault. */
  track: Track | undefined;
  problems: Problem[] = [];
  onChange: () => void = () => {};
  document!: OpenDocument<TrackFile>;
  private undoStack!: UndoStack<TrackFile>;
  private builtFile: TrackFile | undefined;
  private buildTime = 0;
  private restTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(document: OpenDocument<TrackFile>) {
    this.open(document);
  }

  get file(): TrackFile {
    return this.undoStack.present;
  }

  get canUndo(): boolean {
    return this.undoStack.canUndo;
  }

  get canRedo(): boolean {
    return this.undoStack.canRedo;
  }

  /** What the current tool adds and steps through. */
  get layer(): Layer {
    return this.tool === "obstacles" || this.tool === "waypoints" ? this.tool : "points";
  }

  get selected(): Item | undefined {
    return this.selection && this.items(this.selection.layer)[this.selection.index];
  }

  /** A layer's items. Derived waypoints count, so that they can be picked up. */
  items(layer: Layer): readonly Item[] {
    return itemsOf(this.editableFile(layer), layer);
  }

  setTool(tool: EditorTool): void {
    if (tool !== this.tool) this.sketching = false;
    this.tool = tool;
    this.select(this.selection?.layer === this.layer ? this.selection : undefined);
  }

  setBrush(surface: RoadSurface): void {
    this.brush = surface;
    this.update();
  }

  select(selection: Selection | undefined): void {
    this.selection = selection;
    this.undoStack.endGesture();
    this.update();
  }

  /** Makes one undoable change. A gesture, such as a drag, makes many as one, and closes with `endGesture`. */
  change(file: TrackFile, gesture?: string): void {
    if (file === this.file) return;
    const version = versionOf(file);
    this.undoStack.push(version === file.version ? file : { ...file, version }, gesture);
    this.update(gesture !== undefined);
  }

  endGesture(): void {
    this.undoStack.endGesture();
    this.update();
  }

  /** Turns to another track, with a history of its own. */
  open(document: OpenDocument<TrackFile>): void {
    if (document === this.document) return;
    this.document = document;
    document.onChangedElsewhere = () => this.startHistory();
    this.selection = undefined;
    this.sketching = false;
    this.tool = "select";
    this.startHistory();
  }

  /** Goes on drawing a new track, as after a reload. */
  sketch(): void {
    [this.tool, this.sketching] = ["points", true];
    this.update();
  }

  undo(): void {
    this.undoStack.undo();
    this.select(undefined);
  }

  redo(): void {
    this.undoStack.redo();
    this.select(undefined);
  }

  /** Where in the current layer an item added at this spot would go. */
  indexFor(spot: Spot): number {
    const items = this.items(this.layer);
    return this.layer === "obstacles" || this.sketching ? items.length : edits.bestIndex(this.file, items, spot);
  }

  add(spot: Spot, index = this.indexFor(spot)): void {
    const { layer } = this;
    if (this.items(layer).length >= LIMITS[layer] || (layer === "waypoints" && this.items(layer).length === 0)) return;
    this.selection = { layer, index };
    this.change(edits.insertItem(this.editableFile(layer), this.selection, spot));
  }

  changeSelected(fields: Partial<Item>, gesture?: string): void {
    if (!this.selection) return;
    this.change(edits.changeItem(this.editableFile(this.selection.layer), this.selection, fields), gesture);
  }

  removeSelected(): void {
    const { selection } = this;
    if (!selection) return;
    // Its neighbour is selected next, so that the keyboard keeps its place.
    this.selection = { ...selection, index: Math.max(0, selection.index - 1) };
    this.change(edits.removeItem(this.editableFile(selection.layer), selection));
  }

  /** Ends a first drawing: as a loop at its first point, and as a stage at its last. */
  finishSketchAt(index: number): void {
    const file = edits.withShape(this.file, index === 0);
    const { length } = file.points;
    if ((index > 0 && index < length - 1) || length < fewestPoints(file)) return;
    this.change(file);
    this.setTool("select");
  }

  /** A stage needs some road after its start. */
  canStartAt(index: number, file = this.file): boolean {
    return edits.isLoop(file) || index < file.points.length - 1;
  }

  startAt(index: number, file = this.file): void {
    if (!this.canStartAt(index, file)) return;
    this.selection = { layer: "points", index: 0 };
    this.change(edits.startAt(file, index));
  }

  /** A stroke of the brush, if that is the tool and the spot is within `reach` metres of the road. */
  beginStroke(spot: Spot, reach: number): Stroke | undefined {
    return this.tool === "surface"
      ? this.track && Stroke.begin(this.file, this.track, this.brush, spot, reach)
      : undefined;
  }

  /** Paints from the selected point to the next. */
  paintSelected(): void {
    this.changeSelected({ surface: ownSurface(this.file, this.brush) });
  }

  /** The nearest place on the centre line. */
  nearestOnRoad(spot: Spot): Spot | undefined {
    if (!this.track) return undefined;
    const { line, origin } = this.track;
    const { distance } = locate(line, { x: spot.x - origin.x, z: spot.z - origin.z });
    const { x, z } = surfacePoint(line, distance, 0, { x: 0, y: 0, z: 0 });
    return { x: x + origin.x, z: z + origin.z };
  }

  startNear(spot: Spot): void {
    const onRoad = this.nearestOnRoad(spot);
    if (!onRoad) return;
    const near = this.file.points.findIndex((point) => gap(point, onRoad) < START_SNAP);
    const index = near >= 0 ? near : edits.bestIndex(this.file, this.file.points, onRoad);
    this.startAt(index, near >= 0 ? this.file : edits.insertItem(this.file, { layer: "points", index }, onRoad));
  }

  /** The file, with the derived waypoints written into it if those are what is about to change. */
  private editableFile(layer: Layer): TrackFile {
    if (layer !== "waypoints" || this.file.waypoints || !this.track) return this.file;
    return { ...this.file, waypoints: edits.waypointsToEdit(this.track) };
  }

  /** Afresh after a change made elsewhere too, since Undo here must not take that away. */
  private startHistory(): void {
    this.undoStack = new UndoStack(this.document.content);
    this.update();
  }

  private update(inGesture = false): void {
    const { file } = this;
    clearTimeout(this.restTimer);
    if (inGesture && this.buildTime > SLOW_BUILD) {
      this.document.hold(file);
      this.restTimer = setTimeout(() => this.update(), REST);
    } else {
      if (file !== this.builtFile) this.build(file);
      this.document.settle(file);
    }
    if (file.points.length < fewestPoints(file)) [this.tool, this.sketching] = ["points", true];
    if (!this.selected) this.selection = undefined;
    this.onChange();
  }

  private build(file: TrackFile): void {
    const began = performance.now();
    ({ track: this.track, problems: this.problems } = tryToBuild(file));
    this.buildTime = performance.now() - began;
    this.builtFile = file;
  }
}
