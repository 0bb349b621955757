import { downloadEverything } from "../documents/backup-files.ts";
import { KINDS, kindOf } from "../documents/kinds.ts";
import { DAYS_DELETED, type Library, MOST_AUTOMATIC } from "../documents/library.ts";
import type { Entry } from "../documents/types.ts";
import { button, el, redraw, setText } from "../dom.ts";
import type { Messages } from "../messages.ts";
import { choiceTile } from "./choices.ts";
import { menuButton } from "./menu-button.ts";
import { dialog, type Screen } from "./screens.ts";
import { type CardActions, deletedCard, thingCard } from "./thing-card.ts";
import "./things.css";

const DELETED = "deleted";
/** Where documents of a kind that only a newer Whisker knows are listed. */
const OTHER = "other";
const WHEN_EMPTY: Record<string, string> = {
  track: "Tracks that you draw, open or generate are kept here.",
  car: "Cars that you build in the garage or open are kept here.",
  bot: "Bots that you write or open are kept here.",
  replay: `Your last ${MOST_AUTOMATIC} races are kept here, with the replays that you open.`,
  [DELETED]: `What you delete waits here for ${DAYS_DELETED} days.`,
};

export interface ThingsActions extends CardActions {
  close(): void;
  openFile(): void;
}

/** It outlasts the screen, so that the way back from a replay is short. */
let lastSection = KINDS[0].id;

function sectionOf({ kind, deleted }: Entry): string {
  return deleted ? DELETED : (kindOf(kind)?.id ?? OTHER);
}

async function storageNote(): Promise<string> {
  const isSafe = await navigator.storage?.persisted?.().catch(() => false);
  return isSafe
    ? "Kept in this browser only."
    : "Kept in this browser only, which may clear them if it is short of room.";
}

/** The list of the user's tracks, cars, bots and replays. */
export function thingsScreen(library: Library, messages: Messages, actions: ThingsActions): Screen {
  const tabs = el("div", { class: "choices", role: "radiogroup", "aria-label": "Kind" });
  const list = el("ul", { class: "thing-list", "data-testid": "thing-list" });
  const note = el("p", { class: "muted thing-note" });
  const body = el("div", { class: "body stack" }, list, note);
  /** Deleted since this section was opened. Each keeps its place, with Undo. */
  const justDeleted = new Set<string>();
  /** A card that is being renamed is left as it is. */
  let cards = new Map<string, { look: string; card: HTMLElement }>();
  let about = "";

  function cardOf(entry: Entry): HTMLElement {
    const restore = () => library.restore(entry.id);
    if (entry.deleted) return deletedCard(entry, lastSection === DELETED ? "Restore" : "Undo", restore);
    return thingCard(entry, { library, messages, actions, onDelete: () => justDeleted.add(entry.id) });
  }

  function choose(section: string): void {
    lastSection = section;
    justDeleted.clear();
    cards.clear();
    body.scrollTop = 0;
    show();
  }

  function showTabs(all: Entry[]): void {
    const count = (section: string): number => all.filter((entry) => sectionOf(entry) === section).length;
    const sections = KINDS.map(({ id, plural }) => [id, plural]);
    if (count(OTHER) > 0) sections.push([OTHER, "Other"]);
    sections.push([DELETED, "Deleted"]);
    const tab = ([id, label]: string[]) =>
      choiceTile("things", [id, label, el("small", {}, count(id))], id === lastSection, choose);
    redraw(tabs, sections.map(tab));
  }

  function show(): void {
    const all = library.store.entries;
    showTabs(all);
    const shown = all.filter((entry) => sectionOf(entry) === lastSection || justDeleted.has(entry.id));
    cards = new Map(
      shown.map((entry) => {
        const [look, old] = [`${entry.digest} ${entry.deleted} ${entry.automatic}`, cards.get(entry.id)];
        return [entry.id, old?.look === look ? old : { look, card: cardOf(entry) }];
      }),
    );
    redraw(
      list,
      Array.from(cards.values(), ({ card }) => card),
    );
    const hint = shown.length === 0 || lastSection === DELETED ? WHEN_EMPTY[lastSection] : about;
    setText(note, hint ?? "");
    erase.hidden = lastSection !== DELETED || shown.length === 0;
    setText(erase, "Erase these for good");
  }

  const erase = button("", eraseOnSecondPress, { class: "thing-erase", "data-testid": "erase-deleted" });
  function eraseOnSecondPress(): void {
    const question = "This can't be undone. Erase them?";
    if (erase.textContent === question) void library.eraseDeleted(0);
    else setText(erase, question);
  }
  body.append(erase);

  const saveAll = () => void messages.attempt(() => downloadEverything(library));
  const footer = el(
    "footer",
    { class: "row" },
    menuButton("save", "Download everything", "save-backup", saveAll),
    menuButton("file", "Load a backup", "load-backup", actions.openFile),
  );
  const element = dialog("things", "My things", actions.close, tabs, body, footer);
  show();
  tabs.querySelector(":checked")?.toggleAttribute("autofocus", true);
  void storageNote().then((text) => {
    about = text;
    show();
  });
  return { name: "things", element, dispose: library.store.watch(show) };
}
