import type { CarShelf } from "../cars/car-shelf.ts";
import type { Messages } from "../messages.ts";
import type { Session } from "../session/types.ts";
import { copyWhenReady } from "./clipboard.ts";

// The code that reads and writes links is downloaded only when one is used.

/** How a link's hash begins. */
const LINK_PREFIX = "#race=";

export function addressHasLink(): boolean {
  return location.hash.startsWith(LINK_PREFIX);
}

/** Starts the race in the address's link, if it has one, and says whether it did. */
export async function openLink(session: Session, messages: Messages, cars: CarShelf): Promise<boolean> {
  return addressHasLink() && (await import("./link.ts")).openLink(session, messages, cars);
}

/** Puts an address for the live race on the clipboard, and says so or why not. */
export async function copyLink(session: Session): Promise<void> {
  const code = import("./link.ts");
  const link = code.then(({ linkTo }) => linkTo(session));
  const copying = copyWhenReady(link.then(({ address }) => address));
  try {
    const { address, notes } = await link;
    if (await copying) session.notify(`Link copied. ${notes}`.trim());
    else (await code).showCopyDialog(address, notes);
  } catch (error) {
    session.showError(error);
  }
}
