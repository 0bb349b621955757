import { InputError } from "../../math/errors.ts";
import type { Track, TrackFile } from "../../track/types.ts";
import type { Library } from "../documents/library.ts";
import { freeName } from "../documents/naming.ts";
import type { Entry } from "../documents/types.ts";
import type { TrackChoice } from "../session/types.ts";
import { bundledTrack, TRACK_IDS } from "./catalogue.ts";
import { tryToBuild } from "./problems.ts";
import { previewOf, trackKind } from "./track-kind.ts";

/** A track that can be raced, as a menu shows it. */
export type TrackOffer = Pick<Entry, "id" | "name" | "preview">;

/** A bundled track under a name that tells it from the original. */
export function ownVersionOf(file: TrackFile, library: Library): TrackFile {
  return { ...file, name: freeName(`My ${file.name}`, library.list(trackKind)) };
}

/** The tracks that are ready to race: the bundled ones by their names, and the user's by their documents' ids. */
export class TrackShelf {
  /** By file, which a track shares with those that races have fitted to their cars. */
  private readonly ids = new WeakMap<TrackFile, string>();
  /** The same object again spares the view from building its scenery again. */
  private last: { id: string; digest: string; track: Track } | undefined;
  private bundledOffers: TrackOffer[] | undefined;

  constructor(readonly library: Library) {}

  get bundled(): readonly TrackOffer[] {
    this.bundledOffers ??= TRACK_IDS.map((id) => {
      const track = bundledTrack(id);
      return { id, name: track.name, preview: previewOf(track) };
    });
    return this.bundledOffers;
  }

  offer(id: string): TrackOffer | undefined {
    return [...this.bundled, ...this.own].find((track) => track.id === id);
  }

  /** The last changed first. */
  get own(): Entry[] {
    return this.library.list(trackKind).filter(({ preview }) => preview.road !== undefined);
  }

  has(id: string): boolean {
    return TRACK_IDS.includes(id) || this.own.some((entry) => entry.id === id);
  }

  /** A track's id. One that is new here, from a file, a link or the generator, becomes a document. */
  keep({ track, trackId }: TrackChoice): string {
    const known = trackId ?? this.ids.get(track.file);
    if (known !== undefined) return known;
    const { id, digest } = this.library.add(trackKind, track.file);
    this.remember(id, digest, track);
    return id;
  }

  /** What to edit for a track: the id of its document, or else a file to begin one from. */
  toEdit(track: Track): string | TrackFile {
    if (TRACK_IDS.some((id) => bundledTrack(id).file === track.file)) return ownVersionOf(track.file, this.library);
    return this.library.list(trackKind).find(({ id }) => id === this.ids.get(track.file))?.id ?? track.file;
  }

  /** The track as it is now. */
  async load(id: string): Promise<TrackChoice> {
    if (TRACK_IDS.includes(id)) return { track: bundledTrack(id), trackId: id };
    const { content, digest } = await this.library.load(trackKind, id);
    if (this.last?.id === id && this.last.digest === digest) return { track: this.last.track, trackId: undefined };
    const { track, problems } = tryToBuild(content);
    if (!track) throw new InputError(`The track is not ready to race. ${problems[0].message}`);
    this.remember(id, digest, track);
    return { track, trackId: undefined };
  }

  private remember(id: string, digest: string, track: Track): void {
    this.ids.set(track.file, id);
    this.last = { id, digest, track };
  }
}
