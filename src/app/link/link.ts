import { otherRules } from "../../race/rules.ts";
import { isOnlyAssists } from "../cars/assists.ts";
import type { CarShelf } from "../cars/car-shelf.ts";
import { button, el } from "../dom.ts";
import type { Messages } from "../messages.ts";
import type { Session } from "../session/types.ts";
import { describeChanges } from "./changes.ts";
import { readLink, writeLink } from "./format.ts";
import { sharedRace, ticksOfWaiting } from "./shared-race.ts";

/** Characters. Chat and mail programs often cut an address longer than this. */
export const SAFE_LENGTH = 4000;

/** The parts of the address that say how a race is shown, and so belong in a link too. */
function displayQuery({ view, speedType }: Session): string {
  const query = new URLSearchParams();
  if (speedType === "MPH") query.set("unit", "mph");
  if (view.rays) query.set("rays", "1");
  return query.toString();
}

/** For a browser that keeps its clipboard shut, as all do on a plain http:// host. */
export function showCopyDialog(address: string, notes: string): void {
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

/** Keeps up what a link has changed, for as long as its race is the one that is run. */
function showChanges(session: Session, messages: Messages): void {
  const { commands } = session.setup;
  const words = describeChanges(commands ?? []);
  if (!words) return;
  const remove = messages.showLasting(words);
  const stop = session.on("race", () => {
    if (session.setup.commands === commands) return;
    remove();
    stop();
  });
}

/** Starts the race that the address's hash describes, and says whether it did. A damaged link throws. */
export async function openLink(session: Session, messages: Messages, cars: CarShelf): Promise<boolean> {
  const { rules, ...setup } = await readLink(location.hash);
  if (!(await session.start({ commands: undefined, startInterval: 0, time: "day", weather: "dry", ...setup })))
    return false;
  if (typeof setup.car === "object" && !isOnlyAssists(setup.car)) cars.keep(setup.car);
  showChanges(session, messages);
  const other = otherRules(rules);
  if (other) session.notify(`This link was made under ${other}, so the race may run differently.`);
  await session.advance(ticksOfWaiting(setup));
  return true;
}

/** An address for the live race, and in words whatever its sender should know. */
export async function linkTo(session: Session): Promise<{ address: string; notes: string }> {
  const { setup, leftOut } = sharedRace(session);
  const address = new URL(location.href);
  address.search = displayQuery(session);
  address.hash = await writeLink(setup);
  if (address.href.length > SAFE_LENGTH) leftOut.push("It is long, and some chat programs would cut it.");
  return { address: address.href, notes: leftOut.join(" ") };
}
