// Runs compiling.py in the site's own Python, which can import all that a visit does.
//
//     deno run compile.mjs PYODIDE SCRATCH OUT

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

// Without it, Pyodide would import a package for sockets, which is not among the parts.
globalThis.require = createRequire(import.meta.url);

const [runtime, scratch, out] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ indexURL: runtime });
try {
  const sources = new Uint8Array(readFileSync(join(scratch, "sources.zip")));
  pyodide.unpackArchive(sources, "zip", { extractDir: pyodide.runPython("import site; site.getsitepackages()[0]") });
  pyodide.pyimport("rd_widgets.hosting.site.compiling").write_archives("/tmp");
} catch (error) {
  console.error(String(error)); // left uncaught, it would end with the stack of Pyodide itself
  process.exit(1);
}
for (const name of ["packages.bin", "python_stdlib.zip"]) {
  writeFileSync(join(out, name), pyodide.FS.readFile(`/tmp/${name}`));
}
