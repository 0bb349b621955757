/**
 * Puts text that is yet to come on the clipboard, and says whether it could. Call it in the press itself: Safari
 * refuses a write after any wait, but takes a promise.
 */
export async function copyWhenReady(text: Promise<string>): Promise<boolean> {
  const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
  // Why there is no text is for the caller to say.
  blob.catch(() => {});
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    // Older browsers have no ClipboardItem, or none that takes a promise.
    return text
      .then((ready) => navigator.clipboard.writeText(ready))
      .then(
        () => true,
        () => false,
      );
  }
}
