import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { SyntaxKind } from "typescript/ast";
import { API, SymbolFlags } from "typescript/sync";

const DECLARATIONS = [
  SyntaxKind.ClassDeclaration,
  SyntaxKind.EnumDeclaration,
  SyntaxKind.FunctionDeclaration,
  SyntaxKind.InterfaceDeclaration,
  SyntaxKind.TypeAliasDeclaration,
  SyntaxKind.VariableDeclaration,
];

/** A declaration as the compiler wrote it, less comments, private members and whatever says where it lives. */
function textOf(declaration) {
  const text = declaration
    .getText()
    .replace(/^ *\/\*\*[\s\S]*?\*\/\n|\/\*\*[\s\S]*?\*\/ */gm, "")
    .replace(/^ *(private (?!constructor)|#private).*\n/gm, "")
    .replace(/import\("\.[^"]*"\)\./g, "")
    .replace(/^(export )?(declare )?/, "");
  return declaration.kind === SyntaxKind.VariableDeclaration ? `const ${text};` : text;
}

/** The built package's exports by entry point, then every declaration of its own that they reach, in order of name. */
export function publicTypes() {
  const { name, exports } = JSON.parse(readFileSync("package.json", "utf8"));
  const entries = Object.entries(exports).filter(([, { types }]) => types);
  const api = new API({ cwd: process.cwd() });
  try {
    const files = entries.map(([, { types }]) => resolve(types));
    const program = api.createProgram(files, { types: [] });
    const { checker } = program.getProject();
    const reached = new Map();

    function reach(found) {
      const symbol = found.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(found) : found;
      if (reached.has(symbol)) return symbol;
      const own = symbol.declarations
        .filter(({ kind, path }) => DECLARATIONS.includes(kind) && !/\/node_modules\/|^bundled:/.test(path))
        .map((handle) => handle.resolve());
      reached.set(symbol, own.map(textOf).join("\n"));
      own.forEach(reachNamesIn);
      return symbol;
    }

    function reachNamesIn(node) {
      const symbol = node.kind === SyntaxKind.Identifier && checker.getSymbolAtLocation(node);
      if (symbol) reach(symbol);
      node.forEachChild(reachNamesIn);
    }

    const lists = entries.map(([path], i) => {
      const names = checker
        .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(files[i])))
        .map((each) => {
          const symbol = reach(each);
          const renamed = symbol.name === each.name ? "" : `${symbol.name} as `;
          const isValue =
            symbol.flags & SymbolFlags.Value && !each.declarations.some((handle) => isTypeOnly(handle.resolve()));
          return `  ${isValue ? "" : "type "}${renamed}${each.name}`;
        });
      return [`${name}${path.slice(1)} exports`, ...names.sort()].join("\n");
    });
    const declarations = [...reached]
      .filter(([, text]) => text)
      .map(([symbol, text]) => [`${symbol.name} ${text}`, text]);
    declarations.sort(([a], [b]) => (a < b ? -1 : 1));
    return `${[...lists, ...declarations.map(([, text]) => text)].join("\n\n")}\n`;
  } finally {
    api.close();
  }
}

/** In `export type { A }` and `export { type A }`. */
function isTypeOnly(node) {
  return node.isTypeOnly || node.parent?.parent?.isTypeOnly;
}
