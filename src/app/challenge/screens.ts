import { messageOf } from "../../math/errors.ts";
import { otherRules } from "../../race/rules.ts";
import { carLabel } from "../cars/car-words.ts";
import { nameInput } from "../cast/player-screen.ts";
import { download, el, field } from "../dom.ts";
import { lapTime } from "../format.ts";
import { copyWhenReady } from "../link/clipboard.ts";
import { SAFE_LENGTH, showCopyDialog } from "../link/link.ts";
import { menuButton } from "../screens/menu-button.ts";
import { dialog, type Screen } from "../screens/screens.ts";
import type { Settings } from "../storage/settings.ts";
import { trackMap } from "../tracks/track-map.ts";
import { type Challenge, writeChallengeFile, writeChallengeLink } from "./format.ts";
import { CHALLENGE_EXTENSION } from "./signature.ts";
import "./challenge.css";

function lapCard({ track, car, conditions, time, lap }: Challenge): HTMLElement {
  const start = lap === 1 ? "standing start" : "flying lap";
  const details = [track.name, carLabel(car), ...Object.values(conditions), start];
  return el(
    "div",
    { class: "lap-card" },
    trackMap(track).element,
    el("b", { "data-testid": "challenge-time" }, lapTime(time)),
    el("p", { class: "muted" }, details.join(" · ")),
  );
}

function screen(title: string, onClose: () => void, body: HTMLElement[], buttons: HTMLElement[]): Screen {
  const parts = [el("div", { class: "body stack" }, ...body), el("footer", { class: "row" }, ...buttons)];
  return { name: "challenge", element: dialog("challenge", title, onClose, ...parts) };
}

/** What a friend sees of a challenge that has been verified, or that can't be. The time trial waits under it. */
export function invitationScreen(challenge: Challenge, onClose: () => void): Screen {
  const other = otherRules(challenge.rules);
  const words = other
    ? `Not checked. It was driven under ${other}, so this page can't run it again, and your car may differ.`
    : "✓ Checked. This page drove the lap again from its controls, and got the same time.";
  const check = el("p", { class: other ? "bad" : "good", "data-testid": "challenge-check" }, words);
  const race = menuButton("flag", "Race the ghost", "accept-challenge", onClose, { class: "primary", autofocus: true });
  return screen(`${challenge.from || "A friend"} challenges you`, onClose, [lapCard(challenge), check], [race]);
}

export function sendingScreen(challenge: Challenge, settings: Settings, onClose: () => void): Screen {
  const name = nameInput(settings);
  const about = "Your friend races its ghost, on this track in this car. Nothing goes to a server.";
  const outcome = el("p", { role: "status", "data-testid": "challenge-outcome" }, about);
  const signed = (): Challenge => ({ ...challenge, from: settings.values.name.trim() });

  async function copy(): Promise<void> {
    const link = writeChallengeLink(signed()).then((hash) => {
      if (hash === null) throw new Error("This run is too long for a link. Save it as a file.");
      return new URL(location.pathname + hash, location.href).href;
    });
    const copying = copyWhenReady(link);
    try {
      const address = await link;
      const note = address.length > SAFE_LENGTH ? "It is long: if a chat program cuts it, send the file." : "";
      if (await copying) outcome.textContent = `Link copied. ${note}`;
      else showCopyDialog(address, note);
    } catch (error) {
      outcome.textContent = messageOf(error);
    }
  }

  function save(): void {
    const title = `${challenge.track.name} ${lapTime(challenge.time)}`;
    download(title + CHALLENGE_EXTENSION, writeChallengeFile(signed()));
    outcome.textContent = "Saved. Your friend drops the file on the page.";
  }

  return screen(
    "Challenge a friend",
    onClose,
    [lapCard(challenge), field("Your name", name), outcome],
    [
      menuButton("link", "Copy link", "copy-challenge", copy, { class: "primary", autofocus: true }),
      menuButton("save", "Save file", "save-challenge", save),
    ],
  );
}
