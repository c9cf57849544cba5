// Starts the page's Python as the page does, with every module at hand, and opens the examples.
// OUT/facts.json gets their recordings, the tour's, and the modules that the examples in Wax needed.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { loadPyodide } from "pyodide";

const { stdLibURL, examples, chapters, out } = JSON.parse(process.argv[2]);
const OPENED_BLOCK = /^```(wax|wat|lambda) (?:program|start)\b.*\n([\s\S]*?)^```$/gm;
try {
  const pyodide = await loadPyodide({ stdLibURL });
  const opening = pyodide.pyimport("waxpad.bridge.opening");
  const { to_json } = pyodide.pyimport("waxpad.bridge.protocol");
  const record = (language) =>
    examples
      .filter((file) => file.endsWith(`.${language}`))
      .map((file) => to_json(opening.record(readFileSync(file, "utf8"), language)));
  opening.warm_up();
  const recordings = record("wax");
  const first = pyodide.pyimport("sitecustomize").packs.imported.toJs();
  recordings.push(...record("wat"), ...record("lambda"));
  const tour = chapters
    .flatMap((file) => [...readFileSync(file, "utf8").matchAll(OPENED_BLOCK)])
    .map(([, language, text]) => to_json(opening.record(text, language, true)));
  writeFileSync(path.join(out, "facts.json"), JSON.stringify({ first, recordings, tour }));
} catch (error) {
  // Left uncaught, Node would print Pyodide's whole minified source line.
  console.error(error.message);
  process.exit(1);
}
