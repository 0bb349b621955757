import { el } from "../dom.ts";
import type { Spectator } from "../session/spectator.ts";
import { menuButton } from "./menu-button.ts";
import { dialog, type Screen } from "./screens.ts";

export interface PauseMenuActions {
  close(): void;
  resume(): void;
  restart(): void;
  /** Takes over the followed car, or hands the player's back. */
  takeOver(): void;
  copyLink(): void;
  sendChallenge(): void;
  watchReplay(): void;
  saveReplay(): void;
  openFile(): void;
  editTrack(): void;
  openPanel(name: "inspector" | "bots"): void;
  openScreen(name: "results" | "settings" | "help" | "things"): void;
  openMainMenu(): void;
}

export function pauseMenu({ driving, canTakeOver }: Spectator, isTrial: boolean, actions: PauseMenuActions): Screen {
  const closeThen = (action: () => void) => () => {
    actions.close();
    action();
  };
  const openPanel = (name: "inspector" | "bots") => closeThen(() => actions.openPanel(name));
  const body = el(
    "div",
    { class: "body" },
    menuButton("play", "Resume", "resume", closeThen(actions.resume), { class: "primary wide", autofocus: true }),
    menuButton("restart", "Restart", "restart", actions.restart),
    driving && menuButton("wheel", "Hand back", "hand-back", closeThen(actions.takeOver)),
    !driving && canTakeOver && menuButton("wheel", "Take over", "menu-take-over", closeThen(actions.takeOver)),
    menuButton("flag", "Results", "show-results", () => actions.openScreen("results")),
    isTrial && menuButton("ghost", "Challenge", "send-challenge", actions.sendChallenge),
    menuButton("link", "Copy link", "menu-copy-link", actions.copyLink),
    menuButton("film", "Watch replay", "watch-replay", actions.watchReplay),
    menuButton("save", "Save replay", "save-replay", actions.saveReplay),
    menuButton("file", "Open file", "open-file", actions.openFile),
    menuButton("box", "My things", "open-things", () => actions.openScreen("things")),
    menuButton("pencil", "Edit track", "edit-track", actions.editTrack),
    menuButton("inspect", "Inspector", "open-inspector", openPanel("inspector")),
    menuButton("code", "Write a bot", "open-bot-editor", openPanel("bots")),
    menuButton("sliders", "Settings", "open-settings", () => actions.openScreen("settings")),
    menuButton("help", "Help", "open-help", () => actions.openScreen("help")),
    menuButton("home", "Main menu", "main-menu", actions.openMainMenu),
  );
  return { name: "pause", element: dialog("pause", "Paused", actions.close, body) };
}
