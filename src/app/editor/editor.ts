import "./editor.css";
import { trackToJson } from "../../track/save.ts";
import type { Track, TrackFile } from "../../track/types.ts";
import type { Library } from "../documents/library.ts";
import { download, el } from "../dom.ts";
import { takeDrops } from "../files/drop.ts";
import { type IconName, iconButton } from "../icons.ts";
import type { Messages } from "../messages.ts";
import { group, live, type PanelPart } from "./fields.ts";
import { type Commands, followKeyboard, SHORTCUTS } from "./keyboard.ts";
import { createMapView } from "./map-view.ts";
import type { EditorModel } from "./model.ts";
import { createOwnTracks } from "./own-tracks.ts";
import { createSelectionPanel } from "./selection-panel.ts";
import { createProblemList, createTrackPanel } from "./track-panel.ts";
import { createTrackSources, type TrackSources } from "./track-sources.ts";
import { Workbench } from "./workbench.ts";

interface EditorOptions {
  messages: Messages;
  onTest(track: Track): void;
  /** Told the id of the document that was open. */
  onClose(trackId: string): void;
}

/** Outlives the editor, so that a test race costs neither the undo history nor the view. */
let lastBench: Workbench | undefined;

function createBar(model: EditorModel, sources: TrackSources, commands: Commands, onClose: () => void): PanelPart {
  const action = (id: string, name: IconName, label: string, act: () => void, isEnabled = () => true): PanelPart => {
    const attributes = { class: `editor-${id}`, title: label, "aria-label": label, "data-testid": `editor-${id}` };
    const element = iconButton(name, el("span", {}, label), act, attributes);
    element.classList.toggle("primary", id === "test");
    return live(element, () => element.toggleAttribute("disabled", !isEnabled()));
  };
  return group("editor-bar", [
    action("close", "left", "Menu", onClose),
    el("h1", {}, "Track editor"),
    action("new", "pencil", "New", sources.blank),
    action("random", "dice", "New random track", sources.random),
    action("open", "file", "Open", commands.open),
    action("save", "save", "Save", commands.save),
    action(
      "undo",
      "restart",
      "Undo",
      () => model.undo(),
      () => model.canUndo,
    ),
    action(
      "redo",
      "restart",
      "Redo",
      () => model.redo(),
      () => model.canRedo,
    ),
    action("test", "flag", "Test in a race", commands.test, () => model.track !== undefined),
  ]);
}

function createShortcutList(): HTMLElement {
  const rows = SHORTCUTS.map(([keys, does]) => el("tr", {}, el("td", {}, el("kbd", {}, keys)), el("td", {}, does)));
  return el(
    "details",
    { class: "editor-keys" },
    el("summary", {}, "Keys and mouse"),
    el("p", { class: "muted" }, "Double-click adds a point, and a right click removes one. Scroll or pinch to zoom."),
    el("table", {}, ...rows),
  );
}

/** Reads the track to edit: a document by its id, a file to begin on, or else what was last open. */
export async function prepareEditor(library: Library, track?: string | TrackFile) {
  lastBench ??= new Workbench(library);
  const bench = lastBench;
  await bench.open(track);
  return (root: HTMLElement, options: EditorOptions) => openEditor(root, bench, options);
}

function openEditor(
  root: HTMLElement,
  bench: Workbench,
  { messages, onTest, onClose }: EditorOptions,
): { dispose(): void } {
  const { model, camera } = bench;
  const map = createMapView(model, camera);
  const sources = createTrackSources(bench);
  const ownTracks = createOwnTracks(bench, sources.showFailure);
  const commands: Commands = {
    open: sources.pickFile,
    save() {
      model.endGesture();
      download(`${model.file.name?.trim() || "track"}.json`, trackToJson(model.file), "application/json");
    },
    test() {
      model.endGesture();
      if (!model.track) return;
      model.document.keep();
      onTest(model.track);
    },
  };
  const panel = group("editor-panel", [
    createSelectionPanel(model),
    createTrackPanel(model),
    createProblemList(model, camera),
    ownTracks.element,
    sources.section,
    createShortcutList(),
  ]);
  const bar = createBar(model, sources, commands, () => onClose(model.document.id));
  const editor = group("editor", [bar, map, panel]);
  map.element.append(sources.report);
  const listening = new AbortController();
  takeDrops(sources.openFile, messages, listening.signal);
  followKeyboard(model, map, commands, listening.signal);

  let shown = model.document;
  model.onChange = () => {
    if (model.document !== shown) {
      shown = model.document;
      sources.dismiss();
      ownTracks.refresh();
      map.fit();
      map.focus();
    }
    bench.noteSketching();
    editor.refresh();
  };
  root.append(editor.element);
  editor.refresh();
  map.focus();
  return {
    dispose() {
      model.onChange = () => {};
      model.endGesture();
      listening.abort();
      map.dispose();
      ownTracks.dispose();
      editor.element.remove();
    },
  };
}
