import wasmUrl from "@babylonjs/havok/lib/esm/HavokPhysics.wasm?url";
import { loadHavok } from "../../host/havok.ts";
import { messageOf } from "../../math/errors.ts";

/** About the file's size. A server that compresses it states only the compressed size, which is no use to the bar. */
const WASM_BYTES = 2_100_000;

/** The least module with a SIMD instruction: one function that returns `i8x16.splat(0)`. */
const SIMD_PROBE = Uint8Array.of(
  ...[0, 97, 115, 109, 1, 0, 0, 0],
  ...[1, 5, 1, 96, 0, 1, 123],
  ...[3, 2, 1, 0],
  ...[10, 8, 1, 6, 0, 65, 0, 253, 15, 11],
);

async function downloadWasm(onProgress: (share: number) => void): Promise<ArrayBuffer> {
  const response = await fetch(wasmUrl);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const reader = response.body.getReader();
  const chunks: BlobPart[] = [];
  let bytes = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    chunks.push(part.value);
    bytes += part.value.length;
    onProgress(Math.min(1, bytes / WASM_BYTES));
  }
  return new Blob(chunks).arrayBuffer();
}

/** Downloads and starts Havok. What it throws is in words for a player. */
export async function loadPhysics(onProgress: (share: number) => void): Promise<void> {
  if (typeof WebAssembly !== "object") {
    throw new Error("The physics engine needs WebAssembly, which this browser lacks or has turned off.");
  }
  if (!WebAssembly.validate(SIMD_PROBE)) {
    throw new Error(
      "The physics engine needs WebAssembly SIMD, which this browser lacks. Use Safari or iOS 16.4 or later, or a current Chrome, Edge or Firefox.",
    );
  }
  const wasm = await downloadWasm(onProgress).catch((error: unknown) => {
    throw new Error(
      `The physics engine (a WebAssembly file) could not be downloaded. Check the connection, and reload. (${messageOf(error)})`,
    );
  });
  await loadHavok(wasm).catch(() => {
    throw new Error(
      "The physics engine (a WebAssembly file) could not start. Its download may be damaged, or this browser too old.",
    );
  });
}
