// The compiler writes plain files, and a linked or local `whisker` must be able to run.
import { chmodSync } from "node:fs";

chmodSync("dist/lib/cli/main.js", 0o755);
