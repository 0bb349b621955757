import { javascript } from "@codemirror/lang-javascript";
import { oneDark } from "@codemirror/theme-one-dark";
import { basicSetup, EditorView } from "codemirror";

/** The text of a bot, in CodeMirror. */
export class CodeView {
  private readonly view: EditorView;

  constructor(parent: HTMLElement, source: string, onEdit: () => void) {
    this.view = new EditorView({
      parent,
      doc: source,
      extensions: [
        basicSetup,
        javascript(),
        oneDark,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "The bot's code", "data-testid": "bot-code" }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit()),
      ],
    });
  }

  get source(): string {
    return this.view.state.doc.toString();
  }

  set source(insert: string) {
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({ changes, selection: { anchor: 0 }, scrollIntoView: true });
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
