import type { Track } from "../../track/types.ts";
import { readAddress, type ToolName } from "../address.ts";
import { el } from "../dom.ts";
import { iconButton } from "../icons.ts";
import type { Messages } from "../messages.ts";

/** What any tool is offered. Each declares the part that it uses. */
interface ToolOptions {
  track?: Track;
  onClose(): void;
  onTest(track: Track): void;
}
type Opener = (root: HTMLElement, options: ToolOptions) => { dispose(): void };

const LOADERS: Record<ToolName, () => Promise<Opener>> = {
  editor: async () => (await import("../editor/editor.ts")).openEditor,
  followers: async () => (await import("../lab/lab.ts")).openFollowerLab,
};

/** The game, as a tool that takes its place sees it. */
interface Game {
  readonly element: HTMLElement;
  /** Where the way back to the editor goes during a test drive. */
  readonly foot: HTMLElement;
  suspend(): void;
  resume(): void;
  openMainMenu(): Promise<void>;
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
    private readonly game: Game,
  ) {}

  /** The editor opens on `track`, or else on its draft. */
  async open(name: ToolName, track?: Track): Promise<void> {
    const opened = await this.messages.attempt(async () => {
      this.mount(name, await LOADERS[name](), track);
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

  private mount(name: ToolName, open: Opener, track: Track | undefined): void {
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
    tool = open(element, { track, onClose: () => void this.leave(), onTest: (drawn) => void this.testDrive(drawn) });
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

  private async leave(): Promise<void> {
    this.messages.clearError();
    this.unmount();
    this.pushAddress();
    await this.game.openMainMenu();
  }

  private async testDrive(track: Track): Promise<void> {
    if (!(await this.game.testDrive(track))) return;
    this.unmount();
    this.pushAddress();
    this.game.foot.prepend(this.backToEditor);
  }
}
