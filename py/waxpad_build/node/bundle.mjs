// Bundles the workers, then the page, into OUT/assets. web/build.d.ts describes what they are given.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import * as esbuild from "esbuild";

const { out, report, python, fonts, version, recordings, lockInfo } = JSON.parse(process.argv[2]);
const EARLY = "web/compiler/early-worker.ts";
// Too large to download for a visitor who may never open it.
const ON_DEMAND = /node_modules\/binaryen\//;
const assets = path.join(out, "assets");

// Every script lands directly in assets/, so one relative address serves them all.
const address = (name) => `new URL(${JSON.stringify(name)}, import.meta.url).href`;
const assetTable = (files) =>
  `{${Object.entries(files)
    .map(
      ([key, { name, size }]) => `${JSON.stringify(key)}: {url: ${address(name)}, size: ${size}}`,
    )
    .join(", ")}}`;

const generated = {
  "waxpad:python": `
    export const version = ${JSON.stringify(version)};
    export const recordings = /* @__PURE__ */ ${JSON.stringify(recordings.map(Object.values))}
      .map(([name, length]) => ({url: new URL(name, import.meta.url).href, length}));
    export const python = ${assetTable(python)};
    const indexURL = new URL(".", python.wasm.url).href;
    export const pyodideOptions = {
      indexURL,
      packageBaseUrl: indexURL,
      stdLibURL: python.image.url,
      lockFileContents: ${JSON.stringify({ info: lockInfo, packages: {} })},
    };`,
};

const generatedModules = {
  name: "generated",
  setup(build) {
    build.onResolve({ filter: /^waxpad:/ }, ({ path: name }) =>
      name in generated ? { path: name, namespace: "generated" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "generated" }, ({ path: name }) => ({
      contents: generated[name],
    }));
  },
};

const subsetFonts = {
  name: "subset fonts",
  setup(build) {
    build.onLoad({ filter: /\.woff2$/ }, ({ path: file }) => ({
      contents: readFileSync(path.join(fonts, path.basename(file))),
      loader: "file",
    }));
  },
};

const loaders = (loader, extensions) => extensions.map((extension) => [`.${extension}`, loader]);

async function bundle(entryPoints) {
  const { metafile } = await esbuild.build({
    entryPoints,
    outdir: assets,
    entryNames: "[name]-[hash]",
    chunkNames: "[name]-[hash]",
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    format: "esm",
    target: "es2022",
    charset: "utf8",
    jsx: "automatic",
    jsxImportSource: "preact",
    // The hashes must not depend on where a linked node_modules really is.
    preserveSymlinks: true,
    // Pyodide and Binaryen import these only when they run under Node.
    external: ["node:*", "ws"],
    define: { "process.env.NODE_ENV": '"production"' },
    loader: Object.fromEntries([
      ...loaders("text", ["wax", "wat", "lambda", "ml", "md"]),
      ...loaders("file", ["svg", "png"]),
    ]),
    plugins: [generatedModules, subsetFonts],
    logLevel: "warning",
  });
  return metafile;
}

const outputOf = ({ outputs }, entry) =>
  Object.keys(outputs).find((file) => outputs[file].entryPoint === entry);

function loadedWith({ outputs }, file) {
  const files = new Set([file]);
  for (const loaded of files)
    for (const { path: imported, kind } of outputs[loaded].imports)
      if (kind === "import-statement" && imported in outputs) files.add(imported);
  return [...files];
}

try {
  const workerEntries = (existsSync("web/workers") ? readdirSync("web/workers") : [])
    .filter((name) => /^[^.]+\.ts$/.test(name))
    .map((name) => `web/workers/${name}`);
  const workers = await bundle(workerEntries);
  const workerFiles = workerEntries.map((entry) => {
    const file = outputOf(workers, entry);
    const asset = { name: path.basename(file), size: workers.outputs[file].bytes };
    return [path.basename(entry, ".ts"), asset];
  });
  generated["waxpad:workers"] =
    `export const workers = ${assetTable(Object.fromEntries(workerFiles))};`;

  const page = await bundle(["web/main.tsx", EARLY]);
  const main = outputOf(page, "web/main.tsx");
  const names = (files) => files.map((file) => path.basename(file));
  const summary = {
    scripts: names(loadedWith(page, main)),
    earlyScripts: names(loadedWith(page, outputOf(page, EARLY))),
    onDemand: names(
      Object.entries({ ...workers.outputs, ...page.outputs })
        .filter(([, { inputs }]) => Object.keys(inputs).some((name) => ON_DEMAND.test(name)))
        .map(([file]) => file),
    ),
    styles: names([page.outputs[main].cssBundle].filter(Boolean)),
    inputs: Object.keys({ ...workers.inputs, ...page.inputs }),
  };
  writeFileSync(report, JSON.stringify(summary));
} catch (error) {
  if (!error.errors) throw error;
  process.exit(1); // esbuild has printed its errors.
}
