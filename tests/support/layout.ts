/** Two phones upright and on their sides, a small window and a laptop. */
export const SIZES = [
  [320, 568],
  [375, 667],
  [568, 320],
  [667, 375],
  [800, 450],
  [1280, 720],
];

/** Of the shown elements that match: those that overlap, and those that the window or a scrolling box cuts. */
export function layoutFaults(page, selectors) {
  return page.evaluate((all) => {
    const SLACK = 1;
    const parts = [...document.querySelectorAll(all)]
      .map((element) => ({ element, name: element.dataset.testid || element.className || element.textContent }))
      .map((part) => ({ ...part, box: part.element.getBoundingClientRect() }))
      .filter(({ box }) => box.width > 0);
    const faults = [];
    for (const [index, { element, name, box }] of parts.entries()) {
      if (box.height < 12) faults.push(`${name} is squeezed flat`);
      for (let frame = element.parentElement; frame; frame = frame.parentElement) {
        if (getComputedStyle(frame).overflow === "visible") continue;
        const { left, top, right, bottom } = frame.getBoundingClientRect();
        const beyond = Math.max(left - box.left, top - box.top, box.right - right, box.bottom - bottom);
        if (beyond > SLACK) faults.push(`${name} is cut by ${frame.className || frame.tagName}`);
      }
      for (const other of parts.slice(index + 1)) {
        const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
        const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
        if (across > SLACK && down > SLACK) faults.push(`${name} overlaps ${other.name}`);
      }
    }
    return parts.length > 0 ? faults : ["nothing is shown"];
  }, selectors.join());
}

/** The shown elements that are under 44 px either way. */
export function tooSmall(page, selector) {
  return page
    .locator(selector)
    .evaluateAll((all) =>
      all
        .filter(({ offsetWidth, offsetHeight }) => offsetWidth > 0 && Math.min(offsetWidth, offsetHeight) < 44)
        .map((element) => element.dataset.testid ?? element.ariaLabel),
    );
}
