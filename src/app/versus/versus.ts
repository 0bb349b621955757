import type { DriverControls } from "../../drivers/driver.ts";
import { DriverAids } from "../guide/driver-aids.ts";
import { PlayerDevices } from "./player-devices.ts";
import { versusSlots } from "./players.ts";
import { type SplitParts, SplitScreen } from "./split-screen.ts";

export interface VersusParts extends SplitParts {
  /** False while a tool covers the race. */
  raceIsShown(): boolean;
}

interface Player {
  readonly car: number;
  readonly devices: PlayerDevices;
  readonly aids: DriverAids;
  isRacing: boolean;
}

/** Two people at one screen, in every race of the mode `versus`. Neither is the session's player, so no record is set. */
export class Versus {
  readonly screen: SplitScreen;
  private players: Player[] = [];
  private life = new AbortController();

  constructor(private readonly parts: VersusParts) {
    const { session } = parts;
    this.screen = new SplitScreen(parts);
    session.on("race", () => this.seatPlayers());
    session.on("controls", (controls) => this.drive(controls));
    session.on("tick", () => this.watchFinishes());
    session.on("draw", (frame, seconds, blend) => {
      if (!this.screen.isShown) return;
      for (const [index, { car, devices, aids, isRacing }] of this.players.entries()) {
        devices.poll();
        aids.apply(this.screen.views[index], isRacing ? car : null, devices.driver.looksBehind);
      }
      this.screen.draw(frame, seconds, blend);
    });
  }

  private get isDriving(): boolean {
    const { screens, raceIsShown } = this.parts;
    return this.screen.isShown && screens.current === undefined && raceIsShown();
  }

  private seatPlayers(): void {
    const { session, settings, input } = this.parts;
    const slots = versusSlots(session.setup);
    this.life.abort();
    this.life = new AbortController();
    const { signal } = this.life;
    this.players = slots.map((car, index) => {
      const host = {
        preferences: () => input.preferences,
        isDriving: () => this.isDriving,
        reset: () => this.players[index].isRacing && session.command({ type: "reset", car }),
      };
      session.race.command({ type: "takeOver", car });
      return {
        car,
        devices: new PlayerDevices(index, host, signal),
        aids: new DriverAids(session, settings),
        isRacing: true,
      };
    });
    this.screen.seat(slots);
    const pause = (): void => {
      if (this.isDriving) session.paused = true;
    };
    window.addEventListener("gamepaddisconnected", pause, { signal });
    document.addEventListener("visibilitychange", () => document.hidden && pause(), { signal });
  }

  private drive(controls: (DriverControls | undefined)[]): void {
    const { race } = this.parts.session;
    for (const { car, devices, isRacing } of this.players) {
      if (isRacing) controls[car] = devices.driver.drive(race.senses(car));
    }
  }

  /** Each car is handed back at its flag. */
  private watchFinishes(): void {
    const { session } = this.parts;
    for (const player of this.players) {
      if (!player.isRacing || session.race.frame.cars[player.car].standing.status === "racing") continue;
      player.isRacing = false;
      session.race.command({ type: "handBack", car: player.car });
    }
  }
}
