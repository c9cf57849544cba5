// Writes Pyodide's binary and its script into OUT, less the functions that are exported only for
// extension modules to link against. The page loads none, and each export slows every start.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import binaryen from "binaryen";

const { out } = JSON.parse(process.argv[2]);
const read = (name, encoding) => readFileSync(path.join("node_modules/pyodide", name), encoding);
const [wasm, script] = [read("pyodide.asm.wasm"), read("pyodide.asm.mjs", "utf8")];

// For each export, the script declares a variable in a long list, and then assigns it like this.
const ASSIGNMENT = /\b(_\w+)=Module\["\1"\]=wasmExports\["(\w+)"\];/g;
const DECLARATION = /(?<=,)_(\w+),/g;
// Those that Pyodide's binary uses. With any other, Binaryen could write what some browser lacks.
const FEATURES = `MutableGlobals NontrappingFPToInt SignExt BulkMemory BulkMemoryOpt Multivalue
  ReferenceTypes CallIndirectOverlong ExceptionHandling`.split(/\s+/);

const compiled = new WebAssembly.Module(wasm);
const imported = WebAssembly.Module.imports(compiled).map(({ name }) => name);
const mentions = new Map();
const rest = [script.replace(ASSIGNMENT, ""), read("pyodide.mjs", "utf8"), ...imported].join(" ");
for (const word of rest.match(/\w+/g)) mentions.set(word, (mentions.get(word) ?? 0) + 1);
const declared = new Set(Array.from(script.matchAll(ASSIGNMENT), (match) => match[2]));
const isUsed = (name) =>
  mentions.has(name) || (mentions.get(`_${name}`) ?? 0) > Number(declared.has(name));
const unused = new Set(
  WebAssembly.Module.exports(compiled)
    .filter(({ kind, name }) => kind === "function" && !isUsed(name))
    .map(({ name }) => name),
);

const module = binaryen.readBinary(wasm);
module.setFeatures(FEATURES.reduce((all, name) => all | binaryen.Features[name], 0));
for (const name of unused) module.removeExport(name);
module.runPasses(["remove-unused-module-elements"]);
if (!module.validate()) process.exit(1); // Binaryen has printed why.
writeFileSync(path.join(out, "pyodide.asm.wasm"), module.emitBinary());
writeFileSync(
  path.join(out, "pyodide.asm.js"),
  script
    .replace(ASSIGNMENT, (text, _, name) => (unused.has(name) ? "" : text))
    .replace(DECLARATION, (text, name) => (unused.has(name) ? "" : text)),
);
