import type { CarChoice } from "../../car/spec.ts";
import { writeBot } from "../../learning/bot-file.ts";
import { LearningEnvironment } from "../../learning/environment.ts";
import type { EnvironmentOptions, Policy } from "../../learning/types.ts";
import { InputError, messageOf } from "../../math/errors.ts";
import type { Havok } from "../../physics/havok.ts";
import { loadCar } from "../car-source.ts";
import { loadTrack } from "../track-source.ts";
import { encodeMessage, type Message } from "./messages.ts";
import { drawFromAbove, PICTURE_SIZE } from "./top-down.ts";

/** The Python package is installed apart from this one, so a change that an older copy can't follow needs a new number. */
const PROTOCOL = 1;

export type Request =
  /** Tracks and cars may also be named as on the command line. */
  | { do: "open"; protocol: number; options: Record<string, unknown> }
  | { do: "reset"; cars: [car: number, seed: number | null][] }
  /** The body is the actions. */
  | { do: "step" }
  | { do: "draw"; car: number }
  | { do: "replay"; car: number; which: "last" | "present" }
  | { do: "bot"; policy: Omit<Policy, "settings"> };

/** One of them stands for a list of one. */
function loadNamed(given: unknown, load: (name: string) => unknown): unknown {
  if (given === undefined) return undefined;
  return [given].flat().map((each) => (typeof each === "string" ? load(each) : each));
}

/** Answers one program's requests about one environment. */
export class EnvironmentServer {
  private environment: LearningEnvironment | undefined;

  constructor(private readonly havok: Havok) {}

  /** A request that is refused changes nothing, and more may follow. */
  answer({ head, body }: Message<Request>): Buffer {
    try {
      return head.do === "open" ? this.open(head.protocol, head.options) : this.obey(head, body);
    } catch (error) {
      return encodeMessage({ error: messageOf(error), isInput: error instanceof InputError });
    }
  }

  private open(protocol: number, { tracks, car, ...rest }: Record<string, unknown>): Buffer {
    if (protocol !== PROTOCOL) {
      throw new Error(
        `This Whisker speaks protocol ${PROTOCOL}, not ${protocol}. Take both packages from one release.`,
      );
    }
    const chosen = loadNamed(car, loadCar);
    const load = (name: string): unknown => loadTrack(name, ([chosen].flat()[0] ?? "gt") as CarChoice);
    const options = { ...rest, tracks: loadNamed(tracks, load), car: chosen };
    this.environment = new LearningEnvironment(this.havok, options as EnvironmentOptions);
    const { settings, observationNames, actionNames } = this.environment;
    const trackNames = this.environment.tracks.map(({ name }) => name);
    return encodeMessage({ settings, observationNames, actionNames, trackNames });
  }

  private obey(request: Exclude<Request, { do: "open" }>, body: Uint8Array): Buffer {
    const { environment } = this;
    if (!environment) throw new Error("No environment has been opened.");
    switch (request.do) {
      case "reset":
        for (const [car, seed] of request.cars) environment.resetCar(car, seed ?? undefined);
        return encodeMessage({}, [environment.observations]);
      case "step": {
        environment.stepOrRestart(new Float32Array(body.buffer));
        const { observations, rewards, terminated, truncated } = environment;
        const episodes = [];
        for (let car = 0; car < environment.cars; car++) {
          if (terminated[car] || truncated[car]) episodes.push([car, environment.episode(car)]);
        }
        return encodeMessage({ episodes }, [observations, rewards, terminated, truncated]);
      }
      case "draw": {
        const track = environment.tracks[environment.episode(request.car).track];
        const picture = drawFromAbove(track, environment.frame(request.car), environment.senses(request.car));
        return encodeMessage({ size: PICTURE_SIZE }, [picture]);
      }
      case "replay":
        return encodeMessage({}, [environment.replay(request.car, request.which)]);
      case "bot":
        return encodeMessage({}, [Buffer.from(writeBot({ ...request.policy, settings: environment.settings }))]);
    }
  }
}
