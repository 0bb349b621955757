import { messageOf } from "../math/errors.ts";
import { loadPhysics } from "./boot/load-physics.ts";
import { el } from "./dom.ts";

const loading = document.getElementById("loading") as HTMLElement;
const bar = loading.querySelector("progress") as HTMLProgressElement;
const status = loading.querySelector("p") as HTMLElement;

function loadGame() {
  return import("./page.ts").catch((error: unknown) => {
    throw new Error(`The game's code could not be downloaded. Check the connection, and reload. (${messageOf(error)})`);
  });
}

/** This file stays small, so that the bar moves while the physics and the game download side by side. */
async function bootGame(): Promise<void> {
  const physics = loadPhysics((share) => {
    bar.value = 0.8 * share;
  });
  const [{ openPage }] = await Promise.all([loadGame(), physics]);
  bar.value = 0.9;
  status.textContent = "Building the track…";
  // Lets those words be painted before the long task.
  await new Promise((resume) => setTimeout(resume));
  await openPage();
  loading.remove();
}

/** The lab needs no physics and no race, so its own address waits for neither. */
async function bootLab(): Promise<void> {
  const { openFollowerLab } = await import("./lab/lab.ts");
  const root = el("div", { class: "tool" });
  document.body.prepend(root);
  openFollowerLab(root, { onClose: () => location.assign(location.pathname) });
  // Back and Forward may lead to the game, which is not loaded.
  window.addEventListener("popstate", () => location.reload());
  loading.remove();
}

const labOnly = new URLSearchParams(location.search).get("mode") === "followers";
(labOnly ? bootLab() : bootGame()).catch((error: unknown) => {
  document.querySelector(".messages")?.remove();
  bar.remove();
  status.replaceWith(
    el("h2", {}, "The game can't start"),
    el("p", { class: "failure", role: "alert", "data-testid": "error" }, messageOf(error)),
    el("button", { class: "primary", onclick: () => location.reload() }, "Try again"),
  );
});
