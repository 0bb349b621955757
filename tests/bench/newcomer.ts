// How a first visit goes for players on delayed keys, and how far the brake line can be trusted.

import { buildTrack } from "../../src/track/build.ts";
import { BUNDLED_TRACKS } from "../../src/track/bundled.ts";
import { firstRace, lapByTheLine, linePlayer } from "../app/guide/newcomer.ts";
import { keyPlayer } from "../app/input/key-player.ts";

const range = (runs, name) =>
  [Math.min, Math.max].map((end) => Math.round(end(...runs.map((run) => run[name])))).join("–");
const ranges = (runs, names) => Object.fromEntries(names.map((name) => [name, range(runs, name)]));

const players = { "the brake line": linePlayer };
for (const share of [0.3, 0.5, 0.7]) players[`${share * 100}% of the grip`] = (setup) => keyPlayer(setup, share);
const visits = {};
for (const [name, player] of Object.entries(players)) {
  const runs = [];
  for (const seed of [1, 2, 3, 4, 5]) runs.push(await firstRace(player, seed));
  visits[name] = ranges(runs, ["seconds", "position", "overtakes", "fighting"]);
}
console.table(visits);

const laps = {};
for (const [id, file] of BUNDLED_TRACKS) {
  const track = buildTrack(file);
  laps[id] = {};
  for (const car of ["gt", "hatch", "kart", "rally"]) {
    const { seconds, wallContacts } = await lapByTheLine({ track, car });
    laps[id][car] = `${Math.round(seconds)} s, ${wallContacts} walls`;
  }
}
console.table(laps);
