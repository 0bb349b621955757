import { drawCar } from "../cars/car-sketch.ts";
import { checkCar } from "../cars/check-car.ts";
import { kindOf } from "../documents/kinds.ts";
import type { Library } from "../documents/library.ts";
import { fileNameOf, LONGEST_NAME } from "../documents/naming.ts";
import type { Entry } from "../documents/types.ts";
import { button, download, el } from "../dom.ts";
import { dayOrTime, lapTime } from "../format.ts";
import { type IconName, icon, iconButton } from "../icons.ts";
import type { Messages } from "../messages.ts";
import { drawMap } from "../tracks/track-map.ts";

export interface CardActions {
  openThing(entry: Entry): Promise<void>;
  editOwnTrack(id: string): void;
  editCar(id: string): void;
  /** Seconds, in the chosen car. */
  bestLapOn(road: string): number | undefined;
}

interface CardParts {
  library: Library;
  messages: Messages;
  actions: CardActions;
  onDelete(): void;
}

function picture({ name, preview: { map, text, car } }: Entry): HTMLElement {
  const spec = car && checkCar(car).car?.spec;
  const drawn = (map && drawMap(map, name)) || (spec && drawCar(spec)) || (text ? el("pre", {}, text) : icon("file"));
  return el("span", { class: "thing-picture", "aria-hidden": true }, drawn);
}

function words(entry: Entry, best?: number): HTMLElement {
  const { name, preview, changed, secondVersion } = entry;
  return el(
    "span",
    { class: "thing-words" },
    el("b", { title: name, "data-testid": "thing-name" }, name),
    el("small", {}, preview.detail, best !== undefined && el("span", { class: "best" }, ` · Best ${lapTime(best)}`)),
    el("small", {}, dayOrTime(changed), secondVersion && el("span", { class: "second" }, " · Second version")),
  );
}

/** Swaps a card's buttons for a field, until Enter, Esc or a click elsewhere. */
function askName(buttons: HTMLElement, name: string, onName: (name: string) => void): void {
  const field = el("input", { value: name, maxlength: LONGEST_NAME, "aria-label": "Name", enterkeyhint: "done" });
  const opener = document.activeElement as HTMLElement | null;
  let isOver = false;
  function end(typed: string, takesFocusBack: boolean): void {
    if (isOver) return;
    isOver = true;
    field.replaceWith(buttons);
    if (takesFocusBack) opener?.focus();
    if (typed !== "" && typed !== name) onName(typed);
  }
  field.addEventListener("blur", () => end(field.value.trim(), false));
  field.addEventListener("keydown", (event) => {
    if ((event.key !== "Enter" && event.key !== "Escape") || event.isComposing) return;
    event.preventDefault();
    end(event.key === "Enter" ? field.value.trim() : name, true);
  });
  buttons.replaceWith(field);
  field.focus();
  field.select();
}

export function thingCard(entry: Entry, { library, messages, actions, onDelete }: CardParts): HTMLElement {
  const { id, name, preview } = entry;
  const kind = kindOf(entry.kind);
  const attempt = (task: () => unknown) => () => void messages.attempt(async () => task());
  const action = (picture: IconName, label: string, task: () => unknown, key = label) =>
    iconButton(picture, null, attempt(task), { title: label, "aria-label": `${label} ${name}`, "data-key": id + key });

  const rename = (typed: string) => kind && attempt(() => library.rename(kind, id, typed))();
  const save = async () => download(fileNameOf(name, kind), (await library.read(id)).bytes);
  function remove(): void {
    onDelete();
    library.delete(id);
  }
  const buttons: HTMLElement = el(
    "div",
    { class: "thing-buttons" },
    preview.road !== undefined && action("pencil", "Edit", () => actions.editOwnTrack(id)),
    preview.car && action("pencil", "Edit", () => actions.editCar(id)),
    entry.automatic && action("pin", "Keep", () => library.keep(id), "Rename"),
    kind && action("rename", "Rename", () => askName(buttons, name, rename)),
    kind && action("copy", "Copy", () => library.copy(kind, id)),
    action("save", "Download", save),
    action("bin", "Delete", remove),
  );
  const open = button(
    picture(entry),
    attempt(() => actions.openThing(entry)),
    { class: "thing-open", "aria-label": `Open ${name}`, disabled: !kind, "data-key": `${id}Open` },
  );
  open.append(words(entry, preview.road === undefined ? undefined : actions.bestLapOn(preview.road)));
  return el("li", { class: "thing", "data-testid": "thing" }, open, buttons);
}

export function deletedCard(entry: Entry, label: string, restore: () => void): HTMLElement {
  const attributes = { "aria-label": `${label} ${entry.name}`, "data-key": `${entry.id}Delete` };
  return el(
    "li",
    { class: "thing deleted", "data-testid": "deleted-thing" },
    el("div", { class: "thing-open" }, picture(entry), words(entry)),
    el(
      "div",
      { class: "thing-buttons" },
      el("span", { role: "status" }, "Deleted"),
      iconButton("restart", label, restore, attributes),
    ),
  );
}
