import { bestWords, capitalised, lapTime } from "../format.ts";
import type { ChosenLaps } from "../replay/ghost-car.ts";
import type { Session } from "../session/types.ts";
import type { Settings } from "../storage/settings.ts";
import { lapKey } from "../timing/lap-key.ts";
import type { LapTimer } from "../timing/lap-timer.ts";
import { SKID_PAD } from "../tracks/skid-pad.ts";
import { type Medal, type MedalTimes, medalFor, nextMedal } from "./medal.ts";
import type { Medals } from "./medals.ts";

/** The medals of the live race: it has their times worked out, and announces records with what they win. */
export class MedalHunt implements ChosenLaps {
  /** The player's record as the race began. */
  private recordBefore: number | undefined;
  private announced: Medal | undefined;

  constructor(
    private readonly session: Session,
    private readonly timer: LapTimer,
    private readonly medals: Medals,
    private readonly settings: Settings,
  ) {
    session.on("race", ({ track }) => {
      this.announced = undefined;
      this.recordBefore = timer.record?.time;
      if (this.isOn) medals.prepare(track, session.setup.car, { ghosts: settings.values.ghost !== "best" });
    });
    timer.onBestLap(({ car, time }) => {
      const { track, frame } = session.race;
      // A record from any mode earns its medal in the menu.
      if (session.setup.trackId !== SKID_PAD) medals.prepare(track, session.setup.car);
      const medal = this.newMedal !== this.announced && this.newMedal;
      this.announced = this.newMedal;
      // After the last lap, the results say it.
      if (frame.cars[car].standing.status !== "racing") return;
      session.notify(`★ ${medal ? `${capitalised(medal)} medal` : `New ${bestWords(track.closed)}`}: ${lapTime(time)}`);
    });
  }

  /** Undefined outside a time trial, and until they are known. */
  get times(): MedalTimes | undefined {
    return this.isOn ? this.medals.times(lapKey(this.session.race.track, this.session.setup.car)) : undefined;
  }

  /** The best medal won in this race, if it is better than the player had. */
  get newMedal(): Medal | undefined {
    const won = medalFor(this.times, this.timer.record?.time);
    return won === medalFor(this.times, this.recordBefore) ? undefined : won;
  }

  /** The next to go for. */
  get target(): { medal: Medal; time: number } | undefined {
    const { times } = this;
    const medal = times && nextMedal(times, this.timer.record?.time);
    return medal && { medal, time: times[medal] };
  }

  /** The chosen medal's laps. Until they have been driven there is no ghost. */
  get(key: string): ReturnType<ChosenLaps["get"]> {
    const { ghost } = this.settings.values;
    if (!this.isOn || ghost === "best" || this.medals.fault(key)) return undefined;
    return this.medals.ghost(key, ghost) ?? {};
  }

  watch(listener: () => void): () => void {
    return this.medals.watch(listener);
  }

  private get isOn(): boolean {
    const { mode, trackId } = this.session.setup;
    return mode === "trial" && trackId !== SKID_PAD;
  }
}
