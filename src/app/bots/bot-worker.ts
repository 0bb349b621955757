// One car's bot, in a thread of its own. It talks on a port that the bot can't reach by accident.
import {
  ANSWER_SECONDS,
  type Bot,
  faultAt,
  faultFrom,
  NO_FACTORY,
  SLOW_ANSWER,
  seededMathRandom,
} from "../../bots/bot.ts";
import { BotDriver, type LoadedBot } from "../../bots/bot-driver.ts";
import type { SensesData } from "../../bots/senses-copy.ts";
import { messageOf } from "../../math/errors.ts";
import { createRandom, type Random } from "../../math/random.ts";
import { logText } from "./log-text.ts";
import type { Notice, Reply, Request } from "./messages.ts";

/** Lines are sent at once, so that those before a hang are seen. An endless loop of them must not swamp the page. */
const MOST_LINES_A_TURN = 100;

let loaded: LoadedBot;
let random: Random;
let driver: BotDriver;
let linesThisTurn = 0;
const senses = {} as SensesData;

/** A syntax error has no stack, but the event that reports one has its line. */
function lineOfReported(error: unknown, url: string): number | undefined {
  let line: number | undefined;
  const note = (event: ErrorEvent): void => {
    if (event.filename === url) line = event.lineno;
    event.preventDefault();
  };
  addEventListener("error", note, { once: true });
  reportError(error);
  return line;
}

async function load(bot: Bot): Promise<LoadedBot> {
  const url = URL.createObjectURL(new Blob([bot.source], { type: "text/javascript" }));
  const module = await import(/* @vite-ignore */ url).catch((error: unknown) => {
    const isImport = error instanceof TypeError && /module specifier|imported module/.test(error.message);
    if (isImport) throw new Error(faultAt(bot, undefined, "in the page a bot is one file, and can't import others"));
    throw new Error(faultFrom(bot, url, error, lineOfReported(error, url)));
  });
  if (typeof module.default !== "function") throw new Error(faultAt(bot, undefined, NO_FACTORY));
  return { ...bot, url, create: module.default };
}

async function serve(request: Request): Promise<Omit<Reply, "type">> {
  linesThisTurn = 0;
  if (request.type === "load") {
    Math.random = seededMathRandom(request.seed, request.car);
    random = createRandom(request.seed, request.car);
    loaded = await load(request.bot);
    return {};
  }
  if (request.type === "create") {
    driver = new BotDriver(loaded, { track: request.track, car: request.facts, random });
    return { extraRays: driver.extraRays, line: driver.line };
  }
  for (const tuning of request.tunings) driver.tune(tuning);
  const began = performance.now();
  const controls = driver.drive(Object.assign(senses, request.senses));
  // A page that draws slowly may not notice in time.
  if (performance.now() - began > ANSWER_SECONDS * 1000) throw new Error(faultAt(loaded, driver.line, SLOW_ANSWER));
  return { controls };
}

function connect(port: MessagePort): void {
  const send = (notice: Notice): void => port.postMessage(notice);
  const log = (...values: unknown[]): void => {
    if (++linesThisTurn <= MOST_LINES_A_TURN) send({ type: "log", text: logText(values) });
    else if (linesThisTurn === MOST_LINES_A_TURN + 1) send({ type: "log", text: "(More lines are left out.)" });
  };
  // Not console.debug, on which the development server chatters.
  Object.assign(console, { log, info: log, warn: log, error: log, dir: log, table: log });
  addEventListener("unhandledrejection", (event) => log(event.reason));
  port.onmessage = ({ data }: MessageEvent<Request>) =>
    serve(data).then(
      (reply) => send({ type: "reply", ...reply }),
      (error: unknown) => send({ type: "reply", fault: messageOf(error) }),
    );
  send({ type: "ready" });
}

addEventListener("message", (event) => connect(event.ports[0]), { once: true });
