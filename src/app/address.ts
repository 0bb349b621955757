import { PRESET_NAMES, type PresetName } from "../car/types.ts";
import type { SpeedType } from "../math/units.ts";
import { LONGEST_INTERVAL, MOST_CARS, MOST_LAPS, SHORTEST_INTERVAL } from "../race/plan.ts";
import { TIMES, type TimeOfDay, WEATHERS, type Weather } from "../track/conditions.ts";
import { CAMERAS, type CameraName, QUALITIES, type Quality } from "../view/types.ts";
import { driversOf, LEVELS, type Level } from "./session/grid.ts";
import { MENU_MODES, MODES, type Mode } from "./session/types.ts";

const TOOLS = ["editor", "garage", "followers", "train"] as const;
export type ToolName = (typeof TOOLS)[number];

/** Every parameter that starts a race with no menu. */
export const PARAMETERS =
  "track mode driver cars car laps interval time weather seed unit quality camera rays inspector".split(" ");

/** What a page address asks for. Whatever it leaves out or gets wrong is undefined. */
export interface Address {
  /** Whether it names any parameter of ours, and so starts with no menu. */
  direct: boolean;
  tool?: ToolName;
  /** It leads to the start menu, and from there to the championship that is under way. */
  championship?: true;
  race: {
    trackId?: string;
    mode?: Mode;
    drivers?: string[];
    cars?: number;
    car?: PresetName;
    laps?: number;
    startInterval?: number;
    time?: TimeOfDay;
    weather?: Weather;
    seed?: number;
  };
  display: { unit?: SpeedType; quality?: Quality; camera?: CameraName };
  rays: boolean;
  inspector: boolean;
  /** One sentence for each parameter that was passed over. */
  faults: string[];
}

class Parameters {
  readonly faults: string[] = [];
  used = false;

  constructor(private readonly query: URLSearchParams) {}

  choice<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
    const text = this.all(name).at(-1);
    return text === undefined ? undefined : this.match(name, text, choices);
  }

  /** Given more than once, or with commas between. */
  choices<Choice extends string>(name: string, choices: readonly Choice[]): Choice[] {
    const texts = this.all(name).flatMap((text) => text.split(","));
    return texts.flatMap((text) => this.match(name, text, choices) ?? []);
  }

  whole(name: string, least: number, most: number): number | undefined {
    const text = this.all(name).at(-1)?.trim();
    if (text === undefined) return undefined;
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    return this.refuse(name, text, `a whole number from ${least} to ${most}`);
  }

  private all(name: string): string[] {
    const texts = this.query.getAll(name);
    this.used ||= texts.length > 0;
    return texts;
  }

  private match<Choice extends string>(name: string, text: string, choices: readonly Choice[]): Choice | undefined {
    const found = choices.find((choice) => choice === text.trim().toLowerCase());
    return found ?? this.refuse(name, text, `one of ${choices.join(", ")}`);
  }

  private refuse(name: string, text: string, wanted: string): undefined {
    const shown = text.length > 40 ? `${text.slice(0, 40)}…` : text;
    this.faults.push(`The address has ${name}=${shown}, which was ignored: ${name} must be ${wanted}.`);
  }
}

function withoutGaps<Values extends object>(values: Values): Partial<Values> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<Values>;
}

/** Reads `location.search`. Parameters that aren't ours, as sites add to links, are passed over in silence. */
export function readAddress(search: string, trackIds: readonly string[]): Address {
  const query = new Parameters(new URLSearchParams(search));
  const mode = query.choice("mode", [...MENU_MODES, ...TOOLS]);
  const drivers = query.choices("driver", Object.keys(LEVELS) as Level[]).flatMap(driversOf);
  const race = withoutGaps({
    trackId: query.choice("track", trackIds),
    mode: MODES.find((name) => name === mode),
    drivers: drivers.length > 0 ? drivers : undefined,
    cars: query.whole("cars", 1, MOST_CARS),
    car: query.choice("car", PRESET_NAMES),
    laps: query.whole("laps", 1, MOST_LAPS),
    startInterval: query.whole("interval", SHORTEST_INTERVAL, LONGEST_INTERVAL),
    time: query.choice("time", TIMES),
    weather: query.choice("weather", WEATHERS),
    seed: query.whole("seed", 0, Number.MAX_SAFE_INTEGER),
  });
  const display = withoutGaps({
    unit: query.choice("unit", ["kph", "mph"])?.toUpperCase() as SpeedType | undefined,
    quality: query.choice("quality", QUALITIES),
    camera: query.choice("camera", CAMERAS),
  });
  const rays = query.choice("rays", ["0", "1"]) === "1";
  const inspector = query.choice("inspector", ["0", "1"]) === "1";
  return {
    direct: query.used && mode !== "championship",
    ...(mode === "championship" && { championship: true }),
    tool: TOOLS.find((name) => name === mode),
    race,
    display,
    rays,
    inspector,
    faults: query.faults,
  };
}

/** The display parameters of an address that these settings contradict. */
export function overruledBy(settings: Address["display"], { display }: Address): string[] {
  const names = Object.keys(display) as (keyof typeof display)[];
  return names.filter((name) => name in settings && settings[name] !== display[name]);
}

/** Takes parameters out of the page's address, so that a reload doesn't undo a later choice. A tool's `mode` stays. */
export function forgetParameters(names: readonly string[], { link = false } = {}): void {
  const url = new URL(location.href);
  const { tool } = readAddress(url.search, []);
  for (const name of names) if (url.searchParams.has(name) && !(name === "mode" && tool)) url.searchParams.delete(name);
  if (link) url.hash = "";
  if (url.href !== location.href) history.replaceState(null, "", url);
}
