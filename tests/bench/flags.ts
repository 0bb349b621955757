import { parseArgs } from "node:util";

/** The flags of `npm run bench`. A track is a bundled one's name, or a file. */
export const { values: flags } = parseArgs({
  options: {
    track: { type: "string", default: "grand-prix" },
    cars: { type: "string", default: "1,20,100,200" },
    sides: { type: "string" },
    rounds: { type: "string", default: "5" },
  },
});
