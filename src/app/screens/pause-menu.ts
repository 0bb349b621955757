import { el } from "../dom.ts";
import { type IconName, iconButton } from "../icons.ts";
import type { Page } from "../page.ts";
import { helpScreen } from "./help.ts";
import { resultsScreen } from "./results.ts";
import { dialog, type Screen } from "./screens.ts";
import { settingsScreen } from "./settings.ts";

export function pauseMenu(page: Page): Screen {
  const { session, screens, spectator, flow, act } = page;
  const stays = (name: IconName, label: string, testId: string, onclick: () => void) =>
    iconButton(name, label, onclick, { "data-testid": testId });
  const leaves = (name: IconName, label: string, testId: string, onclick: () => void) =>
    stays(name, label, testId, () => {
      screens.closeAll();
      onclick();
    });

  const resume = leaves("play", "Resume", "resume", () => {
    session.paused = false;
  });
  resume.className = "primary wide";
  resume.toggleAttribute("autofocus", true);
  const mainMenu = stays("home", "Main menu", "main-menu", () => void flow.openMenu());
  mainMenu.className = "wide";
  const { driving } = spectator;
  const body = el(
    "div",
    { class: "body" },
    resume,
    stays("restart", "Restart", "restart", () => void flow.restart()),
    driving && leaves("wheel", "Hand back", "hand-back", () => act("takeOver")),
    !driving && spectator.canTakeOver && leaves("wheel", "Take over", "menu-take-over", () => act("takeOver")),
    stays("flag", "Results", "show-results", () => screens.open(resultsScreen(page))),
    stays("link", "Copy link", "menu-copy-link", () => void flow.copyLink()),
    stays("film", "Watch replay", "watch-replay", () => flow.watchReplay()),
    stays("save", "Save replay", "save-replay", () => page.replays.save()),
    stays("file", "Open file", "open-file", page.pickFile),
    stays("pencil", "Edit track", "edit-track", () => void page.tools.open("editor", session.track)),
    leaves("inspect", "Inspector", "open-inspector", () => void page.dock.open("inspector")),
    leaves("code", "Write a bot", "open-bot-editor", () => void page.dock.open("bots")),
    stays("sliders", "Settings", "open-settings", () => screens.open(settingsScreen(page))),
    stays("help", "Help", "open-help", () => screens.open(helpScreen(page))),
    mainMenu,
  );
  return { name: "pause", element: dialog("pause", "Paused", () => screens.close(), body) };
}
