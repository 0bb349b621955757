import type { Recording } from "../../race/replay/recording.ts";
import { writeRecording } from "../../race/replay/write.ts";
import type { Race } from "../../race/types.ts";
import type { Library } from "../documents/library.ts";
import { OpenDocument } from "../documents/open-document.ts";
import type { Session } from "../session/types.ts";
import { type Replay, replayKind } from "./replay-kind.ts";

interface RecentRaceParts {
  session: Session;
  library: Library;
  /** Whether the race that is starting is the one behind the menu. */
  isDemo(): boolean;
}

interface Followed {
  race: Race;
  recording(): Recording;
  /** Whether somebody chose this race, or has driven in it. */
  isWanted: boolean;
  /** A race that is left in its first lap would only push better ones out. */
  hasLap: boolean;
  document?: OpenDocument<Replay>;
}

/** Keeps each race's replay without asking: as the player finishes, as it ends, and as it or the page is left. */
export class RecentRaces {
  private followed: Followed | undefined;

  constructor(private readonly parts: RecentRaceParts) {
    document.addEventListener("visibilitychange", () => document.hidden && this.save());
    window.addEventListener("pagehide", () => this.save());
  }

  /** Call it as a race starts, while the last one can still be read. */
  follow(race: Race, recording: () => Recording): void {
    this.save();
    this.followed?.document?.close();
    this.followed = { race, recording, isWanted: !this.parts.isDemo(), hasLap: false };
  }

  save(): void {
    const { followed } = this;
    if (!followed?.isWanted || !followed.hasLap) return;
    const recording = followed.recording();
    const kept = followed.document?.content;
    if (kept?.header.ticks === recording.header.ticks) return;
    const { track } = followed.race;
    const replay = {
      name: kept?.name ?? track.name,
      bytes: writeRecording(recording),
      header: recording.header,
      track,
    };
    followed.document ??= OpenDocument.begin(this.parts.library, replayKind, replay, { automatic: true });
    followed.document.change(replay);
  }

  /** Call it once the tick has been recorded. */
  afterTick(): void {
    const { followed } = this;
    if (!followed) return;
    const { events } = followed.race.frame;
    followed.isWanted ||= this.parts.session.player !== null;
    followed.hasLap ||= events.some(({ type }) => type === "lap" || type === "finish");
    if (followed.race.over && events.length > 0) this.save();
  }
}
