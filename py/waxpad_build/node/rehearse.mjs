// Starts the page's Python as the page does, with every module at hand, and opens the examples.
// OUT/facts.json gets their recordings, the tour's, and the modules that the examples in Wax needed.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { loadPyodide } from "pyodide";

const { stdLibURL, programs, out } = JSON.parse(process.argv[2]);
try {
  const pyodide = await loadPyodide({ stdLibURL });
  const all = JSON.parse(readFileSync(programs, "utf8"));
  const examples = all.filter(({ isLesson }) => !isLesson);
  const opening = pyodide.pyimport("waxpad.bridge.opening");
  opening.warm_up();
  for (const { modules } of examples) {
    const [{ name, language, text }] = modules;
    if (!name && language === "wax") opening.rehearse(text);
  }
  const first = pyodide.pyimport("sitecustomize").packs.imported.toJs();
  const { to_json } = pyodide.pyimport("waxpad.bridge.protocol");
  const recording = pyodide.pyimport("waxpad.bridge.recording");
  const record = (opened) => to_json(recording.record(pyodide.toPy(opened)));
  const recordings = examples.map(record);
  const tour = all.filter(({ isLesson }) => isLesson).map(record);
  writeFileSync(path.join(out, "facts.json"), JSON.stringify({ first, recordings, tour }));
} catch (error) {
  // Left uncaught, Node would print Pyodide's whole minified source line.
  console.error(error.message);
  process.exit(1);
}
