import HavokPhysics from "@babylonjs/havok";
import type { Havok } from "../physics/havok.ts";

let loading: Promise<Havok> | undefined;

/** Havok finds its own wasm file in a browser, but not in Node. The modules are fetched so that no bundler sees them. */
function readWasmInNode(): ArrayBuffer | undefined {
  if (!globalThis.process?.getBuiltinModule) return undefined;
  const { createRequire } = process.getBuiltinModule("node:module");
  // Older versions don't export the file's own path.
  const main = createRequire(import.meta.url).resolve("@babylonjs/havok");
  const path = process.getBuiltinModule("node:path").join(main, "../../esm/HavokPhysics.wasm");
  return new Uint8Array(process.getBuiltinModule("node:fs").readFileSync(path)).buffer;
}

/** The one Havok of this thread. A page that downloads the wasm itself passes it on the first call. */
export function loadHavok(wasmBinary?: ArrayBuffer): Promise<Havok> {
  loading ??= (HavokPhysics({ wasmBinary: wasmBinary ?? readWasmInNode() }) as Promise<Havok>).catch(
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}
