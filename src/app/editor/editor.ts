import "./editor.css";
import { trackToJson } from "../../track/save.ts";
import type { Track, TrackFile } from "../../track/types.ts";
import { download, el } from "../dom.ts";
import { type IconName, iconButton } from "../icons.ts";
import { MapCamera } from "./camera.ts";
import { storedDraft } from "./draft.ts";
import { group, live, type PanelPart } from "./fields.ts";
import { type Commands, followKeyboard, SHORTCUTS } from "./keyboard.ts";
import { createMapView } from "./map-view.ts";
import { EditorModel } from "./model.ts";
import { createSelectionPanel } from "./selection-panel.ts";
import { createProblemList, createTrackPanel } from "./track-panel.ts";
import { createTrackSources, type TrackSources } from "./track-sources.ts";

interface EditorOptions {
  /** Opens on this instead of the draft, which Undo then brings back. */
  track?: Track;
  onTest(track: Track): void;
  onClose(): void;
}

/** Outlives the editor, so that a test race costs neither the undo history nor the view. */
let lastEdit: { model: EditorModel; camera: MapCamera } | undefined;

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
    action("save", "save", "Save", commands.save, () => model.file.points.length >= 3),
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

export function openEditor(root: HTMLElement, { track, onTest, onClose }: EditorOptions): { dispose(): void } {
  lastEdit ??= { model: new EditorModel(storedDraft()), camera: new MapCamera() };
  const { model, camera } = lastEdit;
  const map = createMapView(model, camera);
  const begin = (file: TrackFile): void => {
    model.replace(file);
    map.fit();
    map.focus();
  };
  const sources = createTrackSources(begin);
  const commands: Commands = {
    open: sources.pickFile,
    save() {
      model.endGesture();
      if (model.file.points.length < 3) return;
      download(`${model.file.name?.trim() || "track"}.json`, trackToJson(model.file), "application/json");
    },
    test() {
      model.endGesture();
      if (model.track) onTest(model.track);
    },
  };
  const panel = group("editor-panel", [
    createSelectionPanel(model),
    createTrackPanel(model),
    createProblemList(model, camera),
    sources.section,
    createShortcutList(),
  ]);
  const editor = group("editor", [createBar(model, sources, commands, onClose), map, panel]);
  map.element.append(sources.report);
  editor.element.addEventListener("dragover", (event) => event.preventDefault());
  editor.element.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    sources.openFile(file);
  });
  const listening = new AbortController();
  followKeyboard(model, map, commands, listening.signal);
  window.addEventListener("pagehide", () => model.endGesture(), { signal: listening.signal });

  let shownCount = model.file.points.length;
  model.onChange = () => {
    // Points come and go one at a time, so a jump is an undo that brought back another track, perhaps far away.
    const count = model.file.points.length;
    if (Math.abs(count - shownCount) > 1) map.fit();
    shownCount = count;
    editor.refresh();
  };
  root.append(editor.element);
  if (track && trackToJson(track.file) !== trackToJson(model.file)) begin(track.file);
  editor.refresh();
  map.focus();
  return {
    dispose() {
      model.onChange = () => {};
      model.endGesture();
      listening.abort();
      map.dispose();
      editor.element.remove();
    },
  };
}
