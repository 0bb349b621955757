import { el, setText } from "../dom.ts";
import { lapTime, PRESET_LABELS } from "../format.ts";
import { type IconName, iconButton } from "../icons.ts";
import type { Page } from "../page.ts";
import { describeRace, resultTables, verdict } from "./result-tables.ts";
import { dialog, type Screen } from "./screens.ts";

/** The outcome, which fills in as the other cars finish. */
export function resultsScreen({ session, screens, flow, timer, replays }: Page): Screen {
  const body = el("div", { class: "body stack", tabindex: 0 });
  const record = el("p", { class: "new-record", "data-testid": "new-record", hidden: true });
  const action = (name: IconName, label: string, testId: string, onclick: () => void) =>
    iconButton(name, label, onclick, { "data-testid": testId });
  const again = action("restart", "Race again", "race-again", () => void flow.restart());
  again.className = "primary";
  again.toggleAttribute("autofocus", true);
  const element = dialog(
    "results",
    "Results",
    () => screens.close(),
    el("p", { class: "muted" }, describeRace(session.race.result(), PRESET_LABELS[session.setup.car])),
    record,
    body,
    el(
      "footer",
      { class: "row" },
      again,
      action("film", "Watch replay", "watch-replay", () => flow.watchReplay()),
      action("save", "Save replay", "save-replay", () => replays.save()),
      action("link", "Copy link", "menu-copy-link", () => void flow.copyLink()),
      action("home", "Main menu", "main-menu", () => void flow.openMenu()),
    ),
  );

  function fill(): void {
    const result = session.race.result();
    const player = result.cars.find(({ grid }) => grid - 1 === flow.playersCar);
    setText(element.querySelector("h2") as Element, verdict(result, player));
    body.replaceChildren(...resultTables(result, player));
    record.hidden = !timer.newRecord;
    if (!timer.newRecord) return;
    const caveat = timer.newRecord.stored ? "" : ". This browser is not storing it.";
    setText(record, `★ New best lap: ${lapTime(timer.newRecord.time)}${caveat}`);
  }
  fill();
  requestAnimationFrame(() => body.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" }));
  const dispose = session.on("tick", ({ events }) => {
    if (events.some(({ type }) => type === "lap" || type === "finish" || type === "retire")) fill();
  });
  return { name: "results", element, dispose };
}
