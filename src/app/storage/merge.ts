type Fields = Record<string, unknown>;

function hasFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `target`, with whatever differs between `before` and `after`. Objects merge key by key, and a list is one value. */
export function withChanges<Value>(target: Value, before: Value, after: Value): Value {
  if (JSON.stringify(before) === JSON.stringify(after)) return target;
  if (!hasFields(target) || !hasFields(after)) return after;
  const old: Fields = hasFields(before) ? before : {};
  const keys = new Set([...Object.keys(target), ...Object.keys(after)]);
  const fields = [...keys].map((key) => [key, withChanges(target[key], old[key], after[key])]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}
