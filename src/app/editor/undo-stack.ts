const MOST_STEPS = 200;

/** A value with its past and its undone future. */
export class UndoStack<Value> {
  present: Value;
  private readonly past: Value[] = [];
  private future: Value[] = [];
  private gesture: string | undefined;

  constructor(first: Value) {
    this.present = first;
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Changes that name the same gesture, one after another, are undone together. */
  push(value: Value, gesture?: string): void {
    if (gesture === undefined || gesture !== this.gesture) this.past.push(this.present);
    if (this.past.length > MOST_STEPS) this.past.shift();
    this.present = value;
    this.future = [];
    this.gesture = gesture;
  }

  endGesture(): void {
    this.gesture = undefined;
  }

  undo(): void {
    this.step(this.past, this.future);
  }

  redo(): void {
    this.step(this.future, this.past);
  }

  private step(from: Value[], to: Value[]): void {
    const value = from.pop();
    if (value === undefined) return;
    to.push(this.present);
    this.present = value;
    this.endGesture();
  }
}
