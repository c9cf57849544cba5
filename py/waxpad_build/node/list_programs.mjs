// Lists the projects that the examples and the tour open, as the page's own code reads them.
// OUT/programs.json gets each as an `Opened` of py/waxpad/bridge/recording.py.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import * as esbuild from "esbuild";

const { out } = JSON.parse(process.argv[2]);
const outfile = path.join(out, "page.mjs");
const texts = ["wax", "wat", "wast", "lambda", "md"].map((extension) => [`.${extension}`, "text"]);
await esbuild.build({
  stdin: {
    contents: `export { examples } from "./web/features/examples/examples";
      export { tour } from "./web/features/lessons/tour";
      export { languageNamed, languageOfFile } from "./web/core/languages";
      export { argumentsIn } from "./web/core/links/escapes";
      export { MAIN_SCRIPT } from "./web/workers/protocols/script";`,
    resolveDir: ".",
  },
  outfile,
  bundle: true,
  format: "esm",
  loader: Object.fromEntries(texts),
});
const page = await import(pathToFileURL(outfile));

function opened(files, facts) {
  const modules = files.flatMap(({ name = "", language, text }) => {
    const { id, role, isTestScript } = name
      ? page.languageOfFile(name)
      : page.languageNamed(language);
    return role || isTestScript ? [] : { name: files.length > 1 ? name : "", language: id, text };
  });
  const hasScript = files.some(({ name }) => name === page.MAIN_SCRIPT);
  return modules.length > 0 ? [{ modules, hasScript, ...facts }] : [];
}

const programs = [];
for (const { load, settings = {} } of page.examples) {
  const { default: content } = await load();
  const files = Array.isArray(content) ? content : [{ language: settings.dir, text: content }];
  const calls = [[null, page.argumentsIn(settings.args)]];
  programs.push(...opened(files, { calls, isLesson: false }));
}
for (const { body, exercise } of page.tour.flatMap(({ lessons }) => lessons)) {
  const listings = [...body, exercise?.start].filter((block) => block?.type === "listing");
  for (const { files, expected, view } of listings) {
    const calls = expected.map(({ call, args }) => [call, args]);
    programs.push(...opened(files, { calls, isLesson: true, view }));
  }
}
writeFileSync(path.join(out, "programs.json"), JSON.stringify(programs));
