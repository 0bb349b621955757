import type { Diagnosis } from "../../followers/diagnosis.ts";
import type { FollowerSettings } from "../../followers/settings.ts";
import { button, el, setText } from "../dom.ts";
import { LESSONS, type Lesson } from "./lessons.ts";

/** The guided walk, and the same lessons as a list of presets. `go` opens one by its index. */
export function createGuide(onLesson: (lesson: Lesson) => void): {
  walk: HTMLElement;
  presets: HTMLElement;
  go(index: number): void;
} {
  let at = 0;
  const count = el("span", { class: "caption" });
  const title = el("h2");
  const text = el("p");
  const back = button("Back", () => go(at - 1));
  const next = button("Next", () => go((at + 1) % LESSONS.length), { class: "primary" });
  const presets = LESSONS.map(({ name }, index) => button(name, () => go(index)));

  function go(index: number): void {
    at = index;
    const lesson = LESSONS[at];
    count.textContent = `Step ${at + 1} of ${LESSONS.length}`;
    title.textContent = lesson.name;
    text.textContent = lesson.text;
    back.disabled = at === 0;
    next.textContent = at === LESSONS.length - 1 ? "Again" : "Next";
    for (const [other, preset] of presets.entries()) preset.setAttribute("aria-pressed", String(other === at));
    onLesson(lesson);
  }

  return {
    walk: el(
      "section",
      { class: "lab-walk stack", "aria-label": "Guided walk" },
      el("div", { class: "row spread" }, count, el("div", { class: "row" }, back, next)),
      el("div", { class: "stack", "aria-live": "polite" }, title, text),
    ),
    presets: el(
      "nav",
      { class: "lab-presets stack", "aria-label": "Presets" },
      el("h3", {}, "Presets"),
      el("div", { class: "row" }, ...presets),
    ),
    go,
  };
}

/** What the lab sees, with a button that takes its advice. */
export function createVerdict(change: (changes: Partial<FollowerSettings>) => void): {
  element: HTMLElement;
  show(diagnosis: Diagnosis): void;
} {
  let advice: Diagnosis["next"];
  const name = el("strong", { "data-testid": "diagnosis" });
  const reason = el("p");
  const take = button("", () => advice && change(advice.change), { "data-testid": "advice" });
  const element = el(
    "section",
    { class: "lab-verdict" },
    el("h3", {}, "The lab sees"),
    el("div", { role: "status" }, name, reason),
    take,
  );
  return {
    element,
    show(diagnosis) {
      advice = diagnosis.next;
      element.dataset.verdict = diagnosis.verdict;
      setText(name, diagnosis.name);
      setText(reason, diagnosis.reason);
      if (advice) setText(take, `Try it: ${advice.label}`);
      take.hidden = !advice;
    },
  };
}
