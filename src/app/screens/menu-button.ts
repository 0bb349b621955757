import type { Attributes } from "../dom.ts";
import { type IconName, iconButton } from "../icons.ts";

export function menuButton(
  icon: IconName,
  label: string,
  testId: string,
  onclick: () => void,
  attributes?: Attributes,
): HTMLButtonElement {
  return iconButton(icon, label, onclick, { "data-testid": testId, ...attributes });
}
