// The compiler removes nothing, and what an earlier build left would be shipped, and would stop names being shortened.
import { rmSync } from "node:fs";

rmSync("dist/lib", { recursive: true, force: true });
