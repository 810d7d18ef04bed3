// Runs prepare.py in Pyodide, because bytecode must be made by the Python that will load it.
// The arguments are Pyodide's folder, one of prepare.py's functions, a file for its result, and its input files.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, task, output, ...inputs] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
// Bytecode is a fifth smaller without column numbers. Tracebacks keep their line numbers.
const pyodide = await loadPyodide({ indexURL: folder, env: { PYTHONNODEBUGRANGES: "1", PYTHONHASHSEED: "0" } });
try {
  pyodide.runPython(readFileSync(new URL("prepare.py", import.meta.url), "utf-8"));
  const call = pyodide.runPython(`lambda *inputs: ${task}(*(array.to_bytes() for array in inputs))`);
  writeFileSync(output, call(...inputs.map((path) => new Uint8Array(readFileSync(path)))).toJs());
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
