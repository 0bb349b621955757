import type { Recording } from "../../race/replay/recording.ts";
import type { Exchange, ExchangeParts } from "./exchange.ts";
import { LINK_PREFIX } from "./signature.ts";

export function addressHasChallenge(): boolean {
  return location.hash.startsWith(LINK_PREFIX);
}

/** The page's way to challenges, whose code is downloaded only after a lap driven alone, or when one is opened. */
export class Challenges {
  private exchange: Exchange | undefined;

  /** `recording` gives the live race so far. Whatever records it must hear each tick before this does. */
  constructor(
    private readonly parts: ExchangeParts,
    recording: () => Recording | undefined,
  ) {
    const { session, timer } = parts;
    let endedKey: string | undefined;
    timer.onOwnLap(({ key }) => {
      endedKey = key;
    });
    session.on("tick", ({ cars }) => {
      const key = endedKey;
      endedKey = undefined;
      // Among other cars a lap may owe something to a tow or a push, and could be run again only with all of them.
      const run = key !== undefined && cars.length === 1 && recording();
      if (run) this.load().then((exchange) => exchange.keep(key, run), reportError);
    });
  }

  /** How the challenge that is being raced stands, if there is one. */
  get verdict(): string | undefined {
    return this.exchange?.verdict;
  }

  /** Offers the player's best lap on this track in this car, or throws why there is none. */
  async send(): Promise<void> {
    return (await this.load()).send();
  }

  /** Starts the challenge in the address, and says whether it did. One that is damaged or altered throws. */
  async openLink(): Promise<boolean> {
    return (await this.load()).openLink(location.hash);
  }

  async openFile(file: File): Promise<void> {
    return (await this.load()).openFile(file);
  }

  private async load(): Promise<Exchange> {
    const { Exchange } = await import("./exchange.ts");
    this.exchange ??= new Exchange(this.parts);
    return this.exchange;
  }
}
