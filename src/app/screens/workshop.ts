import type { ToolName } from "../address.ts";
import { el } from "../dom.ts";
import { type IconName, iconButton } from "../icons.ts";
import { dialog, type Screen } from "./screens.ts";
import "./workshop.css";

export interface WorkshopActions {
  close(): void;
  /** Each opens on what the start menu has chosen. */
  editTrack(): void;
  editCar(): void;
  chooseConvoy(): void;
  openTool(name: ToolName): void;
  openPanel(name: "bots"): void;
  openFile(): void;
}

/** The tools for making things and looking into them, a step away from the start menu. */
export function workshopScreen(actions: WorkshopActions): Screen {
  function card(icon: IconName, title: string, about: string, testId: string, open: () => void): HTMLElement {
    const onclick = () => {
      actions.close();
      open();
    };
    const words = el("span", {}, el("b", {}, title), el("small", { class: "muted" }, about));
    return iconButton(icon, words, onclick, { "data-testid": testId });
  }
  const cards = [
    card("pencil", "Track editor", "Draw a circuit or a stage, and race it", "open-editor", actions.editTrack),
    card("car", "Garage", "Build a car, and measure it", "open-garage", actions.editCar),
    card("code", "Write a bot", "Race a driver of your own code", "open-bot-editor", () => actions.openPanel("bots")),
    card("rays", "Train a driver", "Watch a network learn, then race it", "open-train", () =>
      actions.openTool("train"),
    ),
    card("lab", "Follower lab", "Three ways to chase a target", "open-lab", () => actions.openTool("followers")),
    card("convoy", "Convoy", "Lead cars that keep their gaps", "open-convoy", actions.chooseConvoy),
    card("file", "Open file", "A track, car, bot, replay or backup", "open-file", actions.openFile),
  ];
  cards[0].autofocus = true;
  return {
    name: "workshop",
    element: dialog("workshop", "Workshop", actions.close, el("div", { class: "body" }, ...cards)),
  };
}
