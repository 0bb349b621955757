import { type Bot, decodeText, requireBotSize } from "../../bots/bot.ts";
import { messageOf } from "../../math/errors.ts";
import { button, download, el } from "../dom.ts";
import { driversOf, isLevel, LEVELS } from "../session/grid.ts";
import type { Session } from "../session/types.ts";
import "./bot-editor.css";
import { BotLog } from "./bot-log.ts";
import { CodeView } from "./code-view.ts";
import { type BotDraft, storedBotDraft } from "./draft.ts";
import { EXAMPLES, STARTER } from "./examples.ts";
import { LogView } from "./log-view.ts";
import { botSetup } from "./remote-bot.ts";

const RIVALS = 5;
const WARNING = "A bot is code, and runs with your rights.";
const NOT_KEPT = "This browser can't keep your draft. Save it to a file.";

const stored = storedBotDraft();
let botLog: BotLog | undefined;
let editorsOpen = 0;

function rivalsOf(level: string): string[] {
  const drivers = isLevel(level) ? driversOf(level) : [];
  return Array.from({ length: drivers.length && RIVALS }, (_, slot) => drivers[slot % drivers.length]);
}

class BotEditor {
  private draft: BotDraft = stored.load() ?? { bot: STARTER };
  private readonly code: CodeView;
  private readonly name = el("span", { class: "bot-name", "data-testid": "bot-name" });
  private readonly notKept = el("p", { class: "bad", hidden: true }, NOT_KEPT);
  private readonly picker = el("input", { type: "file", accept: ".js,.mjs", hidden: true, "data-testid": "bot-file" });
  private readonly opener = el("select", { "aria-label": "Open", "data-testid": "bot-open" });
  private readonly rivals = el(
    "select",
    { "aria-label": "Rivals", "data-testid": "bot-rivals" },
    el("option", { value: "none" }, "Alone"),
    ...Object.entries(LEVELS).map(([value, label]) => el("option", { value }, `vs ${label}`)),
  );
  private readonly element = el("div", { class: "bot-editor" });
  private readonly stopDrawing: () => void;

  constructor(
    root: HTMLElement,
    private readonly session: Session,
  ) {
    const { element, picker, opener, rivals } = this;
    const text = el("div", { class: "bot-code" });
    root.append(element);
    this.code = new CodeView(text, this.draft.bot.source, () => this.keep({ bot: this.bot }));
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
      this.notKept,
      el("p", { class: "muted" }, WARNING),
    );
    const level = this.draft.rivals;
    rivals.value = level === "none" || isLevel(level) ? level : "classic";
    rivals.onchange = () => this.keep({ rivals: rivals.value });
    opener.onchange = () => this.openChosen();
    picker.onchange = () => {
      if (picker.files?.[0]) void this.openFile(picker.files[0]);
      picker.value = "";
    };
    // Captured, since CodeMirror would take these keys for a blank line.
    element.addEventListener("keydown", (event) => this.runOnKeys(event), { capture: true });
    this.showNames();
    this.stopDrawing = session.on("draw", () => logView.show(botLog));
    editorsOpen++;
  }

  /** Opens a file, and races it. */
  async openFile(file: File): Promise<void> {
    try {
      requireBotSize(file.size);
      this.replace({ fileName: file.name, source: decodeText(new Uint8Array(await file.arrayBuffer())) });
      await this.run();
    } catch (error) {
      this.session.showError(`${file.name} could not be opened.\n${messageOf(error)}`);
    }
  }

  dispose(): void {
    editorsOpen--;
    this.stopDrawing();
    this.code.dispose();
    this.element.remove();
  }

  private get bot(): Bot {
    return { fileName: this.draft.bot.fileName, source: this.code.source };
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

  private openChosen(): void {
    const { value } = this.opener;
    const bot = value === "replaced" ? this.draft.replaced : EXAMPLES.find(({ fileName }) => fileName === value);
    this.opener.selectedIndex = 0;
    if (bot) this.replace(bot);
    else this.picker.click();
  }

  private replace(bot: Bot): void {
    const old = this.bot;
    const isOwnWork = ![bot, ...EXAMPLES].some(({ source }) => source === old.source);
    this.draft = { ...this.draft, bot, ...(isOwnWork && { replaced: old }) };
    this.code.source = bot.source;
    this.keep({ bot: this.bot });
    this.showNames();
  }

  private keep(changes: Partial<BotDraft>): void {
    this.draft = { ...this.draft, ...changes };
    this.notKept.hidden = stored.save(this.draft);
  }

  private showNames(): void {
    const { bot, replaced } = this.draft;
    this.name.textContent = this.name.title = bot.fileName;
    this.opener.replaceChildren(
      el("option", { hidden: true }, "Open"),
      el("option", { value: "file" }, "A file…"),
      replaced ? el("option", { value: "replaced" }, `Your earlier ${replaced.fileName}`) : "",
      el("optgroup", { label: "Examples" }, ...EXAMPLES.map(({ fileName }) => el("option", {}, fileName))),
    );
  }
}

/** The panel in which a bot is written and run. Its race goes on after it is closed. Given a file, it races that at once. */
export function openBotEditor(root: HTMLElement, session: Session, file?: File): { dispose(): void } {
  const editor = new BotEditor(root, session);
  if (file) void editor.openFile(file);
  return editor;
}
