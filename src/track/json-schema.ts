import { toJSONSchema } from "zod/mini";
import { trackSchema } from "./schema.ts";

/** The content of tracks/track.schema.json, with which a text editor completes and checks a track file. */
export function trackJsonSchema(): object {
  const schema = toJSONSchema(trackSchema, { target: "draft-7" });
  return { title: "Whisker track", ...schema, properties: { $schema: { type: "string" }, ...schema.properties } };
}
