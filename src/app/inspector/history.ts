import { type CarFrame, type Frame, TICK } from "../../race/frame.ts";

/** A sample every third tick is 20 Hz. */
const TICKS_A_SAMPLE = 3;
const KEPT_SECONDS = 180;
const CAPACITY = Math.round(KEPT_SECONDS / (TICKS_A_SAMPLE * TICK));

/** SI units, named as in a race's telemetry. NaN stands for "none". */
const CHANNELS = {
  lap: (car) => car.standing.lap,
  distance: (car) => car.place.distance,
  offset: (car) => car.place.offset,
  speed: (car) => car.speed,
  desiredSpeed: (car) => (car.driver === "human" ? Number.NaN : (car.insight?.desiredSpeed ?? Number.NaN)),
  steer: (car) => car.controls.steer,
  accel: (car) => car.controls.accel,
  brake: (car) => car.controls.brake,
  lateralAccel: (car) => car.acceleration.x,
  forwardAccel: (car) => car.acceleration.z,
  tow: (car) => Number(car.inTow),
  progress: (car) => car.standing.progress,
} satisfies Record<string, (car: CarFrame) => number>;
export type Channel = keyof typeof CHANNELS;

const NAMES = Object.keys(CHANNELS) as Channel[];
const READERS = Object.values(CHANNELS);

/** The last three minutes of every car, so that its plots are full the moment it is followed. */
export class History {
  private readonly ticks = new Int32Array(CAPACITY);
  private readonly seconds = new Float64Array(CAPACITY);
  private cars: Float32Array[] = [];
  /** Samples ever taken since the last clearing; the newest is at `taken - 1`, wrapped. */
  private taken = 0;

  clear(): void {
    this.taken = 0;
    this.cars = [];
  }

  /** Takes a sample if one is due. Going back in time, as a replay can, starts afresh. */
  record(frame: Frame): void {
    const lastTick = this.ticks[(this.taken - 1) % CAPACITY];
    if (this.taken > 0 && frame.tick < lastTick) this.taken = 0;
    if (frame.time < 0 || (this.taken > 0 && frame.tick < lastTick + TICKS_A_SAMPLE)) return;
    const row = this.taken++ % CAPACITY;
    this.ticks[row] = frame.tick;
    this.seconds[row] = frame.time;
    for (let car = 0; car < frame.cars.length; car++) {
      this.cars[car] ??= new Float32Array(CAPACITY * READERS.length);
      for (let channel = 0; channel < READERS.length; channel++) {
        this.cars[car][channel * CAPACITY + row] = READERS[channel](frame.cars[car]);
      }
    }
  }

  /** The times of the samples in the last `span` seconds, oldest first. */
  times(span: number): number[] {
    return this.rows(span).map((row) => this.seconds[row]);
  }

  /** One value for each of `times(span)`, times `scale`; null where there was none. */
  column(car: number, channel: Channel, span: number, scale = 1): (number | null)[] {
    const start = NAMES.indexOf(channel) * CAPACITY;
    return this.rows(span).map((row) => {
      const value = this.cars[car]?.[start + row];
      return Number.isFinite(value) ? value * scale : null;
    });
  }

  /** All that is kept of these cars. Numbers only, so no cell can be a spreadsheet formula. */
  toCsv(cars: readonly number[]): string {
    const cell = (value: number | null): string => (value === null ? "" : String(Number(value.toFixed(3))));
    const times = this.times(KEPT_SECONDS);
    const tables = cars.map((car) => NAMES.map((channel) => this.column(car, channel, KEPT_SECONDS)));
    const rows = times.flatMap((time, row) =>
      cars.map((car, index) => [time, car + 1, ...tables[index].map((column) => column[row])].map(cell).join(",")),
    );
    return `${[["time", "car", ...NAMES].join(","), ...rows].join("\n")}\n`;
  }

  private rows(span: number): number[] {
    const count = Math.min(this.taken, CAPACITY, Math.round(span / (TICKS_A_SAMPLE * TICK)) + 1);
    return Array.from({ length: count }, (_, index) => (this.taken - count + index) % CAPACITY);
  }
}
