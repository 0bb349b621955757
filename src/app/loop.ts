import type { Messages } from "./messages.ts";
import type { LiveSession } from "./session/live-session.ts";
import type { Spectator } from "./session/spectator.ts";

interface LoopParts {
  session: LiveSession;
  spectator: Spectator;
  messages: Messages;
  raceIsShown(): boolean;
}

/** Draws on every display frame, but for those on which a tool covers the race or the graphics are lost. */
export function startLoop(canvas: HTMLCanvasElement, { session, spectator, messages, raceIsShown }: LoopParts): void {
  let last: number | undefined;
  let lost = false;

  function onFrame(now: number): void {
    requestAnimationFrame(onFrame);
    const seconds = (now - (last ?? now)) / 1000;
    last = now;
    if (lost || !raceIsShown()) return;
    try {
      session.animate(seconds);
    } catch (error) {
      session.paused = true;
      messages.showError(error);
      throw error;
    }
  }

  document.addEventListener("visibilitychange", () => {
    last = undefined;
  });
  canvas.addEventListener("webglcontextlost", () => {
    lost = true;
    if (spectator.driving) session.paused = true;
    messages.showError(
      "The browser has taken the graphics away. The race waits until they are back; if they stay away, reload.",
    );
  });
  canvas.addEventListener("webglcontextrestored", () => {
    lost = false;
    messages.clearError();
  });
  requestAnimationFrame(onFrame);
}
