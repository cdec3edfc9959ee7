// Usage: node web/test/floor/lint.js SITE
import { beyondFloor } from "./index.js";

const faults = beyondFloor(process.argv[2]);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
