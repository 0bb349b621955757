import type { Library } from "../documents/library.ts";
import { el } from "../dom.ts";
import { closeButton } from "../icons.ts";
import type { Messages } from "../messages.ts";
import type { Screens } from "../screens/screens.ts";
import type { Spectator } from "../session/spectator.ts";
import type { Session } from "../session/types.ts";

type Opener = (root: HTMLElement, session: Session) => { dispose(): void };

const PANELS = {
  inspector: {
    title: "Inspector",
    width: "24rem",
    load: async (): Promise<Opener> => (await import("../inspector/inspector.ts")).openInspector,
  },
  bots: {
    title: "Your bot",
    width: "36rem",
    load: async (library: Library, bot?: string | File): Promise<Opener> =>
      (await import("../bots/bot-editor.ts")).prepareBotEditor(library, bot),
  },
};
type PanelName = keyof typeof PANELS;

interface DockParts {
  session: Session;
  spectator: Spectator;
  screens: Screens;
  messages: Messages;
  library: Library;
}

/** The panel beside the race. Its code is downloaded the first time it is opened. */
export class Dock {
  current: PanelName | undefined;
  private teardown: (() => void) | undefined;

  constructor(
    private readonly root: HTMLElement,
    private readonly parts: DockParts,
  ) {
    parts.session.on("race", () => this.current && parts.spectator.direct(false));
  }

  /** `subject` is a document's id, or a file. */
  async open(name: PanelName, subject?: string | File): Promise<void> {
    const { session, screens, spectator, messages, library } = this.parts;
    const { title, width, load } = PANELS[name];
    await messages.attempt(async () => {
      const open = await load(library, subject);
      this.close();
      screens.closeAll();
      // Readings are no use if they keep cutting to another car.
      spectator.direct(false);
      const body = el("div", { class: "dock-body" });
      const header = el(
        "header",
        { class: "row" },
        el("h2", {}, title),
        closeButton(() => this.close()),
      );
      const element = el("aside", { class: "dock", style: `--width:${width}`, "aria-label": title }, header, body);
      this.root.append(element);
      this.current = name;
      let panel: { dispose(): void } | undefined;
      this.teardown = () => {
        panel?.dispose();
        element.remove();
      };
      panel = open(body, session);
    });
  }

  close(): void {
    this.teardown?.();
    this.teardown = undefined;
    this.current = undefined;
  }
}
