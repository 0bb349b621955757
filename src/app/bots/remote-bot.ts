import { ANSWER_SECONDS, type Bot, faultAt, SLOW_ANSWER, SLOW_START, START_SECONDS } from "../../bots/bot.ts";
import type { SensesData } from "../../bots/senses-copy.ts";
import type { DriverControls, Senses } from "../../drivers/driver.ts";
import { messageOf } from "../../math/errors.ts";
import type { ExternalSeat, Race } from "../../race/types.ts";
import { COASTING } from "../../stepper/controls.ts";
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
  readonly car: number;
  private readonly thread: BotThread;
  private started = false;
  private disposed = false;
  private slowAnswer = "";
  private sent: Partial<SensesData> = {};

  constructor(
    private readonly race: Race,
    private readonly seat: ExternalSeat,
    private readonly bot: Bot,
    private readonly listener: BotListener,
  ) {
    this.car = seat.car;
    this.thread = new BotThread((text) => listener.log(text));
  }

  async answer(senses: Senses): Promise<DriverControls> {
    const { seat } = this;
    if (this.disposed) return COASTING;
    try {
      if (!this.started) await this.start();
      if (!seat.isDriving) return COASTING;
      const request: Request = { type: "drive", senses: this.news(senses), tunings: seat.takeTunings() };
      return (await this.ask(request, ANSWER_SECONDS, this.slowAnswer)).controls ?? COASTING;
    } catch (error) {
      if (this.disposed) return COASTING;
      seat.fail(messageOf(error));
      this.dispose();
      this.listener.fault(messageOf(error));
      return COASTING;
    }
  }

  dispose(): void {
    this.disposed = true;
    this.thread.dispose();
  }

  private async start(): Promise<void> {
    const { race, bot, car, seat } = this;
    const facts = race.senses(car).car;
    const { fault } = await this.thread.ready;
    if (fault !== undefined) throw new Error(fault);
    const slowStart = faultAt(bot, undefined, SLOW_START);
    await this.ask({ type: "load", bot, seed: race.seed, car }, START_SECONDS, slowStart);
    const { extraRays, line } = await this.ask({ type: "create", track: race.track, facts }, START_SECONDS, slowStart);
    seat.setExtraRays(extraRays);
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
}

/** The part of a setup that puts a bot on pole, ahead of these built-in drivers. Each restart runs it afresh. */
export function botSetup(bot: Bot, rivals: readonly string[], listener: BotListener): Partial<RaceSetup> {
  const entrant = { name: bot.fileName };
  function connect(race: Race): RemoteDriver[] {
    listener.start();
    return race.externalSeats
      .filter(({ name }) => name === entrant.name)
      .map((seat) => new RemoteBot(race, seat, bot, listener));
  }
  return { mode: "spectate", drivers: [entrant, ...rivals], cars: 1 + rivals.length, connect };
}
