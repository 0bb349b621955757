import {
  afterCommand,
  NO_SETTINGS,
  PARTS,
  type Part,
  type RaceSettings,
  settingsCommands,
  withValue,
} from "../../race/settings.ts";
import { playerSlot } from "../session/grid.ts";
import type { Session } from "../session/types.ts";

/** Milliseconds between changes sent while a slider is dragged. Each is recorded, and may make drivers plan again. */
const SEND_INTERVAL = 150;

/** The live race's settings. They are read back from its commands, so they hold whoever made them. */
export class Tuner {
  private readonly session: Session;
  /** Changes that are not yet sent. */
  private draft: RaceSettings | undefined;
  private readonly changed = new Set<Part>();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private standing: RaceSettings;
  private readonly stops: (() => void)[];

  constructor(session: Session) {
    this.session = session;
    this.standing = session.commands.reduce((settings, { command }) => afterCommand(settings, command), NO_SETTINGS);
    this.stops = [
      session.on("command", (command) => (this.standing = afterCommand(this.standing, command))),
      session.on("race", () => {
        this.standing = NO_SETTINGS;
        this.draft = undefined;
        this.changed.clear();
      }),
    ];
  }

  /** A new object whenever anything has changed. */
  get settings(): RaceSettings {
    return this.draft ?? this.standing;
  }

  /** For one car, or with no `slot` for all. */
  set(part: Part, name: string, value: number | boolean | undefined, slot?: number): void {
    this.draft = withValue(this.settings, part, name, value, slot);
    this.changed.add(part);
    if (this.timer === undefined) this.send();
  }

  /** Throws, and changes nothing, if the settings name a car that the race lacks. */
  replace(settings: RaceSettings): void {
    const commands = settingsCommands(settings, this.session.race.frame.cars.length, PARTS);
    this.draft = undefined;
    this.changed.clear();
    for (const command of commands) this.session.command(command);
  }

  /** Starts the race again with the present settings in force from the grid, and the same boxes on the road. */
  async restart(): Promise<void> {
    const { session } = this;
    const boxes = session.commands.map(({ command }) => command).filter(({ type }) => type === "dropObstacle");
    const watching = session.player === null ? playerSlot(session.setup) : null;
    const commands = [...settingsCommands(this.settings, session.race.frame.cars.length), ...boxes];
    if (watching !== null) commands.push({ type: "handBack", car: watching });
    const { followed } = session;
    const started = await session.start({ commands: commands.map((command) => ({ tick: 0, command })) });
    if (started && session.player === null) session.followed = followed;
  }

  dispose(): void {
    this.send();
    clearTimeout(this.timer);
    for (const stop of this.stops) stop();
  }

  /** Sends what has been set now, without waiting for the interval. */
  send(): void {
    const { draft, session } = this;
    clearTimeout(this.timer);
    this.timer = draft && setTimeout(() => this.send(), SEND_INTERVAL);
    if (!draft) return;
    const commands = settingsCommands(draft, session.race.frame.cars.length, [...this.changed]);
    this.draft = undefined;
    this.changed.clear();
    for (const command of commands) session.command(command);
  }
}
