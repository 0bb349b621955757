import type { Track, TrackFile } from "../../track/types.ts";
import { readAddress, type ToolName } from "../address.ts";
import type { Library } from "../documents/library.ts";
import { el } from "../dom.ts";
import { iconButton } from "../icons.ts";
import type { Messages } from "../messages.ts";

/** What any tool is offered. Each declares the part that it uses. */
interface ToolOptions {
  /** The editor says which track it had open. */
  onClose(trackId?: string): void;
  onTest(track: Track): void;
}
type Opener = (root: HTMLElement, options: ToolOptions) => { dispose(): void };

const LOADERS: Record<ToolName, (library: Library, track?: string | TrackFile) => Promise<Opener>> = {
  editor: async (library, track) => (await import("../editor/editor.ts")).prepareEditor(library, track),
  followers: async () => (await import("../lab/lab.ts")).openFollowerLab,
};

/** The game, as a tool that takes its place sees it. */
interface Game {
  readonly element: HTMLElement;
  /** Where the way back to the editor goes during a test drive. */
  readonly foot: HTMLElement;
  suspend(): void;
  resume(): void;
  openMainMenu(trackId?: string): Promise<void>;
  /** Says whether the race started. */
  testDrive(track: Track): Promise<boolean>;
}

/** The screens that take the whole window: the track editor and the follower lab. Their code loads on demand. */
export class Tools {
  current: ToolName | undefined;
  private teardown: (() => void) | undefined;
  private readonly backToEditor = iconButton("pencil", "Back to the editor", () => void this.open("editor"), {
    "data-testid": "back-to-editor",
  });

  constructor(
    private readonly messages: Messages,
    private readonly library: Library,
    private readonly game: Game,
  ) {}

  /** Whether the race is a test of the editor's track. */
  get isTestDrive(): boolean {
    return this.backToEditor.parentElement !== null;
  }

  /** The editor opens on a document by its id, or begins on a file, or else goes on with what it had open. */
  async open(name: ToolName, track?: string | TrackFile): Promise<void> {
    const opened = await this.messages.attempt(async () => {
      this.mount(name, await LOADERS[name](this.library, track));
      return true;
    });
    if (!opened) this.unmount();
    this.pushAddress();
  }

  /** Opens or closes a tool to match the address, after the browser's Back or Forward. */
  async followAddress(): Promise<void> {
    const { tool } = readAddress(location.search, []);
    if (tool !== this.current) await (tool ? this.open(tool) : this.leave());
  }

  /** Takes away the way back to the editor. */
  endTestDrive(): void {
    this.backToEditor.remove();
  }

  private mount(name: ToolName, open: Opener): void {
    const { game } = this;
    this.unmount();
    this.messages.clearError();
    game.suspend();
    const element = el("div", { class: "tool" });
    game.element.replaceWith(element);
    this.current = name;
    let tool: { dispose(): void } | undefined;
    this.teardown = () => {
      tool?.dispose();
      element.replaceWith(game.element);
      game.resume();
    };
    tool = open(element, { onClose: (id) => void this.leave(id), onTest: (drawn) => void this.testDrive(drawn) });
  }

  private unmount(): void {
    this.teardown?.();
    this.teardown = undefined;
    this.current = undefined;
  }

  /** So that a reload comes back to the tool, and Back leaves the tool and not the game. */
  private pushAddress(): void {
    if (readAddress(location.search, []).tool === this.current) return;
    const address = new URL(location.href);
    address.hash = "";
    if (this.current) address.searchParams.set("mode", this.current);
    else address.searchParams.delete("mode");
    history.pushState(null, "", address);
  }

  private async leave(trackId?: string): Promise<void> {
    this.messages.clearError();
    this.unmount();
    this.pushAddress();
    await this.game.openMainMenu(trackId);
  }

  private async testDrive(track: Track): Promise<void> {
    if (!(await this.game.testDrive(track))) return;
    this.unmount();
    this.pushAddress();
    this.game.foot.prepend(this.backToEditor);
  }
}
