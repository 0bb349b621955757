import { InputError } from "../../math/errors.ts";
import type { Frame } from "../../race/frame.ts";
import { RIVALS_SEED } from "../cast/rivals.ts";
import { driversOf, START_INTERVAL } from "../session/grid.ts";
import { gridRoom, type RaceLauncher } from "../session/launcher.ts";
import type { Session } from "../session/types.ts";
import { type Store, type StoredRecord, storedRecord } from "../storage/record.ts";
import type { Settings } from "../storage/settings.ts";
import type { TrackOffer, TrackShelf } from "../tracks/track-shelf.ts";
import { CUPS, lapsOf, OWN_ROUNDS } from "./cups.ts";
import { bestPlace, FIELD, nextRound, PLAYER, SEASON_FORMAT, type Season } from "./season.ts";

interface ChampionshipParts {
  session: Pick<Session, "on" | "setup">;
  launcher: Pick<RaceLauncher, "start" | "chosenCar" | "conditions">;
  tracks: Pick<TrackShelf, "offer" | "own" | "load">;
  settings: Pick<Settings, "values">;
  store?: () => Store;
}

/** Keeps a season of each championship, starts its rounds, and writes down how they end. */
export class Championships {
  private readonly records = new Map<string, StoredRecord<Season>>();
  private readonly listeners = new Set<() => void>();
  /** The live race's round, with its order as last written. */
  private live: { cup: string; index: number; track: string; order?: readonly number[] } | undefined;

  constructor(private readonly parts: ChampionshipParts) {
    const { session } = parts;
    session.on("race", () => {
      const { round } = session.setup;
      const season = round && this.season(round.cup);
      // Restarting a round that has been scored is only practice.
      const isDue = round && season && nextRound(season) === round.index;
      this.live = isDue ? { ...round, track: season.rounds[round.index].track } : undefined;
    });
    session.on("tick", (frame) => this.score(frame));
  }

  /** The championship that the live race counts for. */
  get racing(): string | undefined {
    return this.live?.cup;
  }

  /** The latest season, less any rounds still to come whose tracks have been deleted or are not ready to race. */
  season(cup: string): Season | undefined {
    const season = this.record(cup).load();
    const rounds = season?.rounds.filter(({ track, order }) => order || this.parts.tracks.offer(track)) ?? [];
    return season && rounds.length > 0 ? { ...season, rounds } : undefined;
  }

  /** The tracks that a new season would visit; none if the user has too few. */
  calendar(cup: string): TrackOffer[] {
    const { tracks } = this.parts;
    const own = tracks.own.length < OWN_ROUNDS.least ? [] : tracks.own.slice(0, OWN_ROUNDS.most).reverse();
    return CUPS[cup].tracks?.flatMap((id) => tracks.offer(id) ?? []) ?? own;
  }

  /** Begins a season in place of the last, at the start menu's level. */
  begin(cup: string): void {
    const { car, level } = this.parts.settings.values;
    const rounds = this.calendar(cup).map(({ id, name }) => ({ track: id, name }));
    if (rounds.length === 0) throw new InputError(`A championship needs ${OWN_ROUNDS.least} tracks of your own.`);
    const last = this.season(cup);
    this.live = undefined;
    this.save(cup, { car: CUPS[cup].car ?? car, level, rounds, best: last && bestPlace(last) });
  }

  async startNextRound(cup: string): Promise<void> {
    const { tracks, launcher } = this.parts;
    const season = this.season(cup);
    const index = season && nextRound(season);
    if (!season || index === undefined) throw new InputError("This championship has no race left.");
    const choice = await tracks.load(season.rounds[index].track);
    const car = await launcher.chosenCar(season.car);
    if (gridRoom(choice.track, car, FIELD) < FIELD) {
      throw new InputError(
        `The grid of ${choice.track.name} is too short for ${FIELD} cars. Lengthen the track, or delete it.`,
      );
    }
    await launcher.start({
      ...choice,
      ...launcher.conditions,
      mode: "drive",
      drivers: driversOf(season.level),
      cars: FIELD,
      car,
      laps: lapsOf(CUPS[cup], choice.track.length),
      startInterval: START_INTERVAL,
      seed: RIVALS_SEED,
      commands: undefined,
      round: { cup, index },
    });
  }

  /** Calls back when a season changes, in any tab. Returns the function that stops it. */
  watch(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** From the moment that the player is done, so that a reload can't undo it. Cars still out count where they run. */
  private score({ cars, order, events }: Frame): void {
    const { live } = this;
    if (!live || cars[PLAYER].standing.status === "racing") return;
    if (live.order && !events.some(({ type }) => type === "finish" || type === "retire")) return;
    const season = this.season(live.cup);
    const round = season?.rounds[live.index];
    // Another tab may have raced this round meanwhile, or begun again.
    if (!season || round?.track !== live.track || round.order?.join() !== live.order?.join()) {
      this.live = undefined;
      return;
    }
    live.order = order.filter((car) => cars[car].standing.status !== "retired");
    this.save(live.cup, { ...season, rounds: season.rounds.with(live.index, { ...round, order: live.order }) });
  }

  private save(cup: string, season: Season): void {
    this.record(cup).save(season);
    this.tell();
  }

  private tell(): void {
    for (const listener of this.listeners) listener();
  }

  private record(cup: string): StoredRecord<Season> {
    let record = this.records.get(cup);
    if (!record) {
      record = storedRecord(`championship.${cup}`, SEASON_FORMAT, this.parts.store);
      record.watch(() => this.tell());
      this.records.set(cup, record);
    }
    return record;
  }
}
