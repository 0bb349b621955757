import type { Act, Bindable } from "../../input/bindings.ts";
import { COUNTDOWN } from "../../race/frame.ts";
import type { Cast } from "../cast/cast.ts";
import { button, el, setText } from "../dom.ts";
import { driverLabel } from "../format.ts";
import { iconButton } from "../icons.ts";
import type { Input } from "../input/input.ts";
import type { FinishWatcher } from "../session/finish.ts";
import type { Spectator } from "../session/spectator.ts";
import type { Session } from "../session/types.ts";
import { setAttribute, setPlate, setShown, type Widget } from "./widget.ts";
import "./spectator-bar.css";

/** Seconds of race time for which the keys are shown to a player who has just got a car. */
const HINT_TIME = 7;

/** Who is being watched, with the ways to watch another or take the wheel. */
export function createSpectatorBar(
  session: Session,
  spectator: Spectator,
  finish: FinishWatcher,
  cast: Cast,
  act: Act,
): Widget {
  const [plate, name, driver] = [el("span"), el("b"), el("small", { class: "muted" })];
  const auto = button("Auto", () => spectator.direct(!spectator.directed), {
    title: "Follow the closest fight",
    "data-testid": "director",
  });
  const takeOver = iconButton("wheel", "Drive", () => act("takeOver"), {
    class: "primary",
    title: "Take over this car",
    "data-testid": "take-over",
  });
  const element = el(
    "div",
    { class: "spectator-bar" },
    iconButton("left", null, () => act("previousCar"), { "aria-label": "Previous car" }),
    el("div", { class: "who", "data-testid": "followed" }, plate, el("div", {}, name, driver)),
    iconButton("right", null, () => act("nextCar"), { "aria-label": "Next car" }),
    auto,
    takeOver,
  );
  return {
    element,
    update(frame, car) {
      setShown(element, !spectator.driving && !finish.finishing && (!session.source || frame.cars.length > 1));
      setShown(takeOver, spectator.canTakeOver);
      setAttribute(auto, "aria-pressed", spectator.directed);
      setPlate(plate, cast, car.index);
      setText(name, cast.nameOf(car.index, car, finish.playersCar));
      setText(driver, car.driver === "human" ? car.name : driverLabel(car.driver));
    },
  };
}

/** The driving keys, for the first moments in a car and whenever it has come to rest. */
export function createKeyHint(session: Session, spectator: Spectator, input: Input): Widget {
  const element = el("div", { class: "key-hint" });
  /** Left out if no key does it. */
  function hint(words: string, ...names: Bindable[]): HTMLElement | string {
    const keys = names.flatMap((name) => input.keysFor(name).slice(0, 1)).map((key) => el("kbd", {}, key));
    return keys.length > 0 ? el("span", {}, ...keys, ` ${words}`) : "";
  }
  const write = () =>
    element.replaceChildren(
      hint("Drive", "accelerate", "brake", "left", "right"),
      hint("Reset", "reset"),
      hint("Look behind", "lookBehind"),
      hint("Hand back", "takeOver"),
    );
  input.onChange(write);
  write();
  let until = 0;
  session.on("command", (command) => {
    const { time, cars } = session.race.frame;
    if (command.type === "takeOver")
      until = Math.max(time, cars[command.car].standing.startTime - COUNTDOWN) + HINT_TIME;
  });
  return {
    element,
    update: (frame, car) => setShown(element, spectator.driving && (frame.time < until || car.speed < 1)),
  };
}
