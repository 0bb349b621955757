import type { CarChoice } from "../../car/spec.ts";
import { inWeather } from "../../track/conditions.ts";
import { withAssists } from "../cars/assists.ts";
import type { CarShelf } from "../cars/car-shelf.ts";
import type { Championships } from "../championship/championships.ts";
import { CUPS } from "../championship/cups.ts";
import { nextRound, type Season } from "../championship/season.ts";
import type { Medals } from "../medals/medals.ts";
import type { Session } from "../session/types.ts";
import type { Settings } from "../storage/settings.ts";
import { TRACK_IDS } from "../tracks/catalogue.ts";
import type { TrackShelf } from "../tracks/track-shelf.ts";

/** Milliseconds for which a choice must stand before the race behind the menu changes to it. */
const PREVIEW_DELAY = 300;

export interface MenuParts {
  session: Session;
  settings: Settings;
  tracks: TrackShelf;
  cars: CarShelf;
  medals: Medals;
  championships: Championships;
}

/** What the start menu has chosen. It has the race behind the menu, and the medals' times, follow. */
export class MenuChoices {
  trackId: string;
  private previewed: string;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly parts: MenuParts,
    private readonly preview: (trackId: string, carId: string) => void,
  ) {
    this.trackId = parts.tracks.keep(parts.session.setup);
    this.previewed = this.versionOf([this.trackId, parts.cars.ready(parts.settings.values.car)]);
  }

  /** Less the assists that are off, and without its model. */
  get car(): CarChoice {
    const { cars, settings } = this.parts;
    return withAssists(cars.peek(settings.values.car), settings.values);
  }

  get cup(): string {
    return this.parts.settings.values.cup;
  }

  /** The chosen championship's season, if it has points and is not over. */
  get seasonUnderWay(): Season | undefined {
    const season = this.parts.championships.season(this.cup);
    return season && nextRound(season) ? season : undefined;
  }

  /** Call it after any change. The chosen track or car may also be changed or deleted, in the list or in another tab. */
  update(): void {
    if (!this.parts.tracks.has(this.trackId)) this.trackId = TRACK_IDS[0];
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle(), PREVIEW_DELAY);
  }

  dispose(): void {
    clearTimeout(this.timer);
  }

  private settle(): void {
    const { settings, tracks, medals } = this.parts;
    const { mode, ghost, weather } = settings.values;
    const shown = this.toShow();
    if (this.previewed !== this.versionOf(shown)) this.preview(...shown);
    this.previewed = this.versionOf(shown);
    if (mode !== "trial") return;
    const { car } = this;
    // If the track can't be read, its preview says so.
    tracks.load(this.trackId).then(
      ({ track }) => medals.prepare(inWeather(track, weather), car, { ghosts: ghost !== "best" }),
      () => {},
    );
  }

  private toShow(): [trackId: string, carId: string] {
    const { settings, cars, championships } = this.parts;
    const { mode, car } = settings.values;
    if (mode !== "championship") return [this.trackId, cars.ready(car)];
    const season = this.seasonUnderWay;
    const track = season?.rounds[nextRound(season) ?? 0].track ?? championships.calendar(this.cup).at(0)?.id;
    return [track ?? this.trackId, cars.ready(season?.car ?? CUPS[this.cup].car ?? car)];
  }

  private versionOf(ids: readonly string[]): string {
    const { time, weather } = this.parts.settings.values;
    return [time, weather, ...ids.map((id) => `${id} ${this.parts.tracks.library.store.entry(id)?.digest}`)].join();
  }
}
