import { onTestFinished } from "vitest";
import { createEnvironment } from "../../src/index.ts";
import { circle } from "../support/races.ts";

export const ring = circle(60);

export async function environment(options) {
  const env = await createEnvironment({ tracks: [ring], ...options });
  onTestFinished(() => env.dispose());
  return env;
}

/** Actions that follow the centre line. */
export function follow(env, speed = 15) {
  return Array.from({ length: env.cars }, (_, car) => {
    const senses = env.senses(car);
    return [4 * senses.roadAhead(10).angle, senses.speed < speed ? 0.6 : -0.3];
  }).flat();
}

/** Steps until car 0's episode ends, and gives it. */
export function finish(env, actionsOf) {
  do env.step(actionsOf(env));
  while (!env.terminated[0] && !env.truncated[0]);
  return env.lastEpisode(0);
}

export async function loadBot(source) {
  return (await import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(source)}`)).default;
}
