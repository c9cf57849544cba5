// What the build (py/waxpad_build/node/bundle.mjs) provides.

/** A built file: its absolute, content-hashed address, and its size before any HTTP compression. */
interface BuiltAsset {
  readonly url: string;
  readonly size: number;
}

interface CheckedAsset extends BuiltAsset {
  /** In base64. */
  readonly sha256: string;
}

declare module "waxpad:workers" {
  /** One worker for each web/workers/NAME.ts but the runner. Only the page can import this. */
  export const workers: Readonly<Record<string, BuiltAsset> & Record<WorkerName, BuiltAsset>>;
  type WorkerName = "compiler" | "script-runner" | "optimiser";
  /** The HTML of the sandbox's frame, with the runner's script. */
  export const frameDocument: string;
}

declare module "waxpad:zip" {
  /** The texts of the bundles of web/features/files/zip/runtime. */
  export const consoleScript: string;
  export const hostScript: string;
  export const wasiScript: string;
}

declare module "waxpad:python" {
  /** Changes whenever the compiler or the Python beneath it does. */
  export const version: string;
  /** Pyodide's script and binary, and the zip of the Python modules that a first compile needs. */
  export const python: Readonly<Record<"runtime" | "wasm" | "image", CheckedAsset>>;
  /** The compiler's answers about each example, with the length of its text. */
  export const recordings: readonly { url: string; length: number }[];
  /** Options for `loadPyodide` that keep all its requests on this site. */
  export const pyodideOptions: NonNullable<Parameters<typeof import("pyodide").loadPyodide>[0]>;
}

declare module "waxpad:tour" {
  /** The compiler's answers about each program and each exercise's start in the tour. */
  export const recordings: typeof import("waxpad:python").recordings;
}

declare module "*.css";
declare module "waxpad:reference" {
  /** A file of docs/. */
  export interface Page {
    name: string;
    title: string;
    text: string;
    /** The pages for those who work on Waxpad are only there for the links to them. */
    isListed: boolean;
  }

  /** py/waxpad/reference/entry.py describes what is written, and the build derives the rest. */
  export interface Instruction {
    key: string;
    name: string;
    group: string;
    about: string;
    words: string;
    stack: string;
    /** Each with the arguments that show it, and the WAT if that is not the example's. */
    traps: { when: string; args: string[]; wat?: string }[];
    /** In Wax, if that has one. */
    spelling: string | null;
    opcode: string;
    origin: string;
    link: string;
    example: { wat: string; wax: string; args: string[] };
    result: string;
  }

  export const pages: Page[];
  export const instructions: Instruction[];
  /** Of the pages, by file name. Resolve an address against `import.meta.url`. */
  export const pictures: Record<string, string | undefined>;
}

declare module "*.wax" {
  const text: string;
  export default text;
}
declare module "*.wast" {
  const text: string;
  export default text;
}
declare module "*.wat" {
  const text: string;
  export default text;
}
declare module "*.lambda" {
  const text: string;
  export default text;
}
declare module "*/main.js" {
  /** Of an example, imported as text. */
  const text: string;
  export default text;
}
declare module "*.lambda" {
  const text: string;
  export default text;
}
declare module "*.ml" {
  const text: string;
  export default text;
}
declare module "*.md" {
  const text: string;
  export default text;
}
declare module "*.svg" {
  /** Relative to the importing script: resolve it against `import.meta.url`. */
  const address: string;
  export default address;
}
declare module "*.png" {
  /** Relative to the importing script: resolve it against `import.meta.url`. */
  const address: string;
  export default address;
}

/** A second copy to the bundler, which would otherwise put fflate's zips in the first download. */
declare module "fflate?zip" {
  export * from "fflate";
}
