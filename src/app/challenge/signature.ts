export const FORMAT_NAME = "whisker-challenge";
export const CHALLENGE_EXTENSION = `.${FORMAT_NAME}`;
/** How a link's hash begins. */
export const LINK_PREFIX = "#challenge=";

/** By its name, or by its `format`, which is its first key unless some tool has sorted them. */
export async function isChallenge(file: File): Promise<boolean> {
  if (file.name.toLowerCase().endsWith(CHALLENGE_EXTENSION)) return true;
  return new RegExp(`"format"\\s*:\\s*"${FORMAT_NAME}"`).test(await file.slice(0, 1e6).text());
}
