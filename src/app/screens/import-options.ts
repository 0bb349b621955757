import type { ParseOptions } from "../../track/parse.ts";
import { el, field } from "../dom.ts";
import { dialog, type Screen, type Screens } from "./screens.ts";

/** The importer's options, for a file whose message names one. `advice` is that message. */
export function importOptionsScreen(screens: Screens, advice: string, onOpen: (options: ParseOptions) => void): Screen {
  const suggested = /--scale (\d+(\.\d+)?)/.exec(advice)?.[1];
  const scale = el("input", {
    type: "number",
    step: "any",
    min: 0,
    placeholder: "1",
    value: suggested,
    autofocus: true,
  });
  const width = el("input", { type: "number", step: "any", min: 0, placeholder: "As in the file" });
  const pick = el("input", { placeholder: "The longest loop" });
  const columns = el("input", { placeholder: "x,y,right,left" });
  const reverse = el("input", { type: "checkbox" });
  const numberIn = (input: HTMLInputElement) => (input.value === "" ? undefined : input.valueAsNumber);

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    screens.close();
    const line = pick.value.trim();
    onOpen({
      scale: numberIn(scale),
      width: numberIn(width),
      pick: /^\d+$/.test(line) ? Number(line) : line || undefined,
      columns: columns.value.trim() ? columns.value.split(",").map((title) => title.trim()) : undefined,
      reverse: reverse.checked,
    });
  }

  const form = el(
    "form",
    { class: "body stack", onsubmit },
    el("p", { class: "muted" }, advice),
    field("Scale", scale),
    field("Width of the road, in metres", width),
    field("Pick a line, by number or name", pick),
    field("Columns of a table", columns),
    el("label", { class: "row" }, reverse, "Drive it the other way"),
    el("button", { class: "primary", "data-testid": "import" }, "Open"),
  );
  return { name: "import-options", element: dialog("import-options", "Import options", () => screens.close(), form) };
}
