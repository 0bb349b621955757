import * as z from "zod/mini";

/** A list that is checked only as far as its first bad item. Zod would note every fault, at gigabytes for millions. */
export function listOf<Item extends z.ZodMiniType>(item: Item, least = 0, most = Infinity) {
  const firstFault = z.superRefine((items: z.input<Item>[], context) => {
    const index = items.findIndex((each) => !z.validate(item, each));
    if (index < 0) return;
    const [{ path, message }] = item.safeParse(items[index]).error?.issues ?? [];
    context.addIssue({ code: "custom", path: [index, ...path], message });
  });
  const list = z.custom<z.input<Item>[]>(Array.isArray).check(z.minLength(least), z.maxLength(most), firstFault);
  return z.pipe(list, z.array(item));
}
