import { toJSONSchema } from "zod/mini";
import { carSchema } from "./schema.ts";

/** The content of cars/car.schema.json, with which a text editor completes and checks a car file. */
export function carJsonSchema(): object {
  const schema = toJSONSchema(carSchema, { target: "draft-7" });
  return { title: "Whisker car", ...schema, properties: { $schema: { type: "string" }, ...schema.properties } };
}
