import type { RaceView } from "../../view/types.ts";
import type { Session } from "../session/types.ts";
import type { Settings } from "../storage/settings.ts";
import { SKID_PAD } from "../tracks/skid-pad.ts";
import { BrakeLine } from "./brake-line.ts";

/** What one picture does for the person whose car it follows. */
export class DriverAids {
  private readonly line = new BrakeLine();

  constructor(
    private readonly session: Session,
    private readonly settings: Settings,
  ) {}

  /** Call it before each drawing, with null if nobody drives in this view. */
  apply(view: RaceView, car: number | null, looksBehind: boolean): void {
    const { race, setup, source } = this.session;
    const isDriving = car !== null && !source;
    const isForSpeed = setup.mode !== "convoy" && setup.mode !== "drift" && setup.trackId !== SKID_PAD;
    const wantsLine = this.settings.values.brakeLine && isForSpeed;
    view.guide = isDriving && wantsLine ? this.line.ahead(race, car) : null;
    view.looksBehind = isDriving && looksBehind;
  }
}
