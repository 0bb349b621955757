import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import vm from "node:vm";
import { type Bot, decodeText, faultAt, faultFrom, NO_FACTORY } from "../../bots/bot.ts";
import type { LoadedBot } from "../../bots/bot-driver.ts";
import type { DriverFactory } from "../../drivers/driver.ts";
import { InputError, messageOf } from "../../math/errors.ts";
import type { Random } from "../../math/random.ts";
import { fileFault } from "../file-fault.ts";
import type { BotFile } from "./job.ts";

const OWN_FILE = /^\.{0,2}\/.*\.m?js$/;

/** A new set of JavaScript's globals, with Node's own lent to it. */
function createRealm(random: Random): vm.Context {
  // An ordinary context would intercept every use of a global, and make Math.abs a hundred times slower.
  const realm = vm.createContext(vm.constants.DONT_CONTEXTIFY);
  const own = (name: string, value: unknown) =>
    Object.defineProperty(realm, name, { value, writable: true, configurable: true });
  for (const name of Object.getOwnPropertyNames(globalThis).filter((each) => !(each in realm))) {
    // Many of Node's globals load a module when they are first read.
    const get = () => Reflect.get(globalThis, name);
    Object.defineProperty(realm, name, { get, set: (value) => own(name, value), configurable: true });
  }
  own("console", { ...console });
  own("global", realm);
  realm.Math.random = random;
  return realm;
}

/** Node tells where a module's syntax is wrong only when it prints the error itself. */
function lineOfSyntaxError(source: string): number | undefined {
  const { stderr } = spawnSync(process.execPath, ["--check", "--input-type=module"], {
    input: source,
    encoding: "utf8",
  });
  return Number(/^\[stdin\]:(\d+)/m.exec(stderr)?.[1]) || undefined;
}

/** One car's modules. A bot and the files beside it are loaded afresh; packages and Node's modules are shared. */
class Modules {
  private readonly known = new Map<string, vm.Module | Promise<vm.Module>>();

  constructor(private readonly context: vm.Context) {}

  compile(file: Bot, url: string): vm.Module {
    try {
      const module = new vm.SourceTextModule(file.source, {
        context: this.context,
        identifier: url,
        initializeImportMeta(meta) {
          const filename = fileURLToPath(url);
          Object.assign(meta, { url, filename, dirname: dirname(filename) });
        },
        importModuleDynamically: async (specifier, from) => {
          const found = await this.find(specifier, from);
          if (found.status === "unlinked") await found.link(this.find);
          await found.evaluate();
          return found;
        },
      });
      this.known.set(url, module);
      return module;
    } catch (error) {
      throw new InputError(faultAt(file, lineOfSyntaxError(file.source), String(error)));
    }
  }

  readonly find = async (specifier: string, from: vm.Module): Promise<vm.Module> => {
    try {
      const isOwn = OWN_FILE.test(specifier);
      const url = isOwn ? new URL(specifier, from.identifier).href : import.meta.resolve(specifier, from.identifier);
      const module = this.known.get(url) ?? (isOwn ? this.read(url) : this.borrow(url));
      this.known.set(url, module);
      return await module;
    } catch (error) {
      throw new Error(`cannot import "${specifier}": ${fileFault(error)}`);
    }
  };

  private read(url: string): vm.Module {
    const path = fileURLToPath(url);
    return this.compile({ fileName: basename(path), source: decodeText(readFileSync(path)) }, url);
  }

  private async borrow(url: string): Promise<vm.Module> {
    const exported: object = await import(url, url.endsWith(".json") ? { with: { type: "json" } } : undefined);
    const fill = function (this: vm.SyntheticModule): void {
      for (const [name, value] of Object.entries(exported)) this.setExport(name, value);
    };
    return new vm.SyntheticModule(Object.keys(exported), fill, { context: this.context, identifier: url });
  }
}

/**
 * Loads a bot as an ES module, whatever its folder says, with globals of its own. A file that is no bot throws an
 * `InputError`; a top level that fails throws a plain one.
 */
export async function loadBot(bot: BotFile, random: Random): Promise<LoadedBot> {
  const modules = new Modules(createRealm(random));
  const module = modules.compile(bot, bot.url);
  await module.link(modules.find).catch((error: unknown) => {
    throw new InputError(faultAt(bot, undefined, messageOf(error)));
  });
  const exported = module.namespace as { default?: DriverFactory };
  if (!("default" in exported)) throw new InputError(faultAt(bot, undefined, NO_FACTORY));
  await module.evaluate().catch((error: unknown) => {
    throw new Error(faultFrom(bot, bot.url, error));
  });
  if (typeof exported.default !== "function") throw new InputError(faultAt(bot, undefined, NO_FACTORY));
  return { ...bot, create: exported.default };
}
