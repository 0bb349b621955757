import { LONGEST_MODEL } from "../../car/file/schema.ts";
import { InputError, messageOf } from "../../math/errors.ts";
import { carKind } from "../cars/car-kind.ts";
import { CarShelf } from "../cars/car-shelf.ts";
import { isCarFile, readCarFile } from "../cars/read-car-file.ts";
import { fileNameOf } from "../documents/naming.ts";
import { download } from "../dom.ts";
import { isModel } from "../files/file-kind.ts";
import type { Messages } from "../messages.ts";
import type { CarBench } from "./car-bench.ts";

/** Past this a model is not even read. */
const MOST_MEGABYTES = 100;

export function downloadCar({ file }: CarBench): void {
  const { name, bytes } = carKind.toFile(file);
  download(fileNameOf(name, carKind), bytes, "application/json");
}

async function fitBody(bench: CarBench, file: File): Promise<string> {
  if (file.size > MOST_MEGABYTES * 1e6) throw new InputError(`It is over ${MOST_MEGABYTES} MB.`);
  const { document } = bench;
  const { packGltf } = await import("../../view/models/import-gltf.ts");
  const model = await packGltf(new Uint8Array(await file.arrayBuffer()));
  if (model.length > LONGEST_MODEL) throw new InputError("It is too detailed to keep in a car file.");
  if (bench.document !== document) throw new InputError("Another car was opened while it was being read.");
  bench.set(["model"], model);
  return `${file.name} is now the body, fitted to the car's size.`;
}

async function openCar(bench: CarBench, file: File): Promise<string> {
  // Any JSON goes to the car's reader, which says what is wrong with it.
  const isForReader = /\.json$/i.test(file.name) || (await isCarFile(file));
  if (!isForReader) throw new InputError("The garage takes a car file, or a .glb or .gltf for the body.");
  const { file: car, warnings } = await readCarFile(file);
  await bench.open(new CarShelf(bench.library).keep(car));
  return warnings.join("\n");
}

/** Takes a model as the open car's body, or turns to the car in a file, or says why it can't. */
export async function openInGarage(file: File, bench: CarBench, messages: Messages): Promise<void> {
  messages.clear();
  try {
    const words = await (isModel(file) ? fitBody : openCar)(bench, file);
    if (words) messages.notify(words);
  } catch (error) {
    messages.showError(`${file.name} could not be opened.\n${messageOf(error)}`);
  }
}
