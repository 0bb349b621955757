import { Playback } from "../../race/replay/playback.ts";
import { readRecording } from "../../race/replay/read.ts";
import { Recorder } from "../../race/replay/recorder.ts";
import type { Recording, RecordingHeader } from "../../race/replay/recording.ts";
import { RECORDING_EXTENSION } from "../../race/replay/signature.ts";
import { writeRecording } from "../../race/replay/write.ts";
import { type Conditions, conditionsOf } from "../../track/conditions.ts";
import type { Track } from "../../track/types.ts";
import type { CameraName } from "../../view/types.ts";
import { download } from "../dom.ts";
import { playersPart } from "../session/players-part.ts";
import type { Session } from "../session/types.ts";
import { storedGhostShown } from "../storage/choices.ts";
import type { BestLap } from "../timing/lap-timer.ts";
import { recordedSlots } from "../versus/players.ts";
import { type ChosenLaps, GhostCar } from "./ghost-car.ts";
import type { RecentRaces } from "./recent-races.ts";
import { openReplayBar } from "./replay-bar.ts";
import { ReplaySource } from "./replay-source.ts";

/** The most that the page holds of one race: about an hour of 100 cars. */
const MOST_BYTES = 64_000_000;

export interface Replays {
  /** Shows the live race from its start to now. */
  watch(): void;
  /** Shows a recording's file, and then its results. A bad one throws an `InputError`, and what was on screen goes on. */
  open(file: Uint8Array): void;
  /** Leaves the replay, if one is shown. */
  close(): void;
  /** Downloads the replay on screen, or else the live race so far. */
  save(): void;
  /** The live race up to this tick, unless it has outgrown its recording. */
  recording(): Recording | undefined;
  /** Keeps the lap that ended on this tick as the ghost. */
  keepGhost(lap: BestLap): void;
  /** Whether the ghost is shown. It is stored. */
  ghost: boolean;
}

interface ReplayScreens {
  showResults(header: RecordingHeader): void;
  /** The player has left a replay. */
  onClose(): void;
  /** The camera of the settings. A replay's own choice lasts only as long as it does. */
  chosenCamera(): CameraName;
  chosenLaps: ChosenLaps;
}

function under(conditions: Conditions, { header, chunks }: Recording): Recording {
  return { header: { ...header, ...conditions }, chunks };
}

/** Records every race of a session, and runs the ghost. */
export function createReplays(
  session: Session,
  barRoot: HTMLElement,
  recent: RecentRaces,
  screens: ReplayScreens,
): Replays {
  const ghostSetting = storedGhostShown();
  const ghost = new GhostCar(session, screens.chosenLaps);
  ghost.shown = ghostSetting.load() ?? true;
  ghostSetting.watch((wanted) => {
    ghost.shown = wanted;
  });
  let recorder: Recorder | undefined;
  let shown: { recording: Recording; source: ReplaySource; bar: { dispose(): void } } | undefined;
  let wasPaused = false;

  session.on("race", (race) => {
    const own = new Recorder(race, MOST_BYTES);
    recorder = own;
    const conditions = conditionsOf(session.setup);
    recent.follow(race, () => under(conditions, own.recording()));
  });
  session.on("tick", () => {
    if (!recorder || recorder.full) return;
    recorder.capture();
    recent.afterTick();
    if (recorder.full) session.notify("The replay is full. It keeps the race up to here.");
  });
  session.on("change", () => {
    if (!shown || shown.source === session.source) return;
    shown.bar.dispose();
    shown = undefined;
    session.view.camera = screens.chosenCamera();
  });

  function live(): Recording | undefined {
    if (recorder && session.race.frame.tick > 0) return under(conditionsOf(session.setup), recorder.recording());
    session.notify("Nothing has been recorded yet.");
    return undefined;
  }

  function show(recording: Recording, track: Track, { endsWithResults = false } = {}): void {
    const showResults = (): void => screens.showResults(recording.header);
    const { commands, result } = recording.header;
    const source = new ReplaySource(new Playback(recording, track), playersPart(commands, result)?.car, {
      onEnd() {
        session.paused = true;
        if (endsWithResults) showResults();
      },
      onError(error) {
        session.paused = true;
        session.showError(error);
      },
    });
    source.conditions = recording.header;
    source.versusSlots = recordedSlots(commands);
    if (!shown) wasPaused = session.paused;
    session.show(source);
    session.paused = false;
    shown = { recording, source, bar: openReplayBar(barRoot, session, source, { showResults, save, close }) };
  }

  function close(): void {
    if (!shown) return;
    session.show(null);
    // A player is not dropped back into a moving car.
    const car = session.race.frame.cars[session.player ?? -1];
    session.paused = wasPaused || car?.standing.status === "racing";
    screens.onClose();
  }

  function save(): void {
    const recording = shown?.recording ?? live();
    if (!recording) return;
    download(session.track.name + RECORDING_EXTENSION, writeRecording(recording));
    const { complete, result } = recording.header;
    const running = result.cars.filter(({ finished, error }) => !finished && error === null).length;
    if (!complete) session.notify(`Saved before the end, with ${running} of ${result.cars.length} still racing.`);
  }

  return {
    watch() {
      const recording = live();
      if (recording) show(recording, session.race.track);
    },
    open(file) {
      const recording = readRecording(file);
      show(recording, recording.track, { endsWithResults: true });
      session.followed = session.source?.playersCar ?? 0;
    },
    close,
    save,
    recording: () => (recorder?.full ? undefined : recorder?.recording()),
    keepGhost: (lap) => ghost.keep(lap),
    get ghost() {
      return ghost.shown;
    },
    set ghost(wanted) {
      ghost.shown = wanted;
      ghostSetting.save(wanted);
    },
  };
}
