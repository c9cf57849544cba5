/**
 * A project as links and drafts store it: one text, and in the key `dir` how to read it. That is a
 * language for one module alone, and `files` for anything more.
 */

import { fromBase64, toBase64 } from "../../workers/common/base64";
import { byteData, languageNamed, languageOfFile } from "../languages";
import { type Binary, Document } from "../project/document";
import { filesFault } from "../project/file-rules";
import { Project, type Settings } from "../project/project";
import { unescapeValue } from "./escapes";

export const FILES = "files";

/** Of a larger binary that is alone, only the name and the size are stored. */
export const MAX_STORED_BYTES = 512 * 1024;

/** The text of a binary is this, as JSON. */
interface StoredBinary {
  version: 1;
  name: string;
  size: number;
  base64?: string;
}

/** The text of several files is a list of these, as JSON. */
type StoredFile = { name: string } & ({ text: string } | { base64: string } | { size: number });

export class BadProject extends Error {}

/** The value of `dir`. */
export function storedKind({ documents }: Project): string {
  const [first, second] = documents.value;
  return second || !first.isModule ? FILES : first.kind.value.language.id;
}

export function storedText(project: Project): string {
  const documents = project.documents.value;
  if (storedKind(project) === FILES) return JSON.stringify(documents.map(storedFile));
  const [document] = documents;
  const { binary } = document.kind.value;
  if (!binary) return document.text.value.toString();
  const { size, bytes } = binary;
  const base64 = bytes && size <= MAX_STORED_BYTES ? toBase64(bytes) : undefined;
  return JSON.stringify({
    version: 1,
    name: document.givenName.value ?? "",
    size,
    base64,
  } as StoredBinary);
}

const encoded = new WeakMap<Binary, string>();

function storedFile(document: Document): StoredFile {
  const { name, kind } = document;
  const { binary } = kind.value;
  if (binary && document.isStoredByName) return { name: name.value, size: binary.size };
  if (!binary?.bytes) return { name: name.value, text: document.savedText() };
  const base64 = encoded.get(binary) ?? toBase64(binary.bytes);
  encoded.set(binary, base64);
  return { name: name.value, base64 };
}

/** Throws `BadProject` for files that cannot be one. */
export function projectFrom(text: string, settings: Settings = {}): Project {
  if (settings.dir !== FILES) return new Project([documentFrom(text, settings.dir)], settings);
  const documents = parsedFiles(text).map(documentOf);
  const fault = filesFault(documents);
  if (fault) throw new BadProject(fault);
  const made = new Project(documents, settings);
  const named = (escaped = "") =>
    documents.find(({ name }) => name.peek() === unescapeValue(escaped));
  made.shown.value = named(settings.file) ?? documents[0];
  made.lastModule.value = named(settings.module);
  return made;
}

function parsedFiles(text: string): StoredFile[] {
  const isFile = (file: Record<string, unknown>) =>
    typeof file.name === "string" &&
    (typeof (file.base64 ?? file.text) === "string" ||
      (typeof file.size === "number" && languageOfFile(file.name).isBinary));
  try {
    const files = JSON.parse(text);
    if (files.every(isFile)) return files;
  } catch {
    // It is refused below.
  }
  throw new BadProject("It is not a list of files, each with a name and a text.");
}

function documentOf(file: StoredFile): Document {
  const language = languageOfFile(file.name);
  if (language.isBinary && "size" in file && !("base64" in file)) {
    return new Document("", { language, binary: { size: file.size, bytes: null } }, file.name);
  }
  if (!("base64" in file && file.base64 !== null)) {
    return new Document(
      language.isBinary ? "" : (file as { text: string }).text,
      { language },
      file.name,
    );
  }
  try {
    const bytes = fromBase64(file.base64);
    const binary = { size: bytes.length, bytes };
    if (language.isBinary) return new Document("", { language, binary }, file.name);
    if (language.role === "data")
      return new Document("", { language: byteData, binary }, file.name);
    return new Document(
      new TextDecoder("utf-8", { fatal: true }).decode(bytes),
      { language },
      file.name,
    );
  } catch {
    throw new BadProject(`The bytes of “${file.name}” are damaged.`);
  }
}

function documentFrom(text: string, dir: string | undefined): Document {
  const language = languageNamed(dir);
  if (!language.isBinary) return new Document(text, { language });
  try {
    const { version, name, size, base64 }: StoredBinary = JSON.parse(text);
    if (version === 1 && typeof name === "string" && typeof size === "number") {
      const bytes = base64 === undefined ? null : fromBase64(base64);
      return new Document("", { language, binary: { size: bytes?.length ?? size, bytes } }, name);
    }
  } catch {
    // The page reports a binary language with no binary as a damaged link.
  }
  return new Document("", { language });
}
