import type { Driver } from "../drivers/driver.ts";
import { quoted } from "../track/import/text.ts";
import { isRecord } from "../track/keys.ts";

const MOST_VALUES = 64;

function numberFrom(value: unknown): number {
  return typeof value === "number" || typeof value === "boolean" ? Number(value) : Number.NaN;
}

/** A bot's own values as of its last answer, so that reading them runs none of its code. No mistake in them retires it. */
export class TelemetryCopy {
  readonly values: Record<string, number> = Object.create(null);
  private readonly names: readonly string[];
  private hasWarned = false;

  constructor(
    private readonly driver: Driver,
    private readonly fileName: string,
  ) {
    this.names = isRecord(driver.telemetry) ? Object.keys(driver.telemetry).slice(0, MOST_VALUES) : [];
    this.update();
  }

  update(): void {
    const { telemetry } = this.driver;
    for (const name of this.names) this.values[name] = numberFrom(telemetry?.[name]);
    if (this.hasWarned || !isRecord(telemetry)) return;
    const stray = Object.keys(telemetry).find((name) => !(name in this.values));
    if (stray === undefined) return;
    this.hasWarned = true;
    console.warn(
      `${this.fileName}: telemetry leaves out ${quoted(stray)}. It takes the first ${MOST_VALUES} names that it has when the driver is made.`,
    );
  }
}
