// Starts Pyodide from a built site's two archives, and runs the Python on standard input.
import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { loadPyodide } from "pyodide";

const [stdLibURL, image] = process.argv.slice(2);
const pyodide = await loadPyodide({ stdLibURL });
const sitePackages = pyodide.runPython("import site; site.getsitepackages()[0]");
for (const [name, data] of Object.entries(unzipSync(readFileSync(image)))) {
  const path = `${sitePackages}/${name}`;
  pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  pyodide.FS.writeFile(path, data);
}
try {
  pyodide.runPython(readFileSync(0, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
