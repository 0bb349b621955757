// GeoJSON's 2008 standard let a file name its coordinate system, and GIS programs still write one.

import { InputError } from "../../math/errors.ts";
import { spread } from "../../math/statistics.ts";
import type { TrackPoint } from "../types.ts";
import { isOnEarth } from "./projection.ts";
import { quoted } from "./text.ts";

// The lists are of projected and compound systems in the EPSG Geodetic Parameter Dataset 10.076, which IOGP owns.
// A range may take in codes that are not projections.
const IN_FEET = `
  2136 2155 2159-2160 2194 2204 2222-2289 2314 2867-2930 2964-2968 2992 2994 3080 3089 3091 3102 3359 3361 3363 3365
  3404 3407 3417-3438 3441-3446 3451-3459 3479 3481 3483 3485 3487 3490 3492 3494 3496 3498 3500 3502 3504 3506 3508
  3510 3512 3515 3517 3519 3521 3523 3525 3527 3529 3531 3533 3535 3537 3539 3541 3543 3545 3547 3549 3551 3553
  3560-3570 3582 3584 3586 3588 3590 3593 3598 3600 3605 3608 3610 3612 3614 3616 3618 3620 3622 3624 3626 3628 3630
  3632 3634 3636 3640 3642 3644 3646 3648 3650 3652 3654 3656 3658 3660 3662 3664 3668 3670 3672 3674 3676-3677
  3679-3680 3682-3683 3686 3688 3690 3692 3696 3698 3700 3728-3739 3753-3760 3991-3992 4217 4399-4413 4418-4433
  4438-4457 5588-5589 5623-5625 5646 5654-5655 6128-6141 6200-6202 6391 6405 6407 6409 6411 6413 6416 6418 6420 6422
  6424 6426 6428 6430 6432 6434 6436 6438 6441 6443 6445 6447 6449 6451 6453 6455 6457 6459 6461 6463 6465 6467 6469
  6471 6473 6475 6477 6479 6484 6486 6488 6490 6492 6494 6496 6499 6501 6503 6505 6507 6510 6515 6517 6519 6521 6523
  6525 6527 6529 6531 6533 6535 6537 6539 6541 6543 6545 6547 6549 6551 6553 6555 6557 6559 6561 6563 6565 6568 6570
  6572 6574 6576 6578 6582 6584 6586 6588 6590 6593 6595 6597 6599 6601 6603 6605 6607 6609 6612 6614 6616 6618
  6625-6627 6633 6785 6787 6789 6791 6793 6795 6797 6799 6801 6803 6805 6807 6809 6811 6813 6815 6817 6819 6821 6823
  6825 6827 6829 6831 6833 6835 6837 6839 6841 6843 6845 6847 6849 6851 6853 6855 6857 6859 6861 6863 6868 6880 6885
  6887 6923 6925 6966 6997 7057-7070 7119-7128 7132 7258 7260 7262 7264 7266 7268 7270 7272 7274 7276 7278 7280 7282
  7284 7286 7288 7290 7292 7294 7296 7298 7300 7302 7304 7306 7308 7310 7312 7314 7316 7318 7320 7322 7324 7326 7328
  7330 7332 7334 7336 7338 7340 7342 7344 7346 7348 7350 7352 7354 7356 7358 7360 7362 7364 7366 7368 7370 7407
  7587-7645 8035-8036 8065-8068 8091 8093 8096 8098 8100 8102 8104 8106 8108 8110 8112 8114 8116 8118 8120 8122 8124
  8126 8128 8130 8132 8134 8136 8138 8140 8142 8144 8146 8148 8150 8152 8154 8156 8158 8160 8162 8164 8166 8168 8170
  8172 8177 8180 8182 8185 8189 8193 8197 8200 8202 8204 8206 8208 8210 8213 8216 8220 8224 8226 8312 8314 8316 8318
  8320 8322 8324 8326 8328 8330 8332 8334 8336 8338 8340 8342 8344 8346 8348 8380 8382 8384 8387 8518-8540 8700-8800
  9748-9749 20050 24100 26729-26813 26847-26870 29872 32001-32058 32064-32077 32099 32164-32167 32664-32667`;
const IN_YARDS_LINKS_OR_CHAINS = "2066 3139-3140 3167 5472 24370-24374 24382 24571 27291-27292 29871 30200";
/** The world's cylindrical projections, with Esri's and Google's own codes for them. */
const STRETCHED =
  "3349 3395 3410 3785-3786 3832 3857 3975 4087-4088 6871 6893 6933 32662-32663 54004 102100 102113 900913";
const LAST_EPSG_CODE = 32_767;
/** The US survey foot is two millionths longer, which no lap shows. */
const FOOT = 0.3048;
/** No map of circuits is wider in degrees and none is narrower in metres. */
const WIDEST_IN_DEGREES = 5;

function isListed(code: number, list: string): boolean {
  return list
    .trim()
    .split(/\s+/)
    .map((range) => range.split("-").map(Number))
    .some(([first, last = first]) => code >= first && code <= last);
}

/** Metres in a unit of a projected system, or nothing if the coordinates are degrees. */
export function metresPerUnit(system: string, points: readonly TrackPoint[], warnings: string[]): number | undefined {
  const code = Number(/(?:EPSG|ESRI)\D+(?:[\d.]+[:/])?(\d+)/i.exec(system)?.[1] ?? /^\d+$/.exec(system)?.[0]);
  const refuse = (fault: string): never => {
    throw new InputError(`The file is in ${quoted(system)}, ${fault}. Export it as WGS 84 (EPSG:4326).`);
  };
  if (isListed(code, STRETCHED)) refuse("a Mercator or other world projection, which stretches distances");
  // There are hundreds of systems in degrees, and the numbers tell them from the rest.
  const span = Math.max(spread(points.map(({ x }) => x)), spread(points.map(({ z }) => z)));
  const looksLikeDegrees = points.every(isOnEarth) && (span < WIDEST_IN_DEGREES || (code >= 4000 && code < 5000));
  if (looksLikeDegrees || code === 4326 || /CRS:?84/i.test(system)) return undefined;
  if (isListed(code, IN_YARDS_LINKS_OR_CHAINS)) refuse("which counts in yards, links or chains");
  const isInFeet = isListed(code, IN_FEET);
  const doubt = code <= LAST_EPSG_CODE ? "" : ` If they are feet, give --scale ${FOOT}.`;
  warnings.push(
    `The file is projected (${quoted(system)}), and its coordinates are taken as ${isInFeet ? "feet" : "metres"}.${doubt}`,
  );
  return isInFeet ? FOOT : 1;
}
