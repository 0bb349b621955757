import type { Frame } from "../../race/frame.ts";
import { createRaceView } from "../../view/race-view.ts";
import type { RaceView } from "../../view/types.ts";
import { el } from "../dom.ts";
import type { Hud } from "../hud/hud.ts";
import { iconButton } from "../icons.ts";
import { createHalf, type Half, type HalfParts } from "./half.ts";
import "./split-screen.css";

/** Seconds between updates of the instruments. */
const PERIOD = 0.05;

export interface SplitParts extends HalfParts {
  stage: HTMLElement;
  /** It leaves the page while the screen is split. */
  hud: Hud;
  /** The screen has been split or joined. */
  onChange(): void;
}

/**
 * Two pictures, each under its own instruments. The second is a view of its own, since two cameras in one view would
 * make it redraw its shadow map and list its scenery afresh for each of them on every frame.
 */
export class SplitScreen {
  readonly views: readonly [RaceView, RaceView];
  private readonly canvas = el("canvas", { class: "second", role: "img", "aria-label": "The second player's view" });
  private slots: readonly number[] = [];
  private halves: Half[] = [];
  private sinceUpdate = 0;

  constructor(private readonly parts: SplitParts) {
    const { view } = parts.session;
    // Kept for the life of the page: a browser that has been asked for many contexts takes away the oldest.
    this.views = [view, createRaceView(this.canvas, { quality: view.quality })];
    parts.session.on("change", () => this.arrange());
  }

  /** A replay has the whole screen. */
  get isShown(): boolean {
    return this.slots.length > 0 && !this.parts.session.source;
  }

  /** The place for passing notices, while it is shown. */
  get centre(): HTMLElement | undefined {
    return this.isShown ? this.halves[0].centre : undefined;
  }

  /** Follows the cars in two slots of the grid, or with none gives the screen back. */
  seat(slots: readonly number[]): void {
    for (const { element } of this.halves) element.remove();
    this.slots = slots;
    this.halves = slots.map((slot, player) => createHalf(player, slot, this.parts));
    const attributes = { "aria-label": "Menu", "data-testid": "menu-button" };
    const menu = iconButton("menu", null, () => this.parts.act("menu"), attributes);
    this.halves[1]?.top.append(el("nav", { class: "toolbar" }, menu));
  }

  /** The session draws the first picture. */
  draw(frame: Frame, seconds: number, blend: number): void {
    const [first, second] = this.views;
    const { camera, quality, rays, conditions, bodyColours } = first;
    first.followed = this.slots[0];
    Object.assign(second, { camera, quality, rays, conditions, bodyColours, followed: this.slots[1] });
    second.setTrack(this.parts.session.track);
    second.draw(frame, blend, seconds);
    this.sinceUpdate += seconds;
    if (this.sinceUpdate >= PERIOD) this.refresh();
  }

  refresh(): void {
    if (!this.isShown) return;
    const { frame } = this.parts.session;
    for (const [player, half] of this.halves.entries()) half.update(frame, frame.cars[this.slots[player]]);
    this.sinceUpdate = 0;
  }

  private arrange(): void {
    const { stage, hud, onChange } = this.parts;
    const split = [this.canvas, ...this.halves.map(({ element }) => element)];
    const [shown, hidden] = this.isShown ? [split, [hud.element]] : [[hud.element], split];
    this.refresh();
    if (shown.every(({ parentElement }) => parentElement === stage)) return;
    for (const element of hidden) element.remove();
    stage.append(...shown);
    stage.classList.toggle("split", this.isShown);
    onChange();
  }
}
