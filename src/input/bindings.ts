export const DRIVING_CONTROLS = ["accelerate", "brake", "left", "right", "handbrake"] as const;

/** All that lasts for as long as it is held. */
export const HELD_CONTROLS = [...DRIVING_CONTROLS, "lookBehind"] as const;

const ACTIONS = [
  "shiftUp",
  "shiftDown",
  "automatic",
  "reset",
  "pause",
  "restart",
  "camera",
  "nextCar",
  "previousCar",
  "takeOver",
  "rays",
  "inspector",
  "unit",
  "mute",
  "help",
  "menu",
] as const;
/** Something that happens once for each press. */
export type Action = (typeof ACTIONS)[number];

/** Does what a key bound to the action would. */
export type Act = (action: Action) => void;
export type Bindable = (typeof HELD_CONTROLS)[number] | Action;
export const BINDABLES: readonly Bindable[] = [...HELD_CONTROLS, ...ACTIONS];

export const LABELS: Readonly<Record<Bindable, string>> = {
  accelerate: "Accelerate",
  brake: "Brake, then reverse",
  left: "Steer left",
  right: "Steer right",
  handbrake: "Handbrake",
  lookBehind: "Look behind",
  shiftUp: "Shift up",
  shiftDown: "Shift down",
  automatic: "Automatic gears",
  reset: "Reset to the track",
  pause: "Pause",
  restart: "Restart the race",
  camera: "Change camera",
  nextCar: "Next car",
  previousCar: "Previous car",
  takeOver: "Take over or hand back",
  rays: "Show rays",
  inspector: "Inspector",
  unit: "km/h or mph",
  mute: "Mute",
  help: "Help",
  menu: "Menu",
};

/** The keys, or one device's buttons and axes, that do each thing. */
export type Table<Source> = Readonly<Record<Bindable, readonly Source[]>>;

/** Keys are `KeyboardEvent.code`s, which name a place on the keyboard. */
export interface Bindings {
  readonly keys: Table<string>;
}

export const DEFAULT_BINDINGS: Bindings = {
  keys: {
    accelerate: ["ArrowUp", "KeyW"],
    brake: ["ArrowDown", "KeyS"],
    left: ["ArrowLeft", "KeyA"],
    right: ["ArrowRight", "KeyD"],
    handbrake: ["Space"],
    lookBehind: ["KeyB"],
    shiftUp: ["KeyE"],
    shiftDown: ["KeyQ"],
    automatic: ["KeyG"],
    reset: ["KeyR"],
    pause: ["KeyP"],
    restart: ["Backspace"],
    camera: ["KeyC"],
    nextCar: ["BracketRight"],
    previousCar: ["BracketLeft"],
    takeOver: ["KeyT"],
    rays: ["KeyV"],
    inspector: ["KeyI"],
    unit: ["KeyU"],
    mute: ["KeyM"],
    help: ["KeyH", "Slash"],
    menu: ["Escape"],
  },
};

export function isAction(name: Bindable): name is Action {
  return (ACTIONS as readonly string[]).includes(name);
}

export function tableOf<Source>(sourcesFor: (name: Bindable) => readonly Source[]): Table<Source> {
  return Object.fromEntries(BINDABLES.map((name) => [name, sourcesFor(name)])) as Table<Source>;
}

/** Whether two sources can't be bound to different things. */
export type Clash<Source> = (a: Source, b: Source) => boolean;

/** What a key, button or axis does, if anything. */
export function boundTo<Source>(
  table: Table<Source>,
  source: Source,
  clashes: Clash<Source> = Object.is,
): Bindable | undefined {
  return BINDABLES.find((name) => table[name].some((held) => clashes(held, source)));
}

/** Puts `source` in one of a name's slots, or empties the slot. Whatever had `source` before loses it. */
export function rebind<Source>(
  table: Table<Source>,
  name: Bindable,
  slot: number,
  source: Source | null,
  clashes: Clash<Source> = Object.is,
): Table<Source> {
  const free = (sources: readonly Source[]) => sources.filter((held) => source === null || !clashes(held, source));
  const own = [
    ...free(table[name].slice(0, slot)),
    ...(source === null ? [] : [source]),
    ...free(table[name].slice(slot + 1)),
  ];
  return tableOf((other) => (other === name ? own : free(table[other])));
}
