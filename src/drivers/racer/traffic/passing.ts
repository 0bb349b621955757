import type { Senses } from "../../driver.ts";
import { STATIONS } from "./corridor.ts";
import type { Opponent } from "./opponent.ts";
import type { Situation } from "./situation.ts";

/** Metres between nose and tail within which two cars count as level. */
export const ENDS = 2.5;
/** Leads in pace from which we are quicker: over a car's best, over its present, and over either once a pass has begun. */
export const LEAD = { best: 0.02, now: 0.12, begunBest: -0.01, begunNow: 0.01 } as const;
/** The lead in pace from which it crawls, and the lead in m/s from which a tow is worth leaving. */
const CRAWLING = 0.2;
const SLINGSHOT = 1;
/** Seconds within which we must be held up, and then level, for a pass to begin; and the more that one begun is given. */
const WITHIN = { heldUp: 3.5, level: 3, begun: 1.5 } as const;
/** Seconds behind a car at which we leave its tow, and m/s² for which room is left: to brake, and to move over. */
const PULL_OUT = { time: 0.25, braking: 11, sideways: 4 } as const;
/** There must be room for up to these seconds before drawing level, and these after. By then the other car owes it. */
const ROOM_FOR = { before: 1, after: 0.6 } as const;
/** Seconds before a pass that was given up is tried again, and after the start in which cars keep their lanes. */
const RETRY_AFTER = 0.3;
const LAUNCH = 3;
/** A car queues within these seconds of another and metres of its lane. With this lead in pace we jump that queue. */
const QUEUE = { time: 0.8, lane: 1, jumpedBy: 0.15 } as const;
/** The lane keeping above which a slow car is taken to be making no pass of its own. */
const NOT_RACING = 0.6;
/** m/s below which we are part of a jam ahead, and wait in it rather than drive by. */
const IN_THE_JAM = 18;
/** Metres that count for a side: its room at most, each metre that we are on it already, and having chosen it. */
const FAVOUR = { room: 2, perMetre: 0.7, chosen: 3 } as const;
/** Metres by which a side once chosen may lack room, and more beside a lane keeper. */
const SHORTFALL = { chosen: 0.4, laneKeeper: 1.5 } as const;
/** Within these metres and seconds of its tail, it is too late to cross from this many metres to one side. */
const CROSSING = { distance: 3, time: 1.2, aside: 1 } as const;

/** Decides whether to pass a car ahead: sets its `side`, to 0 for no pass. A side once chosen is kept on easier terms. */
export function choosePass(other: Opponent, now: Situation, senses: Senses): void {
  const { corridor, me, plan } = now;
  const { time, speed, planSpeed } = corridor;
  const { gaps } = other;
  const { length } = plan.car;
  // The pass runs from where we would have to slow for it, to where we are by.
  let k = 1;
  for (; k < STATIONS && time[k] < WITHIN.heldUp; k++) {
    const its = other.pace * planSpeed[k];
    const braking = (speed[k] * speed[k] - its * its) / (2 * PULL_OUT.braking);
    if (gaps[k] < 2 * length + PULL_OUT.time * speed[k] + braking) break;
  }
  const isSoon = k < STATIONS && time[k] < WITHIN.heldUp;
  other.from = Math.max(2, k);
  while (k < STATIONS && gaps[k] > length + ENDS) k++;
  const level = k;
  while (k < STATIONS && gaps[k] > -length - ENDS) k++;
  other.to = Math.min(STATIONS, k + 1);
  if (!isSoon || !isWorthTrying(other, level, now, senses)) {
    other.side = 0;
    return;
  }
  const side = chooseSide(other, Math.min(level, other.to - 1), now);
  if (side === 0 && other.side !== 0) other.retryAt = senses.time + RETRY_AFTER;
  other.side = side;
  const move = other.abreast - side * (me.offset - other.offset);
  while (other.from < other.to - 1 && (PULL_OUT.sideways / 2) * time[other.from] * time[other.from] < move)
    other.from++;
}

function hasPulledOut(other: Opponent, { me }: Situation): boolean {
  return Math.abs(me.offset - other.offset) > other.breadth;
}

/** `level` is the station at which we would draw level. */
function isWorthTrying(other: Opponent, level: number, now: Situation, senses: Senses): boolean {
  const { corridor, pace, me } = now;
  const hasBegun = other.side !== 0;
  const isOut = hasPulledOut(other, now);
  if (!isOut && (senses.time < other.retryAt || (senses.time < LAUNCH && other.trend > 0))) return false;
  if (other.isJammed && !hasBegun && senses.speed < IN_THE_JAM) return false;
  if (corridor.paceNow > other.pace + CRAWLING) return true;
  const isQuicker =
    pace > other.bestPace + (hasBegun ? LEAD.begunBest : LEAD.best) ||
    corridor.paceNow > other.pace + (hasBegun ? LEAD.begunNow : LEAD.now) ||
    (senses.inTow && pace === 1 && me.along > other.along + SLINGSHOT);
  const drawsLevel =
    level === STATIONS ? hasBegun && isOut : corridor.time[level] <= WITHIN.level + (hasBegun ? WITHIN.begun : 0);
  // Near top speed a pass takes many seconds, but with no corner in sight it has them.
  const hasTime = corridor.cornerIn === Infinity && (hasBegun || senses.inTow);
  return isQuicker && (drawsLevel || hasTime) && (hasBegun || !isBusy(other, now));
}

/** Whether a car is making a pass of its own, or waits its turn to. Joining in would only block the road. */
function isBusy(other: Opponent, { opponents, pace }: Situation): boolean {
  if (other.laneKeeping > NOT_RACING && other.bestPace < pace - LEAD.now) return false;
  const isMuchSlower = other.bestPace < pace - QUEUE.jumpedBy;
  for (let i = 0; i < opponents.count; i++) {
    const third = opponents.list[i];
    const ahead = third.gap - other.gap;
    const isNear = ahead > -other.length && ahead < other.length + QUEUE.time * other.along;
    if (third === other || third.isStill || !isNear) continue;
    if (!isMuchSlower || Math.abs(third.offset - other.offset) > QUEUE.lane) return true;
  }
  return false;
}

/** Goes by the metres to spare on each side, from about where we draw level until we would have a claim to room. */
function chooseSide(other: Opponent, level: number, now: Situation): number {
  const { corridor, me } = now;
  const { low, high, time } = corridor;
  const start = Math.min(time[level], time[other.from] + WITHIN.begun);
  const end = Math.min(time[level], start + ROOM_FOR.before) + ROOM_FOR.after;
  let left: number = FAVOUR.room;
  let right: number = FAVOUR.room;
  for (let k = other.from; k < other.to && time[k] < end && (k <= level || other.gaps[k] > 0); k++) {
    if (time[k] < start) continue;
    left = Math.min(left, other.offsets[k] - other.abreast - low[k]);
    right = Math.min(right, high[k] - other.offsets[k] - other.abreast);
  }
  const chosen = other.side;
  const isOut = hasPulledOut(other, now);
  const apart = me.offset - other.offset;
  const wantsRight = right - left + FAVOUR.perMetre * apart + FAVOUR.chosen * chosen > 0;
  const least = chosen === 0 ? 0 : -SHORTFALL.chosen - (isOut ? SHORTFALL.laneKeeper * other.laneKeeping : 0);
  const isClose = other.gap < other.length + CROSSING.distance + (me.along - other.along) * CROSSING.time;
  const isTooLateToCross = isClose || (isOut && chosen !== 0);
  const canRight = right > least && !(isTooLateToCross && apart < -CROSSING.aside);
  const canLeft = left > least && !(isTooLateToCross && apart > CROSSING.aside);
  if (canRight && (wantsRight || !canLeft)) return 1;
  return canLeft ? -1 : 0;
}
