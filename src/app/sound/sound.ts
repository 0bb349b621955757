import { clamp } from "../../math/scalar.ts";
import type { Session } from "../session/types.ts";
import { fieldsOf, type RecordFormat, storedRecord } from "../storage/record.ts";
import { Soundscape } from "./soundscape.ts";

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

/** Plays whatever the session shows, from the first key or tap: browsers allow no sound before one. */
export function createSound(session: Session): Sound {
  const record = storedRecord("sound", SOUND_FORMAT);
  const life = new AbortController();
  let settings = record.load() ?? DEFAULTS;
  let output: { context: AudioContext; scape: Soundscape } | undefined;
  let heardTick = -1;

  function wake(): void {
    if (settings.muted || navigator.userActivation?.hasBeenActive === false) return;
    try {
      if (!output) {
        const context = new AudioContext();
        output = { context, scape: new Soundscape(context) };
      }
      output.scape.setVolume(settings.volume, output.context.currentTime);
      if (output.context.state !== "running") output.context.resume().catch(() => {});
    } catch {
      // A browser with no audio still races.
      life.abort();
    }
  }

  function change(changes: Partial<typeof settings>): void {
    record.merge(settings, { ...settings, ...changes });
    use(record.load() ?? settings);
  }

  function use(stored: typeof settings): void {
    settings = stored;
    if (settings.muted) output?.context.suspend().catch(() => {});
    else wake();
  }

  /** A stopped clock would pile up everything scheduled on it. */
  const running = (): typeof output => (output?.context.state === "running" ? output : undefined);

  record.watch(use);
  session.on("tick", (frame) => {
    const live = running();
    live?.scape.hear(frame, session.followed, live.context.currentTime);
  });
  session.on("draw", (frame) => {
    const live = running();
    if (!live) return;
    const now = live.context.currentTime;
    if (session.paused) live.scape.hush(now);
    else if (frame.tick !== heardTick) {
      if (session.source) live.scape.hear(frame, session.followed, now);
      live.scape.play(frame, session.followed, Math.sqrt(clamp(session.timeScale, 0.25, 1)), now);
    }
    heardTick = frame.tick;
  });
  for (const gesture of ["keydown", "pointerup", "touchend", "gamepadconnected"]) {
    window.addEventListener(gesture, wake, { signal: life.signal, capture: true });
  }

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
