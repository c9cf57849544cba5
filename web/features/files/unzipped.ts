/** The project in what Download .zip made, whether that is still a zip or has been unpacked. */

import { extensionOf, languageOfFile, stemOf } from "../../core/languages";
import { MAX_BINARY_BYTES, MAX_PROJECT_BYTES } from "../../core/limits";
import { CONSOLE_FILE, PAGE_FILES } from "./zip/index-page";

const MOST_BYTES = MAX_BINARY_BYTES + MAX_PROJECT_BYTES;

/** Null for any other files, and for a zip that is damaged or too large. */
export async function unzipped(files: File[]): Promise<File[] | null> {
  const isZip = files.length === 1 && extensionOf(files[0].name) === "zip";
  return isZip ? unpack(files[0]).catch(() => null) : projectAmong(files);
}

async function unpack(zip: File): Promise<File[] | null> {
  if (zip.size > MOST_BYTES) return null;
  const { unzipSync } = await import("fflate?zip");
  const bytes = new Uint8Array(await zip.arrayBuffer());
  const listed: { name: string; originalSize: number }[] = [];
  // This lists the entries and unpacks none.
  unzipSync(bytes, { filter: (entry) => !listed.push(entry) });
  const wanted = projectAmong(listed);
  const size = wanted?.reduce((sum, { originalSize }) => sum + originalSize, 0) ?? 0;
  if (!wanted || size > MOST_BYTES) return null;
  const names = new Set(wanted.map(({ name }) => name));
  const contents = unzipSync(bytes, { filter: ({ name }) => names.has(name) });
  return [...names].map((name) => new File([contents[name] as BlobPart], name));
}

/** Leaves out the web page, and each binary that was compiled from a source beside it. */
function projectAmong<T extends { name: string }>(files: T[]): T[] | null {
  if (!files.some(({ name }) => name === CONSOLE_FILE)) return null;
  const compiled = files.filter(({ name }) => isSource(name)).map(({ name }) => stemOf(name));
  const made = new Set([...PAGE_FILES, ...compiled.map((stem) => `${stem}.wasm`)]);
  const own = files.filter(({ name }) => !made.has(name));
  return own.length > 0 ? own : null;
}

function isSource(name: string): boolean {
  const { role, isBinary, isTestScript } = languageOfFile(name);
  return !role && !isBinary && !isTestScript;
}
