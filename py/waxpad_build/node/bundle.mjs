// Bundles the workers, then the page, into OUT/assets. web/build.d.ts describes what they are given.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import * as esbuild from "esbuild";

const { out, report, reference, python, fonts, version, recordings, tour, lockInfo } = JSON.parse(
  process.argv[2],
);
const MAIN = "web/main.tsx";
const RELAY = "web/workers/frame/relay.ts";
// It goes inside the relay, so that the sandbox's frame can start one without the page's help.
const RUNNER = "web/workers/runner.ts";
// It starts from a blob in the sandbox, where nothing more can be loaded.
const SCRIPT_RUNNER = "web/workers/script-runner.ts";
const EARLY = "web/core/compiler/early-worker.ts";
const GUARD = "web/shell/guard.ts";
const ZIP_RUNTIME = "web/features/files/zip/runtime";
// Too large to download for a visitor who may never open it.
const ON_DEMAND = /node_modules\/binaryen\//;
const assets = path.join(out, "assets");

// Every script lands directly in assets/, so one relative address serves them all.
const address = (name) => `new URL(${JSON.stringify(name)}, import.meta.url).href`;
const assetTable = (files) =>
  `{${Object.entries(files)
    .map(
      ([key, { name, ...facts }]) =>
        `${JSON.stringify(key)}: {url: ${address(name)}, ...${JSON.stringify(facts)}}`,
    )
    .join(", ")}}`;

const recordingList = (files) =>
  `export const recordings = /* @__PURE__ */ ${JSON.stringify(files.map(Object.values))}
    .map(([name, length]) => ({url: new URL(name, import.meta.url).href, length}));`;

const pictures = readdirSync("docs").filter((name) => name.endsWith(".png"));

const generated = {
  "waxpad:reference": `
    ${pictures.map((name, index) => `import picture${index} from "./docs/${name}";`).join("")}
    export const pictures = {${pictures.map((name, index) => `"${name}": picture${index}`)}};
    export const { pages, instructions } = JSON.parse(${JSON.stringify(readFileSync(reference, "utf8"))});`,
  "waxpad:tour": recordingList(tour),
  "waxpad:python": `
    export const version = ${JSON.stringify(version)};
    ${recordingList(recordings)}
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
      resolveDir: ".",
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

/**
 * esbuild makes a chunk for each set of entry points that share code, which would cut the first
 * load into dozens of files. Once every lazy part imports the whole of it, it stays in one.
 */
async function firstLoadInOnePiece() {
  const draft = await bundle([MAIN], { write: false });
  const firstLoad = loadedWith(draft, outputOf(draft, MAIN));
  const isInFirstLoad = (name) => firstLoad.some((file) => name in draft.outputs[file].inputs);
  const lazy = Object.values(draft.outputs)
    .map(({ entryPoint }) => entryPoint)
    .filter((name) => name && !isInFirstLoad(name))
    .map((name) => path.resolve(name));
  return {
    name: "first load in one piece",
    setup(build) {
      build.onLoad({ filter: /\.tsx?$/ }, ({ path: file }) => {
        if (!lazy.includes(file)) return undefined;
        const contents = `import ${JSON.stringify(path.resolve(MAIN))};${readFileSync(file, "utf8")}`;
        return { contents, loader: "default" };
      });
    },
  };
}

async function bundle(entryPoints, { plugins = [], ...options } = {}) {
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
      ...loaders("text", ["wax", "wat", "wast", "lambda", "ml", "md"]),
      ...loaders("file", ["svg", "png"]),
    ]),
    plugins: [generatedModules, subsetFonts, ...plugins],
    logLevel: "warning",
    ...options,
  });
  return metafile;
}

/** A script that stands inside HTML, and the source expression that lets a policy allow it. */
async function inline(entry, define = {}) {
  const options = { bundle: true, minify: true, write: false, target: "es2017", define };
  const { outputFiles } = await esbuild.build({ entryPoints: [entry], ...options });
  const text = outputFiles[0].text.trim();
  return { text, source: `'sha256-${createHash("sha256").update(text).digest("base64")}'` };
}

/** The text of a script that needs no other. */
async function standalone(entry, options) {
  const built = await esbuild.build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: "es2022",
    preserveSymlinks: true,
    ...options,
  });
  return { text: built.outputFiles[0].text, inputs: built.metafile.inputs };
}

/** A script that the page puts in a project's zip. */
function zipped(name, format) {
  const banner = { js: "// A part of Waxpad, under the Apache License 2.0." };
  return standalone(`${ZIP_RUNTIME}/${name}.ts`, { format, banner });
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
    .map((name) => `web/workers/${name}`)
    .filter((entry) => entry !== RUNNER);
  // One by one, since a chunk that they shared would cost each a round trip as it starts.
  const workers = { inputs: {}, outputs: {} };
  for (const entry of workerEntries) {
    const options = entry === SCRIPT_RUNNER ? { splitting: false, format: "iife" } : {};
    const { inputs, outputs } = await bundle([entry], options);
    Object.assign(workers.inputs, inputs);
    Object.assign(workers.outputs, outputs);
  }
  const workerFiles = workerEntries.map((entry) => {
    const file = outputOf(workers, entry);
    const asset = { name: path.basename(file), size: workers.outputs[file].bytes };
    return [path.basename(entry, ".ts"), asset];
  });
  const runner = await standalone(RUNNER, { format: "iife" });
  const guard = await inline(GUARD);
  const relay = await inline(RELAY, { RUNNER: JSON.stringify(runner.text) });
  // The frame also inherits the page's policy, which must allow all that this one does.
  const policy = `default-src 'none'; script-src ${relay.source} blob: 'wasm-unsafe-eval'; connect-src blob:`;
  const frame = `<meta http-equiv="Content-Security-Policy" content="${policy}"><script>${relay.text}</script>`;
  generated["waxpad:workers"] = `
    export const workers = ${assetTable(Object.fromEntries(workerFiles))};
    export const frameDocument = ${JSON.stringify(frame)};`;
  const [zipConsole, zipHost, zipWasi] = await Promise.all([
    zipped("console", "iife"),
    zipped("host", "esm"),
    zipped("wasi", "esm"),
  ]);
  generated["waxpad:zip"] = `
    export const consoleScript = ${JSON.stringify(zipConsole.text)};
    export const hostScript = ${JSON.stringify(zipHost.text)};
    export const wasiScript = ${JSON.stringify(zipWasi.text)};`;

  const page = await bundle([MAIN, EARLY], { plugins: [await firstLoadInOnePiece()] });
  const main = outputOf(page, MAIN);
  // The page's one stylesheet has the rules of the lazy parts too.
  for (const file of Object.keys(page.outputs))
    if (file.endsWith(".css") && file !== page.outputs[main].cssBundle) rmSync(file);
  const names = (files) => files.map((file) => path.basename(file));
  const summary = {
    guard: guard.text,
    inlineSources: `${guard.source} ${relay.source}`,
    scripts: names(loadedWith(page, main)),
    earlyScripts: names(loadedWith(page, outputOf(page, EARLY))),
    onDemand: names(
      Object.entries({ ...workers.outputs, ...page.outputs })
        .filter(([, { inputs }]) => Object.keys(inputs).some((name) => ON_DEMAND.test(name)))
        .map(([file]) => file),
    ),
    styles: names([page.outputs[main].cssBundle].filter(Boolean)),
    inputs: Object.keys({
      ...workers.inputs,
      ...runner.inputs,
      ...zipHost.inputs,
      ...zipWasi.inputs,
      ...page.inputs,
    }),
  };
  writeFileSync(report, JSON.stringify(summary));
} catch (error) {
  if (!error.errors) throw error;
  process.exit(1); // esbuild has printed its errors.
}
