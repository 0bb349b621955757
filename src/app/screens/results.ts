import { carLabel } from "../cars/car-words.ts";
import { el, setText } from "../dom.ts";
import { bestWords, lapTime } from "../format.ts";
import { playersPart } from "../session/players-part.ts";
import type { Session } from "../session/types.ts";
import type { LapTimer } from "../timing/lap-timer.ts";
import { menuButton } from "./menu-button.ts";
import { describeRace, resultTables, verdict } from "./result-tables.ts";
import { dialog, type Screen } from "./screens.ts";

interface ResultsParts {
  session: Session;
  timer: LapTimer;
  /** Whether the race is a test of the editor's track. */
  isTestDrive: boolean;
}

export interface ResultsActions {
  close(): void;
  restart(): void;
  watchReplay(): void;
  saveReplay(): void;
  copyLink(): void;
  openMainMenu(): void;
  openTool(name: "editor"): void;
}

function recordText(record: number, ownLaps: number[]): string {
  const behind = Math.min(...ownLaps) - record;
  const gap = behind > 0 && behind < Infinity ? `, ${behind.toFixed(3)} s quicker than your best in this race` : "";
  return `Your record is ${lapTime(record)}${gap}.`;
}

/** The outcome, which fills in as the other cars finish. */
export function resultsScreen({ session, timer, isTestDrive }: ResultsParts, actions: ResultsActions): Screen {
  const { closed } = session.race.track;
  const body = el("div", { class: "body stack", tabindex: 0 });
  const record = el("p", { class: "new-record", "data-testid": "new-record", hidden: true });
  const oldRecord = el("p", { "data-testid": "old-record", hidden: true });
  const element = dialog(
    "results",
    "Results",
    actions.close,
    el("p", { class: "muted" }, describeRace(session.race.result(), carLabel(session.setup.car), closed)),
    record,
    oldRecord,
    body,
    el(
      "footer",
      { class: "row" },
      menuButton("restart", "Race again", "race-again", actions.restart, { class: "primary", autofocus: true }),
      isTestDrive && menuButton("pencil", "Back to the editor", "results-to-editor", () => actions.openTool("editor")),
      menuButton("film", "Watch replay", "watch-replay", actions.watchReplay),
      menuButton("save", "Save replay", "save-replay", actions.saveReplay),
      menuButton("link", "Copy link", "menu-copy-link", actions.copyLink),
      menuButton("home", "Main menu", "main-menu", actions.openMainMenu),
    ),
  );

  function fill(): void {
    const result = session.race.result();
    const player = playersPart(session.commands, result);
    setText(element.querySelector("h2") as Element, verdict(result, player));
    body.replaceChildren(...resultTables(result, player, closed));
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
  const dispose = session.on("tick", ({ events }) => {
    if (events.some(({ type }) => type === "lap" || type === "finish" || type === "retire")) fill();
  });
  return { name: "results", element, dispose };
}
