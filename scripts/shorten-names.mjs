// A host's minifier can't shorten the names of members, and they are a large part of the classic driver's bytes. So the
// build shortens those that only the drivers use. tests/package/bundling.test.ts checks that they drive as the source does.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { buildSync } from "esbuild";

const LIB = "dist/lib";
const DRIVERS = join(LIB, "drivers") + sep;
/** In the compiler's output: a field being set, a method or a getter; and a table of constants on one line. */
const MEMBER = /^ +this\.(\w+) = |^ {4}(?:get )?(\w+)\(.*\) \{$/gm;
const TABLE = /^const [A-Z_]+ = (\{.*\});$/gm;
const OWNERS = [Array, Error, Function, JSON, Map, Math, Number, Object, Set, String, Object.getPrototypeOf(Int8Array)];
const MATHS = ["abs", "max", "min", "sqrt"];

const read = (file) => readFileSync(file, "utf8");
const found = (texts, pattern) => [...texts.join("\n").matchAll(pattern)].map((match) => match[1] ?? match[2]);

const files = readdirSync(LIB, { recursive: true })
  .filter((file) => file.endsWith(".js"))
  .map((file) => join(LIB, file))
  .sort();
const drivers = files.filter((file) => file.startsWith(DRIVERS));
const classic = drivers.filter((file) => /classic|perception|recovery|footwork/.test(file));
const others = files.filter((file) => !file.startsWith(DRIVERS));

const code = classic.map(read);
const declared = [...found(code, MEMBER), ...found(found(code, TABLE), /(\w+):/g)];
const { mangleCache } = buildSync({
  entryPoints: others,
  outdir: LIB,
  write: false,
  mangleProps: /./,
  mangleCache: {},
});
// What any other file uses, what is public or the language's own, and what may be looked up by a string.
const kept = new Set([
  ...Object.keys(mangleCache),
  ...found([read("tests/package/public-face/types.txt")], /(\w+)/g),
  ...OWNERS.flatMap((owner) => [owner, owner.prototype ?? {}]).flatMap(Object.getOwnPropertyNames),
  ...found(drivers.map(read), /"(\w+)"/g),
]);

// `Math.max` is a member too, and an imported `$max` is not.
const maths = join(DRIVERS, "maths.js");
writeFileSync(maths, MATHS.map((name) => `export const $${name} = Math.${name};\n`).join(""));
for (const [i, file] of classic.entries()) {
  const short = code[i].replace(RegExp(`\\bMath\\.(${MATHS.join("|")})\\b`, "g"), "$$$1");
  const path = relative(dirname(file), maths).replaceAll(sep, "/");
  if (short !== code[i]) writeFileSync(file, `import { $${MATHS.join(", $")} } from "./${path}";\n${short}`);
}

const mangleProps = RegExp(`^(${declared.filter((name) => !kept.has(name)).join("|")})$`);
buildSync({ entryPoints: drivers, outdir: DRIVERS, allowOverwrite: true, mangleProps, mangleCache: {} });
