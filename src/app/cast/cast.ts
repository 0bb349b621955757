import { type Livery, liveryOf } from "../../view/livery.ts";
import { el } from "../dom.ts";
import { playerSlot } from "../session/grid.ts";
import type { Session } from "../session/types.ts";
import type { Settings } from "../storage/settings.ts";
import { versusSlots } from "../versus/players.ts";
import { aiName } from "./rivals.ts";

/** A car's race number on its paint. */
export function numberPlate(index: number, { body, ink }: Livery): HTMLElement {
  return el("span", { class: "plate", style: `background:${body};color:${ink}` }, index + 1);
}

/** Who is in each car of the race on screen, and in what colours: the player's own choice, and the named rivals. */
export class Cast {
  constructor(
    private readonly session: Session,
    private readonly settings: Settings,
  ) {
    const repaint = () => {
      const [slot, { colour }] = [this.ownSlot, settings.values];
      session.view.bodyColours = new Map(slot !== null && colour ? [[slot, colour]] : []);
    };
    session.on("change", repaint);
    settings.watch(repaint);
  }

  get playerName(): string {
    return this.settings.values.name.trim() || "You";
  }

  /** The player's paint, were they to start in this slot. */
  playerLivery(slot: number): Livery {
    return liveryOf(slot, this.settings.values.colour || undefined);
  }

  liveryOf(index: number): Livery {
    return index === this.ownSlot ? this.playerLivery(index) : liveryOf(index);
  }

  plate(index: number): HTMLElement {
    return numberPlate(index, this.liveryOf(index));
  }

  nameOf(index: number, car: { name: string; driver: string }, playersCar?: number | null): string {
    if (this.versusSlots.includes(index)) return this.versusNames[this.versusSlots.indexOf(index)];
    // A car that has been handed back keeps a name that the player has chosen, but is no longer "You".
    const own = playersCar ?? (this.settings.values.name.trim() ? this.ownSlot : null);
    return index === own || car.driver === "human" ? this.playerName : aiName(index, car);
  }

  /** The cars of two people at one screen; none in any other race. */
  get versusSlots(): readonly number[] {
    const { source, setup } = this.session;
    return source ? (source.versusSlots ?? []) : versusSlots(setup);
  }

  /** The first of the two is the player, with their name and colour. */
  get versusNames(): readonly [string, string] {
    return [this.settings.values.name.trim() || "Player 1", "Player 2"];
  }

  /** The car that was entered for the player. One that they take over keeps its colours. */
  private get ownSlot(): number | null {
    const { source, setup } = this.session;
    return this.versusSlots[0] ?? (source ? (source.playersCar ?? null) : playerSlot(setup));
  }
}
