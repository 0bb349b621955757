// Rays feel a car on a crossing street too late, so this one rule goes by sight: `senses.rivals`, where the others are and
// how they move. Nobody knows another's route. Each takes the others to go straight on, and so:
//
//   where two would cross      the one that would get there later gives way; both work that out alike
//   turning across a lane      the one that turns gives way, since only it knows
//   standing                   has no claim; of several that wait, the first to have come moves off first
//   a queue beyond a crossing  keeps it out of the crossing
import { hypot } from "../../../math/scalar.ts";
import { distance } from "../../../math/vector.ts";
import type { Rival, Senses } from "../../driver.ts";
import type { Situation } from "../situation.ts";
import { BackOff } from "./back-off.ts";
import { aheadOf, alignment, goesFirst, isHeldUp, rightOf, STANDING, sharesCircuit, sharesRoute } from "./other-car.ts";
import { type Meeting, PathAhead } from "./path-ahead.ts";
import { SAME_WAY } from "./traffic.ts";

/** Seconds between looks. Every car looks on the same tick, and so at the same scene. */
const LOOK_EVERY = 0.05;
/** m/s below which a car is queueing. */
const QUEUEING = 2;
/** Metres across a street. */
const STREET = 12;
/** Metres of height beyond which a car is on another level. */
const LEVEL = 3.5;
/** A car claims this many metres ahead of it, and seconds of its speed. */
const CLAIM = { distance: 14, time: 4.5 } as const;
/** The share of its braking that it uses by choice and at need. */
const BRAKING = { choice: 0.4, need: 0.8 } as const;
/** Metres short of a crossing car's way at which it waits, clear of the lane before it too; and at the least. */
const WAIT = { usual: 7, least: 1.5 } as const;
/** m/s that it stays under its own speed, to keep braking when it is too late for the usual place. */
const EASING = 0.25;
/** Metres that it stops short of a car. */
const STOP_SHORT = 2.5;
/** Seconds that it leaves to each car that was waiting before it. */
const TURN = 0.7;

/** m/s from which a car that slows by `braking` m/s² stops within some metres. */
const stopIn = (metres: number, braking: number): number => Math.sqrt(2 * braking * Math.max(0, metres));

/** Metres farther back that it waits to turn across an oncoming car, whose own turn may lead across its lane. */
function setBack(own: Rival, other: Rival): number {
  return alignment(own, other) > -SAME_WAY ? 0 : Math.min(WAIT.usual, Math.abs(rightOf(own, other)));
}

/** What one look finds. Metres along its path, infinite for nothing. */
class Findings {
  /** To the nearest way that it must not enter. */
  toCrossing = Infinity;
  /** To the nearest car in its path, and to where it would wait for that car to cross. */
  toCar = Infinity;
  beforeCar = Infinity;
  /** That car's m/s along the path, whether it is across the path, and whether it is reversing. */
  carSpeed = 0;
  isAcross = false;
  isBacking = false;
  /** To where the path enters and leaves the ways of cars that wait to cross it, and how many of those came first. */
  toEntry = Infinity;
  toExit = 0;
  cameFirst = 0;
  /** Whether it is in such a way already. */
  isInCrossing = false;
}

/** Gives way where routes cross, in a scene with no track. */
export class RightOfWay {
  /** m/s; infinite if no car holds it back. */
  speed = Infinity;
  /** Whether it is in a queue, and not at a crossing. */
  isInQueue = false;
  readonly backOff = new BackOff();
  private readonly path = new PathAhead();
  private found = new Findings();
  private lastLook = Number.NaN;
  /** Seconds for which it has stood with its way clear. */
  private clearFor = 0;

  /** `lane` is the offset that it is making for, and `most` the metres after which it stops anyway. */
  update(now: Situation, lane: number, most: number): void {
    const { speed, time, dt } = now.senses;
    const look = Math.floor(time / LOOK_EVERY + 1e-6);
    if (look !== this.lastLook) this.look(now, lane, most);
    this.lastLook = look;
    const { toCrossing, toCar, carSpeed, isAcross, isBacking } = this.found;
    const [choice, need] = [BRAKING.choice * now.fullBraking, BRAKING.need * now.fullBraking];
    const late = Math.min(speed - EASING, stopIn(toCrossing - WAIT.least, need));
    const atCrossing = Math.max(stopIn(toCrossing - WAIT.usual, choice), late);
    const atCar = hypot(stopIn(toCar - STOP_SHORT, choice), toCar > STOP_SHORT / 2 ? carSpeed : 0);
    this.speed = Math.min(atCrossing, atCar);
    this.isInQueue = atCar < atCrossing;
    const isBlocked = isAcross && carSpeed < STANDING && toCar < WAIT.usual + WAIT.least;
    const isPressed = !isAcross && isBacking && toCar < WAIT.usual - WAIT.least;
    this.backOff.update(now.senses, isBlocked && speed < STANDING, isPressed && speed < STANDING);
    this.found.toCrossing -= speed * dt;
    this.found.toCar -= (speed - carSpeed) * dt;
  }

  private look(now: Situation, lane: number, most: number): void {
    const { senses } = now;
    const found = new Findings();
    this.found = found;
    if (senses.rivals.length > 0) this.path.lay(now, lane, most);
    for (const other of senses.rivals) this.lookAt(other, now);
    if (found.isAcross) found.toCrossing = Math.min(found.toCrossing, found.beforeCar);
    if (!found.isInCrossing) this.takeTurn(senses);
  }

  private lookAt(other: Rival, now: Situation): void {
    const { senses, traffic } = now;
    const away = distance(other.position, senses.position);
    const strip = CLAIM.distance + CLAIM.time * Math.max(0, other.speed);
    const isOnItsLevel = Math.abs(other.position.y - senses.position.y) <= LEVEL;
    if (away >= this.path.length + strip + other.length || !isOnItsLevel || other.position === now.quarry) return;
    const isAhead = aheadOf(senses, other) > 0;
    const isSameWay = alignment(senses, other) > SAME_WAY;
    // A car that races deals with those going its way by its rays.
    if (isSameWay && !(isAhead && now.keepsLane)) return;
    const meeting = this.path.meet(senses, other, strip);
    const isMet = !isSameWay && other.speed > QUEUEING && (meeting.toEntry < Infinity || away < STREET);
    if (isMet && now.settings.overtaking && !sharesCircuit(other, now)) traffic.meet();
    if (isAhead && (other.speed > STANDING || traffic.has(other.index))) this.noteBody(other, meeting, now);
    // A car that is already crossing another's way gets out of it.
    const isCrossing = meeting.toEntry === 0 && (senses.speed > QUEUEING || isSameWay);
    if (isCrossing || meeting.toEntry === Infinity || sharesRoute(other, now, this.path.length + 2 * other.length))
      return;
    if (!isHeldUp(other, meeting.itsWay, senses.rivals)) this.noteWay(other, meeting, isSameWay, now);
  }

  /** The other car itself may be in its path. */
  private noteBody(other: Rival, meeting: Meeting, { senses, keepsLane }: Situation): void {
    const { found } = this;
    const isAcross = meeting.alignment < SAME_WAY;
    if (meeting.touch >= found.toCar || !(keepsLane || isAcross)) return;
    found.toCar = meeting.touch;
    found.beforeCar = meeting.touch - setBack(senses, other);
    found.carSpeed = Math.max(0, other.speed * meeting.alignment);
    found.isAcross = isAcross;
    found.isBacking = other.speed < -STANDING;
  }

  /** Its path enters the other car's way. That car either has a claim to it, or has to wait. */
  private noteWay(other: Rival, meeting: Meeting, isSameWay: boolean, { senses, traffic }: Situation): void {
    const { found } = this;
    const isAtCrossing = meeting.itsWay < CLAIM.distance;
    if (other.speed > STANDING && (isSameWay || !goesFirst(senses, other, meeting))) {
      found.toCrossing = Math.min(found.toCrossing, meeting.toEntry - setBack(senses, other));
    } else if (meeting.toEntry === 0) {
      found.isInCrossing ||= isAtCrossing;
    } else if (isAtCrossing && traffic.has(other.index)) {
      found.toEntry = Math.min(found.toEntry, meeting.toEntry);
      found.toExit = Math.max(found.toExit, Math.min(meeting.toExit, found.toEntry + CLAIM.distance));
      if (other.speed <= STANDING && traffic.cameFirst(other.index, senses.index)) found.cameFirst++;
    }
  }

  /** Keeps out of the way of cars that wait to cross, until it can go on beyond them and they have had their chance. */
  private takeTurn({ speed }: Senses): void {
    const { found } = this;
    const { toEntry, toExit } = found;
    const hasNoRoom = found.carSpeed < QUEUEING && found.toCar - STOP_SHORT < toExit;
    const waitsBeyond = found.toCrossing < toEntry + CLAIM.distance;
    if ((hasNoRoom || waitsBeyond) && toEntry > WAIT.least) found.toCrossing = Math.min(found.toCrossing, toEntry);
    if (found.toCrossing < 2 * WAIT.usual) this.clearFor = 0;
    else this.clearFor += speed < 2 * STANDING ? LOOK_EVERY : Infinity;
    if (this.clearFor < TURN * found.cameFirst) found.toCrossing = Math.min(found.toCrossing, toEntry, WAIT.usual);
  }
}
