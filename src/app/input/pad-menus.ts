const [A, B, UP, LEFT, RIGHT] = [0, 1, 12, 14, 15];
const FOCUSABLE = "button, input:not([type=file]), select, a[href], summary";

function isShown(element: Element): boolean {
  return element.getClientRects().length > 0;
}

/** Lets a gamepad work the open dialog. Returns whether the button was used. */
export function navigateMenu(button: number, goBack: () => void): boolean {
  const dialog = [...document.querySelectorAll("dialog[open], [role=dialog]")].findLast(isShown);
  if (!dialog) return false;
  const items = [...dialog.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
    (item) => isShown(item) && !item.matches(":disabled"),
  );
  const at = items.indexOf(document.activeElement as HTMLElement);
  const step = button === UP || button === LEFT ? -1 : 1;
  if (button === A) items[at]?.click();
  else if (button === B) goBack();
  else if (button < UP || button > RIGHT) return false;
  else if (button < LEFT || !adjust(items[at], step)) {
    items.at(at < 0 ? 0 : (at + step) % items.length)?.focus({ focusVisible: true } as FocusOptions);
  }
  return true;
}

/** Steps a list, a slider or a number. Returns false for anything else. */
function adjust(item: HTMLElement | undefined, step: number): boolean {
  if (item instanceof HTMLSelectElement) {
    item.selectedIndex = (item.selectedIndex + step + item.length) % item.length;
  } else if (item instanceof HTMLInputElement && (item.type === "range" || item.type === "number")) {
    item.stepUp(step);
  } else {
    return false;
  }
  for (const type of ["input", "change"]) item.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}
