import { carLabel } from "../cars/car-words.ts";
import type { Cast } from "../cast/cast.ts";
import type { Challenges } from "../challenge/challenges.ts";
import { el, redraw, setText } from "../dom.ts";
import { HOW_TO_SLIDE } from "../drift/drift-hint.ts";
import { type DriftJudge, pointsText } from "../drift/drift-judge.ts";
import { bestWords, capitalised, lapTime } from "../format.ts";
import type { MedalHunt } from "../medals/medal-hunt.ts";
import { medalRow } from "../medals/medal-views.ts";
import { playersPart } from "../session/players-part.ts";
import type { Session } from "../session/types.ts";
import type { LapTimer } from "../timing/lap-timer.ts";
import { menuButton } from "./menu-button.ts";
import { describeRace, resultTables, verdict } from "./result-tables.ts";
import { dialog, type Screen } from "./screens.ts";

interface ResultsParts {
  session: Session;
  timer: LapTimer;
  cast: Cast;
  hunt: MedalHunt;
  drift: DriftJudge;
  /** The championship that the race counts for. */
  cup: string | undefined;
  /** Whether the race is a test of the editor's track. */
  isTestDrive: boolean;
  challenges: Pick<Challenges, "verdict">;
}

export interface ResultsActions {
  close(): void;
  restart(): void;
  watchReplay(): void;
  saveReplay(): void;
  copyLink(): void;
  showSeason(cup: string): void;
  sendChallenge(): void;
  openMainMenu(): void;
  openTool(name: "editor"): void;
}

function recordText(record: number, ownLaps: number[]): string {
  const behind = Math.min(...ownLaps) - record;
  const gap = behind > 0 && behind < Infinity ? `, ${behind.toFixed(3)} s quicker than your best in this race` : "";
  return `Your record is ${lapTime(record)}${gap}.`;
}

function driftText({ isNewRecord, toBeat }: DriftJudge, bestChain: number): string {
  const standing = isNewRecord ? "★ New best score. " : toBeat ? `Your record is ${pointsText(toBeat)}. ` : "";
  return standing + (bestChain > 0 ? `Best chain: ${pointsText(bestChain)}.` : `${HOW_TO_SLIDE}.`);
}

/** The outcome, which fills in as the other cars finish. */
export function resultsScreen(parts: ResultsParts, actions: ResultsActions): Screen {
  const { session, timer, cast, hunt, drift, cup, isTestDrive, challenges } = parts;
  const { closed } = session.race.track;
  const body = el("div", { class: "body stack", tabindex: 0 });
  const record = el("p", { class: "new-record", "data-testid": "new-record", hidden: true });
  const oldRecord = el("p", { "data-testid": "old-record", hidden: true });
  const medals = el("ul", { class: "medal-row" });
  const first = { class: "primary", autofocus: true };
  const isScored = cup !== undefined && session.race.frame.cars.at(-1)?.standing.status !== "racing";
  const element = dialog(
    "results",
    "Results",
    actions.close,
    el(
      "p",
      { class: "muted" },
      describeRace(session.race.result(), carLabel(session.setup.car), closed, session.setup),
    ),
    record,
    oldRecord,
    medals,
    el(
      "p",
      { class: "new-record", "data-testid": "challenge-verdict", hidden: !challenges.verdict },
      challenges.verdict,
    ),
    body,
    el(
      "footer",
      { class: "row" },
      isScored
        ? menuButton("cup", "Championship", "show-season", () => actions.showSeason(cup), first)
        : menuButton("restart", "Race again", "race-again", actions.restart, first),
      isTestDrive && menuButton("pencil", "Back to the editor", "results-to-editor", () => actions.openTool("editor")),
      session.setup.mode === "trial" &&
        menuButton("ghost", "Challenge a friend", "send-challenge", actions.sendChallenge),
      menuButton("film", "Watch replay", "watch-replay", actions.watchReplay),
      menuButton("save", "Save replay", "save-replay", actions.saveReplay),
      menuButton("link", "Copy link", "menu-copy-link", actions.copyLink),
      menuButton("home", "Main menu", "main-menu", actions.openMainMenu),
    ),
  );

  function fill(): void {
    const result = session.race.result();
    const player = playersPart(session.commands, result);
    const { times, newMedal } = hunt;
    const prize = drift.score
      ? `${pointsText(drift.score.banked)} points`
      : newMedal && `${capitalised(newMedal)} medal!`;
    setText(element.querySelector("h2") as Element, prize ?? verdict(result, player, cast));
    redraw(medals, times ? medalRow(times, timer.record?.time) : []);
    body.replaceChildren(...resultTables(result, player, closed, cast));
    if (drift.score) {
      record.hidden = false;
      setText(record, driftText(drift, drift.score.bestChain));
      return;
    }
    const own = result.cars.find(({ grid }) => grid - 1 === player?.car);
    const ownLaps = own?.laps.filter((_, lap) => player?.ownLaps[lap]) ?? [];
    oldRecord.hidden = !own || !timer.record || timer.newRecord !== undefined;
    if (timer.record) setText(oldRecord, recordText(timer.record.time, ownLaps));
    record.hidden = !timer.newRecord;
    if (!timer.newRecord) return;
    const caveat = timer.newRecord.stored ? "" : ". This browser is not storing it.";
    setText(record, `★ New ${bestWords(closed)}: ${lapTime(timer.newRecord.time)}${caveat}`);
  }
  fill();
  requestAnimationFrame(() => body.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" }));
  const stopTicks = session.on("tick", ({ events }) => {
    if (events.some(({ type }) => type === "lap" || type === "finish" || type === "retire")) fill();
  });
  const stopMedals = hunt.watch(fill);
  function dispose(): void {
    stopTicks();
    stopMedals();
  }
  return { name: "results", element, dispose };
}
