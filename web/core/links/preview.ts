/**
 * The key `preview`: `1.SUM.DATA`, with a `Preview` or a `ScriptPreview` in JSON, packed like `code`.
 * Anyone can write one, so it is read only if it has exactly that shape.
 */

import { fromBase64 } from "../../workers/common/base64";
import type {
  HelperPlan,
  Library,
  Plan,
  Preview,
  ScriptModule,
  ScriptPreview,
  Signature,
  Slot,
} from "../../workers/protocols/requests.generated";
import type { Settings } from "../project/project";
import { checksum, codeSum, compileSettings } from "./checksum";
import { decodeText, digitsOf } from "./codec";
import { parseFragment } from "./fragment";

const VERSION = "1";
const MAX_UNPACKED_BYTES = 64 * 1024;
/** Chat programs take about this much. Only a link that stays within it gets a preview. */
export const MAX_PREVIEWED_LINK = 4000;

/** The sum ties it to the rest, so that damage or an edit by hand is not taken for a forgery. */
export function previewValue(data: string, settings: Settings): string {
  const sum = checksum([data, codeSum(settings), ...compileSettings(settings)]);
  return `${VERSION}.${sum}.${data}`;
}

export function withoutPreview(link: string): string {
  const { preview, ...others } = parseFragment(new URL(link).hash);
  const pairs = Object.entries(others).map((pair) => pair.join("="));
  return preview === undefined ? link : `${link.split("#")[0]}#${pairs.join("&")}`;
}

/** Null if the link has none, or one that is damaged, of another version or not for this browser. */
export function readPreview(settings: Settings): Preview | ScriptPreview | null {
  const value = (settings.preview ?? "").split(".", 3).map(digitsOf).join(".");
  const data = value.split(".")[2];
  if (!data || value.length > MAX_PREVIEWED_LINK || value !== previewValue(data, settings)) {
    return null;
  }
  try {
    const preview: Preview | ScriptPreview = JSON.parse(decodeText(data, MAX_UNPACKED_BYTES).text);
    if (!isPreview(preview)) return null;
    // What the engine refuses runs on the interpreter, which comes with the compiler.
    const binaries =
      "modules" in preview
        ? preview.modules.map(([wasm]) => wasm)
        : [preview, ...preview.plans[0][1].libraries].map(({ wasm }) => wasm);
    return binaries.every((wasm) => WebAssembly.validate(fromBase64(wasm))) ? preview : null;
  } catch {
    return null;
  }
}

type Check = (value: unknown) => boolean;
type Fields<T> = Record<keyof T, Check>;

const text: Check = (value) => typeof value === "string";
const flag: Check = (value) => typeof value === "boolean";
const count: Check = (value) => Number.isInteger(value) && (value as number) >= 0;
const either =
  (...choices: (Check | string | null | undefined)[]): Check =>
  (value) =>
    choices.some((choice) => (typeof choice === "function" ? choice(value) : choice === value));
const optional = (check: Check) => either(undefined, check);
const list =
  (item: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(item);
const tuple =
  (...items: Check[]): Check =>
  (value) =>
    Array.isArray(value) &&
    value.length === items.length &&
    items.every((item, at) => item(value[at]));
const mapping =
  (item: Check): Check =>
  (value) =>
    value?.constructor === Object && Object.values(value).every(item);
const record =
  <T>(fields: Fields<T>): Check =>
  (value) =>
    value?.constructor === Object &&
    Object.keys({ ...fields, ...value }).every(
      (key) => Object.hasOwn(fields, key) && fields[key as keyof T]((value as T)[key as keyof T]),
    );

/** A runner looks imports up in plain objects, and must not be led to `constructor` and its like. */
const importName: Check = (value) => text(value) && !((value as string) in {});
const slot = record<Slot>({
  kind: either("i32", "i64", "f32", "f64", "v128", "ref", "i8", "i16"),
  type: text,
  name: optional(text),
  nullable: optional(flag),
  heap: either(undefined, count, text),
  top: optional(text),
});
const signature = record<Signature>({ name: text, params: list(slot), results: list(slot) });
const shape = record<NonNullable<HelperPlan["shapes"][number]>>({
  name: text,
  alike: count,
  depth: count,
  element: optional(slot),
  fields: optional(list(slot)),
  size: optional(count),
});
const helper = record<HelperPlan>({
  wasm: text,
  entryType: either(null, count),
  shapes: list(either(null, shape)),
  standIns: mapping(signature),
  texts: mapping(text),
  tags: list(signature),
  functions: list(text),
});
const instance: Fields<Omit<Library, "wasm">> = {
  imports: list(
    record<Plan["imports"][number]>({
      module: importName,
      name: importName,
      by: either("host", "wasi", "js-string", "string-constant", "stand-in", "library"),
      library: optional(count),
    }),
  ),
  hasStart: flag,
  isReactor: flag,
  prefix: text,
  helper: optional(helper),
};
const plan = record<Plan>({
  ...instance,
  exports: list(text),
  entry: either(null, signature),
  memories: list(text),
  blanks: list(
    record<Plan["blanks"][number]>({
      name: importName,
      of: either("global", "memory", "table"),
      slot,
      least: optional(count),
    }),
  ),
  given: mapping(text),
  hasState: flag,
  fault: either(null, text),
  libraries: list(record<Library>({ ...instance, wasm: text })),
  reads: list(either("input", "arguments", "environment", "files")),
});
/** A token's style becomes the name of a class. */
const style: Check = (value) => text(value) && /^\w*$/.test(value as string);
const label = tuple(list(tuple(style, text)), text);
const rows = list(tuple(count, either(null, flag), text, label));
const scriptModule = record<ScriptModule>({
  imports: list(
    record<ScriptModule["imports"][number]>({
      module: text,
      name: text,
      type: text,
      results: count,
    }),
  ),
  hasStart: flag,
  firstMemory: either(null, text),
  helper: optional(helper),
});
const isPreview = either(
  record<Preview>({ file: text, wasm: text, plans: list(tuple(either(null, text), plan)), rows }),
  record<ScriptPreview>({ modules: list(tuple(text, scriptModule)), rows }),
);
