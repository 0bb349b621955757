import { indentWithTab } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { oneDark } from "@codemirror/theme-one-dark";
import { type EditorViewConfig, keymap } from "@codemirror/view";
import { basicSetup, EditorView } from "codemirror";

/** The text of a bot, in CodeMirror. */
export class CodeView {
  private view: EditorView;
  private readonly extensions: EditorViewConfig["extensions"];

  constructor(
    private readonly parent: HTMLElement,
    source: string,
    onEdit: () => void,
  ) {
    this.extensions = [
      basicSetup,
      // Esc and then Tab leaves the code.
      keymap.of([indentWithTab]),
      javascript(),
      oneDark,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The bot's code", "data-testid": "bot-code" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit()),
    ];
    this.view = new EditorView({ parent, doc: source, extensions: this.extensions });
  }

  get source(): string {
    return this.view.state.doc.toString();
  }

  /** Shows other code with a history of its own, so that Undo can't put one bot's code in another. */
  open(source: string, { keepPlace = false } = {}): void {
    const { hasFocus, state } = this.view;
    this.view.destroy();
    this.view = new EditorView({ parent: this.parent, doc: source, extensions: this.extensions });
    if (keepPlace) this.showLine(state.doc.lineAt(state.selection.main.head).number);
    if (hasFocus) this.focus();
  }

  /** Scrolls to a line and puts the cursor on it, which marks it. */
  showLine(number: number): void {
    const { doc } = this.view.state;
    const { from } = doc.line(Math.min(number, doc.lines));
    this.view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
  }

  focus(): void {
    this.view.focus();
  }

  dispose(): void {
    this.view.destroy();
  }
}
