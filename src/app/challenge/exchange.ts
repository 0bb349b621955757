import { InputError } from "../../math/errors.ts";
import type { Recording } from "../../race/replay/recording.ts";
import { otherRules } from "../../race/rules.ts";
import { BUNDLED_TRACKS } from "../../track/bundled.ts";
import { conditionsOf } from "../../track/conditions.ts";
import type { Track } from "../../track/types.ts";
import { forgetParameters, PARAMETERS } from "../address.ts";
import { isOnlyAssists } from "../cars/assists.ts";
import type { CarShelf } from "../cars/car-shelf.ts";
import type { Screens } from "../screens/screens.ts";
import type { TrackChoice } from "../session/types.ts";
import type { Settings } from "../storage/settings.ts";
import { lapKey } from "../timing/lap-key.ts";
import { bundledTrack, TRACK_IDS } from "../tracks/catalogue.ts";
import { type Challenge, readChallengeFile, readChallengeLink } from "./format.ts";
import { Rival, type RivalParts } from "./rival.ts";
import { makeChallenge, verifyChallenge } from "./run-again.ts";
import { RunStore } from "./run-store.ts";
import { invitationScreen, sendingScreen } from "./screens.ts";

const MOST_MEGABYTES = 16;
/** A lap to learn the way, and four to try. */
const TRIAL = {
  mode: "trial",
  drivers: ["racer:medium"],
  laps: 5,
  commands: undefined,
  time: "day",
  weather: "dry",
} as const;

export interface ExchangeParts extends RivalParts {
  screens: Screens;
  cars: CarShelf;
  settings: Settings;
}

/** A bundled track comes whole, and must not then be kept as one of the player's own. */
function asChoice(track: Track): TrackChoice {
  const text = JSON.stringify(track.file);
  const trackId = TRACK_IDS.find((id) => JSON.stringify(BUNDLED_TRACKS.get(id)) === text);
  return { track: trackId ? bundledTrack(trackId) : track, trackId };
}

/** Keeps the player's best runs, sends them, and takes up those of friends. */
export class Exchange {
  private readonly runs = new RunStore();
  private rival: Rival | undefined;

  constructor(private readonly parts: ExchangeParts) {}

  get verdict(): string | undefined {
    return this.rival?.isActive ? this.rival.verdict : undefined;
  }

  keep(key: string, recording: Recording): void {
    this.runs.offer(key, recording);
  }

  async send(): Promise<void> {
    const { session, screens, settings } = this.parts;
    const { race, setup } = session;
    const run = this.runs.load(lapKey(race.track, setup.car));
    if (!run) {
      throw new InputError(
        "A challenge is a lap driven alone, with no tuning. Finish one in a time trial, on this track in this car.",
      );
    }
    const challenge = await makeChallenge(run, { track: setup.track, car: setup.car, conditions: conditionsOf(setup) });
    if (screens.current !== "challenge") screens.push(sendingScreen(challenge, settings, () => screens.close()));
  }

  async openLink(hash: string): Promise<boolean> {
    return this.takeUp(await readChallengeLink(hash));
  }

  async openFile(file: File): Promise<void> {
    if (file.size > MOST_MEGABYTES * 1e6) throw new InputError(`It is over ${MOST_MEGABYTES} MB.`);
    if (await this.takeUp(readChallengeFile(await file.text()))) forgetParameters(PARAMETERS, { link: true });
  }

  /** Nothing on the page changes until the challenge has been verified. */
  private async takeUp(challenge: Challenge): Promise<boolean> {
    const { session, screens, cars } = this.parts;
    const { track, car, conditions, rules } = challenge;
    const ghosts = otherRules(rules) ? undefined : await verifyChallenge(challenge);
    if (!(await session.start({ ...TRIAL, ...asChoice(track), ...conditions, car }))) return false;
    if (typeof car === "object" && !isOnlyAssists(car)) cars.keep(car);
    this.rival?.dispose();
    this.rival = new Rival(challenge, ghosts, this.parts);
    screens.push(invitationScreen(challenge, () => screens.close()));
    return true;
  }
}
