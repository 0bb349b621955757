import { carsOf, type RecordingHeader } from "../../race/replay/recording.ts";
import { otherRules } from "../../race/rules.ts";
import { carLabel } from "../cars/car-words.ts";
import type { Cast } from "../cast/cast.ts";
import { el } from "../dom.ts";
import { playersPart } from "../session/players-part.ts";
import { describeRace, resultTables, verdict } from "./result-tables.ts";
import { dialog, type Screen } from "./screens.ts";

function notesOn({ rules, complete, timeLimit, result }: RecordingHeader): string[] {
  const other = otherRules(rules);
  const ranOutOfTime = complete && result.cars.some(({ finished, error }) => !finished && error === null);
  return [
    other && `Raced under ${other}, so its times don't compare with today's.`,
    !complete && "It was saved before the race ended.",
    ranOutOfTime && `The time limit of ${timeLimit} s ended the race.`,
  ].filter((note) => typeof note === "string");
}

/** The results that a recording holds. */
export function replayResultsScreen(header: RecordingHeader, closed: boolean, cast: Cast, onClose: () => void): Screen {
  const { result } = header;
  const player = playersPart(header.commands, result);
  const cars = new Set([...new Set(carsOf(header))].map(carLabel));
  const element = dialog(
    "results",
    verdict(result, player, cast),
    onClose,
    el("p", { class: "muted" }, describeRace(result, [...cars].join(", "), closed, header)),
    ...notesOn(header).map((note) => el("p", { "data-testid": "replay-note" }, note)),
    el("div", { class: "body stack", tabindex: 0, autofocus: true }, ...resultTables(result, player, closed, cast)),
  );
  return { name: "results", element };
}
