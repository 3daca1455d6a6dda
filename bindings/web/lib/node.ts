/** The entry for Node.js, whose `fetch` reads no files. */
import { readFileSync } from "node:fs";

import { useModule } from "./core.js";

export * from "./index.js";

useModule(readFileSync(new URL("./undersea.wasm", import.meta.url)));
