import { type Bot, decodeText, requireBotSize } from "../../bots/bot.ts";
import { messageOf } from "../../math/errors.ts";
import { oldDraft } from "../documents/carry-over.ts";
import { Desk } from "../documents/desk.ts";
import type { Library } from "../documents/library.ts";
import { freeName } from "../documents/naming.ts";
import type { OpenDocument } from "../documents/open-document.ts";
import { button, download, el } from "../dom.ts";
import { dayOrTime } from "../format.ts";
import { driversOf, isLevel, LEVELS } from "../session/grid.ts";
import type { Session } from "../session/types.ts";
import { storedBotRivals } from "../storage/choices.ts";
import { botKind } from "./bot-kind.ts";
import "./bot-editor.css";
import { BotLog } from "./bot-log.ts";
import { CodeView } from "./code-view.ts";
import { EXAMPLES, STARTER } from "./examples.ts";
import { LogView } from "./log-view.ts";
import { botSetup } from "./remote-bot.ts";

const RIVALS = 5;
const WARNING = "A bot is code, and runs with your rights. Esc and then Tab leaves the code.";

const storedRivals = storedBotRivals();
let lastDesk: Desk<Bot> | undefined;
let botLog: BotLog | undefined;
let editorsOpen = 0;

function rivalsOf(level: string): string[] {
  const drivers = isLevel(level) ? driversOf(level) : [];
  return Array.from({ length: drivers.length && RIVALS }, (_, slot) => drivers[slot % drivers.length]);
}

class BotEditor {
  private readonly code: CodeView;
  private readonly name = el("span", { class: "bot-name", "data-testid": "bot-name" });
  private readonly picker = el("input", { type: "file", accept: ".js,.mjs", hidden: true, "data-testid": "bot-file" });
  private readonly opener = el("select", { "aria-label": "Open", "data-testid": "bot-open" });
  private readonly rivals = el(
    "select",
    { "aria-label": "Rivals", "data-testid": "bot-rivals" },
    el("option", { value: "none" }, "Alone"),
    ...Object.entries(LEVELS).map(([value, label]) => el("option", { value }, `vs ${label}`)),
  );
  private readonly element = el("div", { class: "bot-editor" });
  private readonly stops: (() => void)[];
  /** What the Open list was last filled from. */
  private listed = "";

  constructor(
    root: HTMLElement,
    private readonly session: Session,
    private readonly desk: Desk<Bot>,
    private document: OpenDocument<Bot>,
  ) {
    const { element, picker, opener, rivals } = this;
    const text = el("div", { class: "bot-code" });
    root.append(element);
    this.code = new CodeView(text, "", () => this.document.change({ ...this.bot, source: this.code.source }));
    const logView = new LogView(this.code);
    element.append(
      el(
        "div",
        { class: "row" },
        button("▶ Run", () => void this.run(), { class: "primary", title: "Ctrl+Enter", "data-testid": "bot-run" }),
        rivals,
        this.name,
        opener,
        button("Save", () => download(this.bot.fileName, this.bot.source, "text/javascript"), {
          "data-testid": "bot-save",
        }),
        picker,
      ),
      text,
      ...logView.elements,
      el("p", { class: "muted" }, WARNING),
    );
    const level = storedRivals.load() ?? oldDraft("bot-draft").rivals;
    rivals.value = level === "none" || isLevel(level) ? level : "classic";
    rivals.onchange = () => storedRivals.save(rivals.value);
    opener.onchange = () => void this.openChosen();
    picker.onchange = () => {
      if (picker.files?.[0]) void this.openFile(picker.files[0]);
      picker.value = "";
    };
    // Captured, since CodeMirror would take these keys for a blank line.
    element.addEventListener("keydown", (event) => this.runOnKeys(event), { capture: true });
    this.show(document);
    this.stops = [session.on("draw", () => logView.show(botLog)), desk.library.store.watch(() => this.showNames())];
    editorsOpen++;
  }

  /** Opens a file, and races it. */
  async openFile(file: File): Promise<void> {
    try {
      requireBotSize(file.size);
      const source = decodeText(new Uint8Array(await file.arrayBuffer()));
      this.show(this.desk.begin(botKind.fromFile(botKind.toFile({ fileName: file.name, source }))).keep());
      await this.run();
    } catch (error) {
      this.session.showError(`${file.name} could not be opened.\n${messageOf(error)}`);
    }
  }

  dispose(): void {
    editorsOpen--;
    for (const stop of this.stops) stop();
    this.document.onChangedElsewhere = () => {};
    this.code.dispose();
    this.element.remove();
  }

  private get bot(): Bot {
    return this.document.content;
  }

  private async run(): Promise<void> {
    const { session, bot } = this;
    const next = new BotLog(bot, (message) => editorsOpen === 0 && session.showError(message));
    if (await session.start(botSetup(bot, rivalsOf(this.rivals.value), next))) botLog = next;
  }

  private runOnKeys(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    void this.run();
  }

  private async openChosen(): Promise<void> {
    const { desk, opener } = this;
    const { value, dataset, text } = opener.selectedOptions[0];
    opener.selectedIndex = 0;
    const example = value === "new" ? STARTER : EXAMPLES.find(({ fileName }) => fileName === value);
    try {
      if (dataset.id) this.show(await desk.load(dataset.id));
      else if (example) this.show(desk.begin(underFreeName(example, desk.library)));
      else this.picker.click();
    } catch (error) {
      this.session.showError(`${text} could not be opened.\n${messageOf(error)}`);
    }
  }

  private show(document: OpenDocument<Bot>): void {
    this.document = document;
    this.code.open(this.bot.source);
    document.onChangedElsewhere = () => {
      if (this.bot.source !== this.code.source) this.code.open(this.bot.source, { keepPlace: true });
      this.showNames();
    };
    this.showNames();
    // The list would otherwise keep the focus, and pass what is typed next to the game.
    if (this.opener.matches(":focus")) this.code.focus();
  }

  private showNames(): void {
    this.name.textContent = this.name.title = this.bot.fileName;
    const own = this.desk.library.list(botKind).map(({ id, name, changed }, _, all) => {
      const isAmbiguous = all.some((other) => other.name === name && other.id !== id);
      return { id, name: isAmbiguous ? `${name} (${dayOrTime(changed)})` : name };
    });
    const listed = JSON.stringify(own);
    if (listed === this.listed) return;
    this.listed = listed;
    const options = own.map(({ id, name }) => el("option", { value: id, "data-id": id }, name));
    this.opener.replaceChildren(
      el("option", { hidden: true }, "Open"),
      el("option", { value: "new" }, "A new bot"),
      el("option", { value: "file" }, "A file…"),
      own.length > 0 ? el("optgroup", { label: "My bots" }, ...options) : "",
      el("optgroup", { label: "Examples" }, ...EXAMPLES.map(({ fileName }) => el("option", {}, fileName))),
    );
  }
}

function underFreeName(bot: Bot, library: Library): Bot {
  return { ...bot, fileName: freeName(bot.fileName, library.list(botKind)) };
}

/**
 * Reads the bot for the panel in which one is written and run: a document by its id, or else what was last open.
 * Given a file, the panel races that at once. A race goes on after the panel is closed.
 */
export async function prepareBotEditor(library: Library, bot?: string | File) {
  lastDesk ??= new Desk(library, botKind);
  const desk = lastDesk;
  const document = await (typeof bot === "string" ? desk.load(bot) : desk.resume(STARTER));
  return (root: HTMLElement, session: Session): { dispose(): void } => {
    const editor = new BotEditor(root, session, desk, document);
    if (bot instanceof File) void editor.openFile(bot);
    return editor;
  };
}
