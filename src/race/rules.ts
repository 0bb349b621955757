/**
 * Goes into every recording, best lap, ghost, link and league shard. Raise it in any release whose physics or marshals
 * make the same controls give another race.
 */
export const RULES_VERSION = 3;
/** The rules of whatever was stored with no version. */
export const FIRST_RULES = 1;

/** "earlier rules" or "later rules", for messages; undefined for today's. */
export function otherRules(rules = FIRST_RULES): string | undefined {
  if (rules === RULES_VERSION) return undefined;
  return rules < RULES_VERSION ? "earlier rules" : "later rules";
}
