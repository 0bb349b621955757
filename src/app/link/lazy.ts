import type { Session } from "../session/types.ts";

// The code that reads and writes links is downloaded only when one is used.

/** How a link's hash begins. */
const LINK_PREFIX = "#race=";

export function addressHasLink(): boolean {
  return location.hash.startsWith(LINK_PREFIX);
}

/** Starts the race in the address's link, if it has one, and says whether it did. */
export async function openLink(session: Session): Promise<boolean> {
  return addressHasLink() && (await import("./link.ts")).openLink(session);
}

export async function copyLink(session: Session): Promise<void> {
  await (await import("./link.ts")).copyLink(session);
}
