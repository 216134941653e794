// Runs compiling.py in the site's own Python, since no other writes bytecode that it can read.
//
//     node compile.mjs PYODIDE SCRATCH OUT

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, scratch, out] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide();
try {
  const sources = new Uint8Array(readFileSync(join(scratch, "sources.zip")));
  pyodide.unpackArchive(sources, "zip", { extractDir: pyodide.runPython("import site; site.getsitepackages()[0]") });
  pyodide.pyimport("rd_widgets.hosting.site.compiling").write_archives("/tmp");
} catch (error) {
  console.error(error.message); // left uncaught, Node would print all of Pyodide's source
  process.exit(1);
}
for (const name of ["packages.zip", "python_stdlib.zip"]) {
  writeFileSync(join(out, name), pyodide.FS.readFile(`/tmp/${name}`));
}
