// NMEA 0183, the sentences that a GPS receiver sends.

import { InputError } from "../../math/errors.ts";
import type { TrackPoint } from "../types.ts";
import { distance, requirePointCount } from "./line.ts";
import { describeDamage, logLines } from "./log-lines.ts";
import type { MapFile } from "./map-file.ts";
import { isOnEarth } from "./projection.ts";

/** Which field of a sentence holds what. The latitude's is followed by N or S, the longitude, and E or W. */
interface Fields {
  readonly time: number;
  readonly latitude: number;
  readonly status: number;
  /** The status of a receiver that has no fix. */
  readonly noFix: RegExp;
  readonly height?: number;
}

const SENTENCES: Readonly<Record<string, Fields>> = {
  GGA: { time: 1, latitude: 2, status: 6, noFix: /^0$/, height: 9 },
  GNS: { time: 1, latitude: 2, status: 6, noFix: /^N+$/, height: 9 },
  RMC: { time: 1, latitude: 3, status: 2, noFix: /^V$/ },
  GLL: { time: 5, latitude: 1, status: 6, noFix: /^V$/ },
};

/** Any talker, such as GP or GN, and anywhere in a line, since loggers add times of their own. */
const SENTENCE = /\$([A-Z]{2}(GGA|GNS|RMC|GLL),[^$*]{0,200})(?:\*([\dA-F]{2}))?/gi;

/** Degrees, about a metre. Sentences round one fix differently, and a fast receiver may give only whole seconds. */
const SAME_FIX = 1e-5;

interface Fix {
  readonly line: number;
  readonly time: number;
  readonly place: TrackPoint;
  readonly checksum: "right" | "wrong" | "none";
}

export function isNmea(text: string): boolean {
  return /\$(?:G[A-Z]|BD|II|IN)(?:GGA|GNS|RMC|GLL|GSV|GSA|VTG),/i.test(text.slice(0, 20_000));
}

/** From degrees and minutes run together, as in 4807.038. */
function toDegrees(digits = "", side = "", sides: string): number {
  const sign = [1, -1][[...sides].indexOf(side)];
  const minutes = Number(digits) % 100;
  if (!/^\d+(?:\.\d*)?$/.test(digits) || minutes > 60) return Number.NaN;
  return sign * (Math.floor(Number(digits) / 100) + minutes / 60);
}

function checksumOf(body: string): number {
  let checksum = 0;
  for (let i = 0; i < body.length; i++) checksum ^= body.charCodeAt(i);
  return checksum;
}

function readFixes(text: string, damaged: Set<number>): Fix[] {
  return logLines(text).flatMap((content, index) =>
    [...content.matchAll(SENTENCE)].flatMap(([, body, type, given]): Fix[] => {
      const cells = body.split(",").map((cell) => cell.trim().toUpperCase());
      const { time, latitude, status, noFix, height = -1 } = SENTENCES[type.toUpperCase()];
      if (noFix.test(cells[status]) || cells[latitude] === "") return [];
      const [north, northSide, east, eastSide] = cells.slice(latitude);
      const place: TrackPoint = { x: toDegrees(east, eastSide, "EW"), z: toDegrees(north, northSide, "NS") };
      if (!isOnEarth(place)) {
        damaged.add(index + 1);
        return [];
      }
      // The last field of a line that was cut short may have lost digits.
      const y = height + 1 < cells.length ? Number(cells[height] || Number.NaN) : Number.NaN;
      if (Number.isFinite(y)) place.y = y;
      const isRight = Number.parseInt(given, 16) === checksumOf(body);
      const checksum = given === undefined ? "none" : isRight ? "right" : "wrong";
      return [{ line: index + 1, time: Number(cells[time] || Number.NaN), place, checksum }];
    }),
  );
}

/** Reads an NMEA log as one line, with a point for each time at which the receiver had a fix. */
export function readNmea(text: string, warnings: string[]): MapFile {
  const damaged = new Set<number>();
  const fixes = readFixes(text, damaged);
  if (fixes.length === 0) {
    const [first] = damaged;
    const cause = first ? `Line ${first} has no readable latitude and longitude.` : "The receiver never had a fix.";
    throw new InputError(`The NMEA log has no GGA, RMC, GLL or GNS sentence with a position. ${cause}`);
  }
  // Noise on a wire spoils a few sentences. A program that edits a log spoils every checksum, and no position.
  const trustChecksums = fixes.filter(({ checksum }) => checksum === "wrong").length < fixes.length / 2;
  if (!trustChecksums) warnings.push("Most of the log's checksums are wrong, so they are ignored.");
  const points: TrackPoint[] = [];
  let lastTime = Number.NaN;
  for (const { line, time, place, checksum } of fixes) {
    if (trustChecksums && checksum === "wrong") {
      damaged.add(line);
      continue;
    }
    const last = points.at(-1);
    const isSameFix = last && time === lastTime && distance(last, place) < SAME_FIX;
    if (isSameFix) points[points.length - 1] = { ...place, ...last };
    else requirePointCount(points.push(place));
    lastTime = time;
  }
  warnings.push(...describeDamage([...damaged].sort((a, b) => a - b)));
  return { shapes: [{ parts: [points] }] };
}
