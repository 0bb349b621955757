import { ANSWER_SECONDS, type Bot, faultAt, SLOW_ANSWER, SLOW_START, START_SECONDS } from "../../bots/bot.ts";
import type { SensesData } from "../../bots/senses-copy.ts";
import type { DriverControls, DriverTuning, Senses } from "../../drivers/driver.ts";
import { messageOf } from "../../math/errors.ts";
import { COASTING } from "../../race/controls.ts";
import type { RaceEngine } from "../../race/engine.ts";
import type { Entry } from "../../race/entry.ts";
import type { Race } from "../../race/types.ts";
import type { RaceSetup, RemoteDriver } from "../session/types.ts";
import { BotThread } from "./bot-thread.ts";
import type { Reply, Request } from "./messages.ts";

export interface BotListener {
  /** A race with the bot in it stands on the grid. */
  start(): void;
  log(text: string): void;
  fault(message: string): void;
}

/** A bot in a worker. It is asked on the same ticks as on the command line, and fails on the same, so the race is the same. */
class RemoteBot implements RemoteDriver {
  private readonly thread: BotThread;
  private readonly entry: Entry;
  private started = false;
  private disposed = false;
  private slowAnswer = "";
  private commandsSeen = 0;
  private sent: Partial<SensesData> = {};

  constructor(
    private readonly race: RaceEngine,
    readonly car: number,
    private readonly bot: Bot,
    private readonly listener: BotListener,
  ) {
    this.entry = race.heat.cars[car];
    this.thread = new BotThread((text) => listener.log(text));
  }

  async answer(senses: Senses): Promise<DriverControls> {
    const { seat } = this.entry;
    if (seat.fault !== undefined) return COASTING;
    try {
      if (!this.started) await this.start();
      if (senses.time < 0 || seat.takenOver) return COASTING;
      const request: Request = { type: "drive", senses: this.news(senses), tunings: this.newTunings() };
      return (await this.ask(request, ANSWER_SECONDS, this.slowAnswer)).controls ?? COASTING;
    } catch (error) {
      if (this.disposed) return COASTING;
      seat.fault = messageOf(error);
      this.dispose();
      this.listener.fault(seat.fault);
      return COASTING;
    }
  }

  dispose(): void {
    this.disposed = true;
    this.thread.dispose();
  }

  private async start(): Promise<void> {
    const { race, bot, car, entry } = this;
    const facts = entry.vehicle.facts;
    const { fault } = await this.thread.ready;
    if (fault !== undefined) throw new Error(fault);
    const slowStart = faultAt(bot, undefined, SLOW_START);
    await this.ask({ type: "load", bot, seed: race.seed, car }, START_SECONDS, slowStart);
    const { extraRays, line } = await this.ask({ type: "create", track: race.track, facts }, START_SECONDS, slowStart);
    entry.sensor.setExtraRays(extraRays);
    this.slowAnswer = faultAt(bot, line, SLOW_ANSWER);
    this.started = true;
  }

  private async ask(request: Request, seconds: number, tooSlow: string): Promise<Reply> {
    const reply = await this.thread.ask(request, seconds, tooSlow);
    if (reply.fault !== undefined) throw new Error(reply.fault);
    return reply;
  }

  private news({ car, obstacles, ...rest }: SensesData): Partial<SensesData> {
    const { sent } = this;
    this.sent = { car, obstacles };
    return { ...rest, ...(car !== sent.car && { car }), ...(obstacles !== sent.obstacles && { obstacles }) };
  }

  private newTunings(): DriverTuning[] {
    const commands = this.race.log.slice(this.commandsSeen);
    this.commandsSeen += commands.length;
    return commands.flatMap(({ command }) =>
      command.type === "tuneDriver" && (command.car ?? this.car) === this.car ? [command.tuning] : [],
    );
  }
}

/** The part of a setup that puts a bot on pole, ahead of these built-in drivers. Each restart runs it afresh. */
export function botSetup(bot: Bot, rivals: readonly string[], listener: BotListener): Partial<RaceSetup> {
  const entrant = { name: bot.fileName };
  function connect(race: Race): RemoteDriver[] {
    const engine = race as RaceEngine;
    listener.start();
    return engine.plan.grid.flatMap(({ driver }, car) =>
      driver === entrant ? [new RemoteBot(engine, car, bot, listener)] : [],
    );
  }
  return { mode: "spectate", drivers: [entrant, ...rivals], cars: 1 + rivals.length, connect };
}
