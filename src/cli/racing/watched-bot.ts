import { setImmediate } from "node:timers/promises";
import { faultAt, seededMathRandom } from "../../bots/bot.ts";
import { BotDriver, type LoadedBot } from "../../bots/bot-driver.ts";
import type { Driver, DriverControls, DriverSetup, DriverTuning, Senses } from "../../drivers/driver.ts";
import { InputError } from "../../math/errors.ts";
import { TICK } from "../../race/frame.ts";
import type { Entrant } from "../../race/types.ts";
import type { BotFile } from "./job.ts";
import { loadBot } from "./load-bot.ts";
import { type Ban, FACTORY, TOP_LEVEL, TUNING } from "./protocol.ts";

/** One car's place in a watched race. Every piece of its bot's code runs between `beginTurn` and `endTurn`. */
export interface Post {
  readonly car: number;
  readonly seed: number;
  readonly ban: Ban | undefined;
  beginTurn(turn: number): void;
  endTurn(): void;
}

class WatchedDriver implements Driver {
  readonly extraRays: Driver["extraRays"];
  readonly telemetry: Driver["telemetry"];
  private readonly driver: BotDriver;

  constructor(
    private readonly bot: LoadedBot,
    setup: DriverSetup,
    private readonly post: Post,
  ) {
    post.beginTurn(FACTORY);
    try {
      this.driver = new BotDriver(bot, setup);
      this.extraRays = this.driver.extraRays;
      this.telemetry = this.driver.telemetry;
    } finally {
      post.endTurn();
    }
  }

  drive(senses: Senses): DriverControls {
    const { post, driver } = this;
    const turn = Math.round(senses.time / TICK);
    if (post.ban && turn >= post.ban.turn) throw new Error(faultAt(this.bot, driver.line, post.ban.reason));
    post.beginTurn(turn);
    try {
      return driver.drive(senses);
    } finally {
      post.endTurn();
    }
  }

  tune(tuning: DriverTuning): void {
    this.post.beginTurn(TUNING);
    this.driver.tune(tuning);
    this.post.endTurn();
  }
}

function nonStarter({ name }: BotFile, error: unknown): Entrant {
  return {
    name,
    create() {
      throw error;
    },
  };
}

/** Loads a bot for one car. If it fails to load, its car retires on the grid. */
export async function watchedBot(bot: BotFile, post: Post): Promise<Entrant> {
  if (post.ban && post.ban.turn < 0) return nonStarter(bot, new Error(faultAt(bot, undefined, post.ban.reason)));
  post.beginTurn(TOP_LEVEL);
  try {
    const loaded = await loadBot(bot, seededMathRandom(post.seed, post.car));
    return { name: bot.name, create: (setup) => new WatchedDriver(loaded, setup, post) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    return nonStarter(bot, error);
  } finally {
    // Whatever its top level left waiting on a promise runs in its own turn, and not in the next bot's.
    await setImmediate();
    post.endTurn();
  }
}
