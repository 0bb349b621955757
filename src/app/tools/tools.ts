import type { Track, TrackFile } from "../../track/types.ts";
import { readAddress, type ToolName } from "../address.ts";
import type { Library } from "../documents/library.ts";
import { el } from "../dom.ts";
import { iconButton } from "../icons.ts";
import type { Messages } from "../messages.ts";
import type { RaceSetup } from "../session/types.ts";

/** What any tool is offered. Each declares the part that it uses. */
interface ToolOptions {
  messages: Messages;
  /** The editor and the garage say which document they had open. */
  onClose(id?: string): void;
  onTest(track: Track): void;
  onDrive(drive: Partial<RaceSetup>): void;
}
const WAYS_BACK = { editor: "Back to the editor", garage: "Back to the garage", train: "Back to training" } as const;
type TestingTool = keyof typeof WAYS_BACK;
type Opener = (root: HTMLElement, options: ToolOptions) => { dispose(): void };

const LOADERS: Record<ToolName, (library: Library, subject?: string | TrackFile) => Promise<Opener>> = {
  editor: async (library, track) => (await import("../editor/editor.ts")).prepareEditor(library, track),
  garage: async (library, car) =>
    (await import("../garage/garage.ts")).prepareGarage(library, car as string | undefined),
  followers: async () => (await import("../lab/lab.ts")).openFollowerLab,
  train: async (library) => (await import("../train/train.ts")).prepareTrainer(library),
};

/** The game, as a tool that takes its place sees it. */
interface Game {
  readonly element: HTMLElement;
  /** Where the way back to a tool goes during a test drive. */
  readonly foot: HTMLElement;
  suspend(): void;
  resume(): void;
  /** With this track or car chosen, if it is ready. */
  openMainMenu(id?: string): Promise<void>;
  /** Each says whether the race started. */
  testTrack(track: Track): Promise<boolean>;
  testCar(drive: Partial<RaceSetup>): Promise<boolean>;
}

/** The screens that take the whole window: the editor, the garage, the lab and training. Their code loads on demand. */
export class Tools {
  current: ToolName | undefined;
  private teardown: (() => void) | undefined;
  /** The tool whose track or car the race is a test of. */
  testing: TestingTool | undefined;
  private wayBack: HTMLElement | undefined;

  constructor(
    private readonly messages: Messages,
    private readonly library: Library,
    private readonly game: Game,
  ) {}

  /** A tool opens on a document by its id, or begins on a track or a preset, or goes on with what it had open. */
  async open(name: ToolName, subject?: string | TrackFile): Promise<void> {
    const opened = await this.messages.attempt(async () => {
      this.mount(name, await LOADERS[name](this.library, subject));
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

  /** Takes away the way back to the tool. */
  endTestDrive(): void {
    this.wayBack?.remove();
    this.testing = undefined;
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
    tool = open(element, {
      messages: this.messages,
      onClose: (id) => void this.leave(id),
      onTest: (track) => void this.testDrive("editor", game.testTrack(track)),
      onDrive: (drive) => void this.testDrive(name === "train" ? name : "garage", game.testCar(drive)),
    });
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

  private async leave(id?: string): Promise<void> {
    this.messages.clearError();
    this.unmount();
    this.pushAddress();
    await this.game.openMainMenu(id);
  }

  private async testDrive(name: TestingTool, starting: Promise<boolean>): Promise<void> {
    if (!(await starting)) return;
    this.unmount();
    this.pushAddress();
    this.endTestDrive();
    this.testing = name;
    this.wayBack = iconButton("pencil", WAYS_BACK[name], () => void this.open(name), {
      "data-testid": `back-to-${name}`,
    });
    this.game.foot.prepend(this.wayBack);
  }
}
