import type { CarChoice } from "../../car/spec.ts";
import type { DriverControls, Senses } from "../../drivers/driver.ts";
import type { SpeedType } from "../../math/units.ts";
import type { Frame } from "../../race/frame.ts";
import type { Command, Entrant, Race } from "../../race/types.ts";
import type { Conditions } from "../../track/conditions.ts";
import type { Track } from "../../track/types.ts";
import type { RaceView } from "../../view/types.ts";

export const MODES = ["drive", "trial", "drift", "versus", "spectate", "convoy"] as const;
/**
 * The player starts last in `drive`, alone in `trial` and `drift`, and at the head of the line in `convoy`.
 * In `versus` two people start last, and the session has no `player`.
 */
export type Mode = (typeof MODES)[number];

/** A championship is a run of races in the mode `drive`. */
export const MENU_MODES = [...MODES, "championship"] as const;
export type MenuMode = (typeof MENU_MODES)[number];

export interface TimedCommand {
  /** The number of ticks run before it. */
  readonly tick: number;
  readonly command: Command;
}

/** Everything that decides a race. Starting the same setup again gives the same race. */
export interface RaceSetup extends Conditions {
  /** As it is in the dry. The race's own `track` has the weather's surfaces. */
  readonly track: Track;
  /** The name of a bundled track or the skid pad; absent for a loaded or drawn one. */
  readonly trackId?: string;
  readonly mode: Mode;
  /** They fill the grid from the front, repeating. The player's car has one too, to be handed back to. */
  readonly drivers: readonly Entrant[];
  /** The player's included. A mode that is driven alone has one, whatever this says. */
  readonly cars: number;
  /** Every car in the race is this one. */
  readonly car: CarChoice;
  readonly laps: number;
  /** Seconds between starts, in a race on a stage. Without it, and anywhere else, the cars start together. */
  readonly startInterval?: number;
  readonly seed: number;
  /** The round of a championship that it is, from 0. Any change to the setup drops this. */
  readonly round?: { readonly cup: string; readonly index: number };
  /** Applied as their ticks come: the changes in a link, say. Dropped when the track, mode or field changes. */
  readonly commands?: readonly TimedCommand[];
  /** Called for each new race, to connect the drivers that run elsewhere. Dropped when `drivers` changes. */
  readonly connect?: (race: Race) => readonly RemoteDriver[];
}

export type TrackChoice = Pick<RaceSetup, "track" | "trackId">;

/** A driver that answers later, such as a bot in a worker. The next tick waits for it; drawing does not. */
export interface RemoteDriver {
  /** Its slot on the grid. The answer is passed to `race.step` for this car. */
  readonly car: number;
  /** Asked once before each tick. A rejection retires the car with the error's message. */
  answer(senses: Senses): Promise<DriverControls>;
  /** Called when its race is left. */
  dispose(): void;
}

/** Frames that come from somewhere other than the live race, such as a replay. */
export interface FrameSource {
  readonly track: Track;
  readonly frame: Frame;
  readonly conditions?: Conditions;
  /** The car that the player drove in it, if any. */
  readonly playersCar?: number;
  /** The cars of two people at one screen, if it was such a race. */
  readonly versusSlots?: readonly number[];
  /**
   * Moves on by some seconds: the real time since the last drawing, times the session's time scale, or 0 in a pause.
   * Returns how far to draw between the frame's previous poses and its poses, 0 to 1.
   */
  advance(seconds: number): number;
  /** Called when it is no longer shown. */
  dispose?(): void;
}

export interface SessionEvents {
  /** A new race stands on the grid, before its first command and tick. */
  race: (race: Race) => void;
  /** A command has been applied to the live race. */
  command: (command: Command) => void;
  /** The live race is about to run a tick. A listener may fill in the controls of cars that it has taken over. */
  controls: (controls: (DriverControls | undefined)[]) => void;
  /** The live race has run one tick. */
  tick: (frame: Frame) => void;
  /** Before each drawing, paused or not, with the real seconds since the last and the blend between the two poses. */
  draw: (frame: Frame, seconds: number, blend: number) => void;
  /** The followed car, the player's car, the unit, the pause, the time scale or the source has changed. */
  change: () => void;
}

/** The race on the page, and the way in for every tool that watches or changes it. */
export interface Session {
  readonly setup: RaceSetup;
  /** The live race. It stands still while a source is shown. */
  readonly race: Race;
  /** What is on screen: the source's if one is shown, or else the live race's. */
  readonly frame: Frame;
  readonly track: Track;
  readonly view: RaceView;
  /** The index of the car that the camera and the instruments follow. */
  followed: number;
  /** The index of the car that the player drives, or null. `takeOver` and `handBack` commands change it. */
  readonly player: number | null;
  /** Whether the player has steered or touched a pedal in this race. */
  readonly hasDriven: boolean;
  speedType: SpeedType;
  /** Stops time, and opens no menu. */
  paused: boolean;
  /** Simulated seconds for each real one. A new race puts it back to 1. */
  timeScale: number;
  /** Milliseconds of script in a drawn frame, smoothed. */
  readonly timing: { readonly simulation: number; readonly drawing: number };
  /** The commands applied to this race so far. */
  readonly commands: readonly TimedCommand[];
  readonly source: FrameSource | null;
  /** Whether a race has been asked for, and has yet to load. */
  readonly isStarting: boolean;

  /** Starts the present setup with these changes. If it can't, it shows why, the old race goes on, and it gives false. */
  start(changes?: Partial<RaceSetup>): Promise<boolean>;
  command(command: Command): void;
  /** Pauses, and runs one tick. */
  step(): void;
  /** Runs ticks of the live race at once, paused or not, and draws nothing. */
  advance(ticks: number): Promise<void>;
  /** Shows other frames in place of the live race; null, or a new race, goes back. */
  show(source: FrameSource | null): void;
  /** Returns the function that stops listening. */
  on<Name extends keyof SessionEvents>(name: Name, listener: SessionEvents[Name]): () => void;
  /** Shows an error or a message until it is dismissed. */
  showError(error: unknown): void;
  /** Shows a passing message, such as "Link copied". */
  notify(message: string): void;
}
