export const DRIVING_CONTROLS = ["accelerate", "brake", "left", "right", "handbrake"] as const;
/** Something held down to drive. */
export type DrivingControl = (typeof DRIVING_CONTROLS)[number];

const ACTIONS = [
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
export type Bindable = DrivingControl | Action;
export const BINDABLES: readonly Bindable[] = [...DRIVING_CONTROLS, ...ACTIONS];

export const LABELS: Readonly<Record<Bindable, string>> = {
  accelerate: "Accelerate",
  brake: "Brake, then reverse",
  left: "Steer left",
  right: "Steer right",
  handbrake: "Handbrake",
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

/** Keys are `KeyboardEvent.code`s, which name a place on the keyboard. Buttons follow the standard gamepad layout. */
export interface Bindings {
  readonly keys: Readonly<Record<Bindable, readonly string[]>>;
  readonly buttons: Readonly<Record<Bindable, readonly number[]>>;
}

export const DEFAULT_BINDINGS: Bindings = {
  keys: {
    accelerate: ["ArrowUp", "KeyW"],
    brake: ["ArrowDown", "KeyS"],
    left: ["ArrowLeft", "KeyA"],
    right: ["ArrowRight", "KeyD"],
    handbrake: ["Space"],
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
  buttons: {
    accelerate: [7],
    brake: [6],
    left: [14],
    right: [15],
    handbrake: [0],
    reset: [1],
    pause: [9],
    restart: [],
    camera: [3],
    nextCar: [5],
    previousCar: [4],
    takeOver: [2],
    rays: [12],
    inspector: [],
    unit: [],
    mute: [],
    help: [13],
    menu: [8],
  },
};

export function isAction(name: Bindable): name is Action {
  return (ACTIONS as readonly string[]).includes(name);
}

type Table<Source> = Readonly<Record<Bindable, readonly Source[]>>;

/** What a key or button does, if anything. */
export function boundTo<Source>(table: Table<Source>, source: Source): Bindable | undefined {
  return BINDABLES.find((name) => table[name].includes(source));
}

/** Puts `source` in one of a name's slots, or empties the slot. Whatever had `source` before loses it. */
export function rebind<Source>(
  table: Table<Source>,
  name: Bindable,
  slot: number,
  source: Source | null,
): Table<Source> {
  const changed = { ...table };
  for (const other of BINDABLES) changed[other] = table[other].filter((held) => held !== source);
  const before = table[name].slice(0, slot).filter((held) => held !== source);
  const after = table[name].slice(slot + 1).filter((held) => held !== source);
  changed[name] = source === null ? [...before, ...after] : [...before, source, ...after];
  return changed;
}
