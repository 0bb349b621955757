/** Keys that press a focused button. */
const PRESSING = ["Space", "Enter", "NumpadEnter"];

/** Keeps a key that went down elsewhere, such as the handbrake, from pressing a button that has since taken the focus. */
export function ignoreHeldKeys(root: HTMLElement): void {
  let pressedOn: EventTarget | null = null;
  function guard(event: KeyboardEvent): void {
    if (!PRESSING.includes(event.code)) return;
    if (event.type === "keydown" && !event.repeat) pressedOn = event.target;
    else if (event.target !== pressedOn) event.preventDefault();
  }
  root.addEventListener("keydown", guard);
  root.addEventListener("keyup", guard);
}
