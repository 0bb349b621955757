import { clamp } from "../../math/scalar.ts";
import { Speaker } from "../../sound/speaker.ts";
import type { Session } from "../session/types.ts";
import { fieldsOf, type RecordFormat, storedRecord } from "../storage/record.ts";

/** The race's sound. Both settings are stored. */
export interface Sound {
  /** 0 to 1. */
  volume: number;
  muted: boolean;
}

const DEFAULTS = { volume: 0.7, muted: false };

export const SOUND_FORMAT: RecordFormat<typeof DEFAULTS> = {
  version: 1,
  read(data) {
    const { volume, muted } = fieldsOf(data);
    return { volume: typeof volume === "number" ? clamp(volume, 0, 1) : DEFAULTS.volume, muted: muted === true };
  },
};

/** Plays whatever the session shows. */
export function createSound(session: Session): Sound {
  const record = storedRecord("sound", SOUND_FORMAT);
  let settings = record.load() ?? DEFAULTS;
  const speaker = new Speaker(settings.volume, settings.muted);
  let heardTick = -1;

  function change(changes: Partial<typeof settings>): void {
    record.merge(settings, { ...settings, ...changes });
    use(record.load() ?? settings);
  }

  function use(stored: typeof settings): void {
    settings = stored;
    speaker.set(stored.volume, stored.muted);
  }

  record.watch(use);
  session.on("tick", (frame) => {
    const { live } = speaker;
    live?.scape.hear(frame, session.followed, live.context.currentTime);
  });
  session.on("draw", (frame) => {
    const { live } = speaker;
    if (!live) return;
    const now = live.context.currentTime;
    if (session.paused) live.scape.hush(now);
    else if (frame.tick !== heardTick) {
      if (session.source) live.scape.hear(frame, session.followed, now);
      live.scape.play(frame, session.followed, Math.sqrt(clamp(session.timeScale, 0.25, 1)), now);
    }
    heardTick = frame.tick;
  });

  return {
    get volume() {
      return settings.volume;
    },
    set volume(volume) {
      if (Number.isFinite(volume)) change({ volume: clamp(volume, 0, 1) });
    },
    get muted() {
      return settings.muted;
    },
    set muted(muted) {
      change({ muted });
    },
  };
}
