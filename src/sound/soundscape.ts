import { type CarFrame, COUNTDOWN, type Frame } from "../race/frame.ts";
import { EngineVoice } from "./engine-voice.ts";
import { assignVoices, place } from "./hearing.ts";
import { chain, glide } from "./nodes.ts";
import { playBeep, playImpact } from "./one-shots.ts";
import { RoadNoise } from "./road-noise.ts";

const RIVAL_VOICES = 3;
/** Seconds without a frame after which all falls silent, whatever stopped the race. */
const PATIENCE = 0.4;
/** m/s; anything gentler is only a scrape. */
const LEAST_IMPACT = 0.35;
/** Seconds after an impact in which only a much harder one is heard. */
const IMPACT_GAP = 0.2;
/** Seconds over which touches add up to a scrape, and over which it dies away. */
const SCRAPE_TIME = 0.06;

/** What can be heard of a frame. Its cars are known by their `index`. */
export type Heard = Pick<Frame, "time" | "cars" | "events">;

const carIn = ({ cars }: Heard, wanted: number): CarFrame | undefined => cars.find(({ index }) => index === wanted);

/** Everything that is heard from one car. Times are on the context's clock, so it also renders offline. */
export class Soundscape {
  private readonly mix: GainNode;
  private readonly volume: GainNode;
  private readonly own: EngineVoice;
  private readonly rivals: EngineVoice[];
  private readonly voiced = new Array<number>(RIVAL_VOICES).fill(-1);
  private readonly road: RoadNoise;
  private lastImpact = { at: -Infinity, loudness: 0 };
  /** m/s² that touches have lately taken from the followed car, and when that was. */
  private readonly scrape = { drag: 0, at: 0 };
  private count = 0;

  constructor(context: BaseAudioContext) {
    this.mix = new GainNode(context, { gain: 0 });
    this.volume = new GainNode(context, { gain: 0 });
    const limiter = new DynamicsCompressorNode(context, { threshold: -9, knee: 6, ratio: 12, attack: 0.002 });
    chain(this.mix, limiter, this.volume, context.destination);
    this.own = new EngineVoice(context, this.mix);
    this.rivals = this.voiced.map(() => new EngineVoice(context, this.mix));
    this.road = new RoadNoise(context, this.mix);
  }

  /** 0 to 1, squared so that equal steps sound about equal. */
  setVolume(volume: number, at: number): void {
    glide(this.volume.gain, 0.9 * volume * volume, at);
  }

  /** Keeps the steady sounds in step with a frame. `pitch` lowers them in slow motion. */
  play(frame: Heard, followed: number, pitch: number, at: number): void {
    const listener = carIn(frame, followed);
    if (!listener) return;
    this.mix.gain.cancelScheduledValues(at);
    glide(this.mix.gain, 1, at);
    glide(this.mix.gain, 0, at + PATIENCE);
    this.own.play(listener, { gain: listener.onTrack ? 1 : 0, pan: 0, pitch }, at);
    this.road.play(listener, this.scrapeAt(at), pitch, at);
    assignVoices(this.voiced, frame.cars, listener);
    for (const [voice, index] of this.voiced.entries()) {
      const rival = carIn(frame, index);
      if (!rival) {
        this.rivals[voice].hush(at);
        continue;
      }
      const placing = place(listener, rival.position, rival.velocity);
      placing.pitch *= pitch;
      this.rivals[voice].play(rival, placing, at);
    }
    this.countDown(frame.time - (carIn(frame, followed)?.standing.startTime ?? 0), at);
  }

  /** Plays what happened in a frame's tick. */
  hear(frame: Heard, followed: number, at: number): void {
    const listener = carIn(frame, followed);
    if (!listener) return;
    for (const event of frame.events) {
      const isOwn = event.car === followed;
      if (event.type === "contact") {
        if (isOwn) Object.assign(this.scrape, { drag: this.scrapeAt(at) + event.strength / SCRAPE_TIME, at });
        const placing = place(listener, event.point);
        const loudness = event.strength * placing.gain;
        const masked = at < this.lastImpact.at + IMPACT_GAP && loudness < 2 * this.lastImpact.loudness;
        if (event.strength < LEAST_IMPACT || loudness === 0 || masked) continue;
        this.lastImpact = { at, loudness };
        playImpact(this.mix, event.strength, placing, at);
      } else if (event.type === "finish" && isOwn) {
        for (const [i, note] of [523, 659, 784, 1047].entries()) playBeep(this.mix, note, 0.1, at + 0.13 * i);
      }
    }
  }

  hush(at: number): void {
    this.mix.gain.cancelScheduledValues(at);
    glide(this.mix.gain, 0, at, 0.015);
  }

  private scrapeAt(at: number): number {
    return this.scrape.drag * Math.exp((this.scrape.at - at) / SCRAPE_TIME);
  }

  private countDown(time: number, at: number): void {
    const count = time < -COUNTDOWN - 0.5 ? 0 : Math.min(COUNTDOWN, Math.max(0, Math.ceil(-time)));
    if (count === this.count) return;
    this.count = count;
    if (count > 0) playBeep(this.mix, 440, 0.16, at);
    // A replay may have jumped from the countdown to mid-race.
    else if (Math.abs(time) < 0.5) playBeep(this.mix, 880, 0.5, at);
  }
}
