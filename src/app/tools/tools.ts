import type { Track } from "../../track/types.ts";
import { readAddress, type ToolName } from "../address.ts";
import { el } from "../dom.ts";
import { iconButton } from "../icons.ts";
import type { Page } from "../page.ts";

/** The screens that take the whole window: the track editor and the follower lab. Their code loads on demand. */
export class Tools {
  current: ToolName | undefined;
  private shut: (() => void) | undefined;
  private readonly backToEditor = iconButton("pencil", "Back to the editor", () => void this.open("editor"), {
    "data-testid": "back-to-editor",
  });

  constructor(
    private readonly root: HTMLElement,
    private readonly page: Page,
  ) {}

  /** The editor opens on `track`, or else on its draft. */
  async open(name: ToolName, track?: Track): Promise<void> {
    const opened = await this.page.attempt(async () => {
      const onClose = () => void this.leave();
      if (name === "followers") {
        const { openFollowerLab } = await import("../lab/lab.ts");
        this.cover(name, (element) => openFollowerLab(element, { onClose }));
      } else {
        const { openEditor } = await import("../editor/editor.ts");
        this.cover(name, (element) =>
          openEditor(element, { track, onClose, onTest: (drawn) => void this.test(drawn) }),
        );
      }
      return true;
    });
    if (!opened) this.uncover();
    this.noteInAddress();
  }

  /** Opens or closes a tool to match the address, after the browser's Back or Forward. */
  async followAddress(): Promise<void> {
    const { tool } = readAddress(location.search, []);
    if (tool !== this.current) await (tool ? this.open(tool) : this.leave());
  }

  /** Takes away the way back to the editor. */
  forgetTest(): void {
    this.backToEditor.remove();
  }

  private cover(name: ToolName, open: (element: HTMLElement) => { dispose(): void }): void {
    const { session, input, dock, screens } = this.page;
    this.uncover();
    dock.close();
    screens.closeAll();
    // One last, paused frame lets the engines fall silent.
    session.paused = true;
    session.animate(0);
    input.setEnabled(false);
    const element = el("div", { class: "tool" });
    this.root.replaceWith(element);
    this.current = name;
    let tool: { dispose(): void } | undefined;
    this.shut = () => {
      tool?.dispose();
      element.replaceWith(this.root);
      input.setEnabled(true);
    };
    tool = open(element);
  }

  private uncover(): void {
    this.shut?.();
    this.shut = undefined;
    this.current = undefined;
  }

  /** So that a reload comes back to the tool, and Back leaves the tool and not the game. */
  private noteInAddress(): void {
    if (readAddress(location.search, []).tool === this.current) return;
    const address = new URL(location.href);
    address.hash = "";
    if (this.current) address.searchParams.set("mode", this.current);
    else address.searchParams.delete("mode");
    history.pushState(null, "", address);
  }

  private async leave(): Promise<void> {
    this.uncover();
    this.noteInAddress();
    await this.page.flow.openMenu();
  }

  private async test(track: Track): Promise<void> {
    const { flow, hud } = this.page;
    if (!(await flow.startChosenRace({ track }))) return;
    this.uncover();
    this.noteInAddress();
    hud.foot.prepend(this.backToEditor);
  }
}
