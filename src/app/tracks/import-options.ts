import type { ParseOptions } from "../../track/parse.ts";
import { el, field } from "../dom.ts";
import "./import-options.css";

const ENDS = [
  ["As the file suggests", undefined],
  ["Closed: a circuit", true],
  ["Open: a stage", false],
] as const;

/** Whether an importer's message advises a command-line flag that the form has a field for. */
export function advisesOptions(message: string): boolean {
  return /--(scale|width|pick|columns|mirror|altitudes|open|closed)/.test(message);
}

/** The importer's options as they were last `typed`, with any scale and width that `advice` suggests. */
export function importOptionsForm(
  advice: string,
  typed: ParseOptions | undefined,
  onOpen: (options: ParseOptions) => void,
): HTMLElement {
  const amount = { type: "number", step: "any", min: 0 };
  const [, suggested, suggestedWidth] =
    /[Ii]mport it with --scale (\d+(?:\.\d+)?)(?: --width (\d+))?/.exec(advice) ?? [];
  const scale = el("input", { ...amount, placeholder: "1", value: suggested ?? typed?.scale, autofocus: true });
  const width = el("input", { ...amount, placeholder: "As in the file", value: suggestedWidth ?? typed?.width });
  const pick = el("input", { placeholder: "No. or name", value: typed?.pick });
  const columns = el("input", { placeholder: "x,y,right,left", value: typed?.columns?.join(",") });
  const ends = el(
    "select",
    {},
    ...ENDS.map(([label, closed]) => el("option", { selected: closed === typed?.closed }, label)),
  );
  const reverse = el("input", { type: "checkbox", checked: typed?.reverse });
  const mirror = el("input", { type: "checkbox", checked: typed?.mirror });
  const altitudes = el("input", { type: "checkbox", checked: typed?.altitudes });
  const numberIn = (input: HTMLInputElement) => (input.value === "" ? undefined : input.valueAsNumber);

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    const line = pick.value.trim();
    onOpen({
      scale: numberIn(scale),
      width: numberIn(width),
      pick: /^\d+$/.test(line) ? Number(line) : line || undefined,
      columns: columns.value.trim() ? columns.value.split(",").map((title) => title.trim()) : undefined,
      closed: ENDS[ends.selectedIndex][1],
      reverse: reverse.checked,
      mirror: mirror.checked,
      altitudes: altitudes.checked,
    });
  }

  return el(
    "form",
    { class: "import-form", onsubmit },
    field("Scale", scale),
    field("Width, m", width),
    field("Pick a line", pick),
    field("Columns", columns),
    field("Circuit or stage", ends),
    el("label", { class: "row" }, reverse, "Reverse"),
    el("label", { class: "row" }, mirror, "Mirror"),
    el("label", { class: "row" }, altitudes, "KML altitudes"),
    el("button", { class: "primary", "data-testid": "import" }, "Open again"),
  );
}
