import { otherRules } from "../../race/rules.ts";
import { button, el } from "../dom.ts";
import type { Session } from "../session/types.ts";
import { readLink, writeLink } from "./format.ts";
import { sharedRace } from "./shared-race.ts";

/** Characters. Chat and mail programs often cut an address longer than this. */
const SAFE_LENGTH = 4000;

/** The parts of the address that say how a race is shown, and so belong in a link too. */
function displayQuery({ view, speedType }: Session): string {
  const query = new URLSearchParams();
  if (speedType === "MPH") query.set("unit", "mph");
  if (view.rays) query.set("rays", "1");
  return query.toString();
}

/** For a browser that keeps its clipboard shut, as all do on a plain http:// host. */
function showCopyDialog(address: string, notes: string): void {
  const field = el("input", { type: "text", readonly: true, value: address, "aria-label": "Link" });
  const dialog: HTMLDialogElement = el(
    "dialog",
    { class: "panel stack", style: "width: 30rem; color: inherit", onclose: () => dialog.remove() },
    el("p", {}, `Copy this link. ${notes}`),
    field,
    button("Done", () => dialog.close(), { class: "primary" }),
  );
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();
  field.select();
}

/** Starts the race that the address's hash describes, and says whether it did. A damaged link throws. */
export async function openLink(session: Session): Promise<boolean> {
  const { rules, ...setup } = await readLink(location.hash);
  if (!(await session.start({ commands: undefined, ...setup }))) return false;
  const other = otherRules(rules);
  if (other) session.notify(`This link was made under ${other}, so the race may run differently.`);
  return true;
}

/** Puts an address for the live race on the clipboard, and says so or why not. */
export async function copyLink(session: Session): Promise<void> {
  try {
    const { setup, leftOut } = sharedRace(session);
    const address = new URL(location.href);
    address.search = displayQuery(session);
    address.hash = await writeLink(setup);
    if (address.href.length > SAFE_LENGTH) leftOut.push("It is long, and some chat programs would cut it.");
    const notes = leftOut.join(" ");
    try {
      await navigator.clipboard.writeText(address.href);
      session.notify(`Link copied. ${notes}`.trim());
    } catch {
      showCopyDialog(address.href, notes);
    }
  } catch (error) {
    session.showError(error);
  }
}
