import { el, field } from "../dom.ts";
import { choiceGroup } from "../screens/choices.ts";
import { menuButton } from "../screens/menu-button.ts";
import { dialog, type Screen } from "../screens/screens.ts";
import { LONGEST_PLAYER_NAME, type Settings } from "../storage/settings.ts";
import "./player-screen.css";

/** None is a rival's. */
const COLOURS = {
  Black: "#1b1d24",
  Silver: "#aab2bd",
  Gold: "#c9982b",
  Wine: "#8c1638",
  Navy: "#1a2f7a",
  Mint: "#8ff5c4",
  Lilac: "#c9a8ff",
  Peach: "#ffb59a",
};

/** A field that keeps the player's name as it is typed. */
export function nameInput(settings: Settings): HTMLInputElement {
  const input: HTMLInputElement = el("input", {
    value: settings.values.name,
    maxlength: LONGEST_PLAYER_NAME,
    autocomplete: "nickname",
    "data-testid": "player-name",
    oninput: () => settings.change({ name: input.value }),
  });
  return input;
}

/** The player's name and colour. */
export function playerScreen(settings: Settings, onClose: () => void): Screen {
  const name = Object.assign(nameInput(settings), { placeholder: "You", autofocus: true });
  name.addEventListener("keydown", ({ key }) => key === "Enter" && setTimeout(onClose));
  const swatches = Object.entries(COLOURS).map(
    ([label, colour]) => [colour, el("i", { style: `background:${colour}` }), el("small", {}, label)] as const,
  );
  const byGrid = ["", el("i", { class: "any" }), el("small", {}, "Any")] as const;
  const body = el(
    "div",
    { class: "body stack" },
    field("Name", name),
    choiceGroup<string>("Colour", [...swatches, byGrid], settings.values.colour, (colour) =>
      settings.change({ colour }),
    ),
    menuButton("flag", "Done", "player-done", onClose, { class: "primary" }),
  );
  return { name: "player", element: dialog("player", "Your driver", onClose, body) };
}
