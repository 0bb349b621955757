import { deviceOf, LEAST_TRAVEL, type PadControl, type PadState } from "../../input/pad-controls.ts";

/** An axis let go this near its centre is taken to rest there, since no hand finds a wheel's centre exactly. */
const NEAR_CENTRE = 0.1;
/** Milliseconds for which an axis must have been still for a button to mean "done", and what counts as still. */
const STILL_TIME = 400;
const TREMBLE = 0.05;

export interface FoundControl {
  readonly device: string;
  readonly control: PadControl;
}

/** One axis, watched while the player moves it. */
class AxisSweep {
  /** It has gone out and come back. */
  returned = false;
  movedAt = 0;
  private low = Infinity;
  private high = -Infinity;
  private farthest: number;
  private latest: number;
  private still: number;

  constructor(
    readonly device: string,
    private readonly axis: number,
    private readonly start: number,
  ) {
    this.farthest = this.latest = this.still = start;
  }

  get range(): number {
    return Math.max(0, this.high - this.low);
  }

  /** Where it is now is its rest, and the reading farthest from there is its full travel. */
  get control(): PadControl {
    const { axis, latest, low, high } = this;
    const full = latest - low > high - latest ? low : high;
    const isCentred = Math.abs(latest) < NEAR_CENTRE && Math.abs(full) >= LEAST_TRAVEL;
    return { axis, rest: isCentred ? 0 : rounded(latest), full: rounded(full) };
  }

  follow(reading: number, now: number): void {
    // Browsers give exactly 0 for an axis that they have not yet seen move, wherever it really is.
    if (reading === 0 && this.low === Infinity) return;
    const reach = this.farthest - this.start;
    this.returned ||= Math.abs(reach) >= LEAST_TRAVEL && (reading - this.start) / reach < 0.5;
    if (Math.abs(reading - this.start) > Math.abs(reach)) this.farthest = reading;
    if (Math.abs(reading - this.still) > TREMBLE) [this.still, this.movedAt] = [reading, now];
    this.low = Math.min(this.low, reading);
    this.high = Math.max(this.high, reading);
    this.latest = reading;
  }
}

const rounded = (reading: number): number => Math.round(reading * 1000) / 1000;

/** Finds which button or axis the player means, on any device, and measures an axis's travel. */
export class Calibration {
  private readonly sweeps = new Map<string, AxisSweep>();
  /** By pad and button. One that was down from the start, as the one that began this may be, has no `found`. */
  private readonly held = new Map<string, { found?: FoundControl }>();
  private readonly padsSeen = new Set<number>();

  /** Whether an axis has moved far enough to be the one that is meant. */
  get hasAxis(): boolean {
    return this.widest !== undefined;
  }

  /** The axis that has moved most, once it has been let go. Only the player knows when it has come to rest. */
  get axis(): FoundControl | undefined {
    const sweep = this.widest;
    return sweep?.returned ? { device: sweep.device, control: sweep.control } : undefined;
  }

  /**
   * Call it on every frame, with the time in milliseconds. It gives a button as that is let go, unless an axis has
   * moved, as some triggers are both. A button pressed after that accepts the axis.
   */
  watch(pads: readonly PadState[], now: number): FoundControl | undefined {
    for (const pad of pads) this.followAxes(pad, now);
    return pads.map((pad) => this.followButtons(pad, now)).find((found) => found !== undefined);
  }

  private get widest(): AxisSweep | undefined {
    const moved = [...this.sweeps.values()].filter(({ range }) => range >= LEAST_TRAVEL);
    return moved.sort((a, b) => b.range - a.range)[0];
  }

  private followAxes(pad: PadState, now: number): void {
    for (const [axis, reading] of pad.axes.entries()) {
      const key = `${pad.index} ${pad.id} ${axis}`;
      const sweep = this.sweeps.get(key) ?? new AxisSweep(deviceOf(pad), axis, reading);
      this.sweeps.set(key, sweep);
      sweep.follow(reading, now);
    }
  }

  private followButtons(pad: PadState, now: number): FoundControl | undefined {
    const isNew = !this.padsSeen.has(pad.index);
    this.padsSeen.add(pad.index);
    for (const [button, { pressed }] of pad.buttons.entries()) {
      const key = `${pad.index} ${button}`;
      const press = this.held.get(key);
      if (pressed && !press) {
        if (this.axis && now - (this.widest?.movedAt ?? now) > STILL_TIME) return this.axis;
        this.held.set(key, isNew ? {} : { found: { device: deviceOf(pad), control: { button } } });
      } else if (press && !pressed) {
        this.held.delete(key);
        if (press.found && !this.hasAxis) return press.found;
      }
    }
    return undefined;
  }
}
