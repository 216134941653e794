// JupyterLite's kernel takes this for Pyodide. It is Pyodide with our packages and clingo in it.

import makeClingo from "./clingo.js";
import { loadPyodide as loadBarePyodide } from "./pyodide.mjs";
import { entriesOf } from "../page/work/database.js";
import { joinedFile } from "../page/work/files.js";

const IPYTHON_SETTINGS = { InteractiveShellApp: { extensions: ["rd_widgets.hosting.site.kernel"] } };

// For solver/browser_clingo.py. Each line that clingo prints is answered with a line for it to read.
async function loadClingo() {
  let [input, position, errors, nextLine] = [[], 0, [], null];
  const give = (line) => ([input, position] = [new TextEncoder().encode(`${line}\n`), 0]);
  const clingo = await makeClingo({
    stdin: () => input[position++] ?? null,
    print: (answer) => give(nextLine(answer)),
    printErr: (line) => errors.push(line),
  });
  return {
    run(program, options, next) {
      [errors, nextLine] = [[], next];
      give(nextLine());
      clingo.ccall("run", "number", ["string", "string"], [program, `--outf=3 ${options}`]);
      return errors.join("\n");
    },
  };
}

// To show the line of a syntax error, Python tries to open a "file" such as <unknown>. Explaining one
// mistake does that a hundred times, and each look among the pupil's files is a slow request.
function skipNamesOfNoFile({ FS, ERRNO_CODES }) {
  const { lookup } = FS;
  FS.lookup = (folder, name) => {
    if (/^<.*>$/.test(name)) throw new FS.ErrnoError(ERRNO_CODES.ENOENT);
    return lookup(folder, name);
  };
}

async function fetchPackages() {
  const { body } = await fetch(new URL("packages.bin", import.meta.url));
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export async function loadPyodide({ packages: _, ...options }) {
  const [pyodide, clingo, packages, work] = await Promise.all([
    loadBarePyodide(options),
    loadClingo(),
    fetchPackages(),
    entriesOf(JSON.parse(options.env.RD_WIDGETS_COPY)),
  ]);
  pyodide.unpackArchive(packages, "zip", { extractDir: pyodide.runPython("import site; site.getsitepackages()[0]") });
  // Looking among the pupil's files is slow, and each import would begin there.
  pyodide.runPython("import sys; sys.path.append(sys.path.pop(0))");
  skipNamesOfNoFile(pyodide);
  pyodide.registerJsModule("rd_widgets_clingo", clingo);
  pyodide.FS.mkdirTree("/etc/ipython");
  pyodide.FS.writeFile("/etc/ipython/ipython_config.json", JSON.stringify(IPYTHON_SETTINGS));
  pyodide.FS.writeFile("/tmp/river-dragons-progress.json", JSON.stringify(joinedFile(Object.values(work))));
  return pyodide;
}
