// Runs `main` of one module of in_pyodide/ in Pyodide, with folders of the host mounted.
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const { module, mounts, stdLibURL } = JSON.parse(process.argv[2]);
// Bytecode that records lines but not columns is a quarter smaller.
const env = { PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ stdLibURL, env });
const code = fileURLToPath(new URL("..", import.meta.url));
for (const [name, folder] of Object.entries({ ...mounts, "code/waxpad_build": code })) {
  pyodide.FS.mkdirTree(`/${name}`);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: folder }, `/${name}`);
}
try {
  await pyodide.runPythonAsync(`
import sys
sys.path.append("/code")
from waxpad_build.in_pyodide.${module} import main
await main()`);
} catch (error) {
  // Left uncaught, Node would print Pyodide's whole minified source line.
  console.error(error.message);
  process.exit(1);
}
