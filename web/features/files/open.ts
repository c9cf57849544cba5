/** Files from the user's disk. If any is refused, the page stays as it was. */

import { extensionOf } from "../../core/languages";
import { MAX_SOURCE_BYTES } from "../../core/limits";
import { projectFrom } from "../../core/links/stored";
import { openProject } from "../../core/navigation/address";
import { changeFiles } from "../../core/page/change-files";
import { complain } from "../../core/page/notices";
import { fileOpeners, fileTaker, moduleView } from "../../core/page/registries";
import type { Document } from "../../core/project/document";
import { binariesFault, countFault, filesFault, sizeFault } from "../../core/project/file-rules";
import { Project } from "../../core/project/project";
import { documents, hasFiles } from "../../core/project/state";
import { MAIN_SCRIPT } from "../../workers/protocols/script";
import { readBinary } from "./read-binary";
import { Refusal, readFile } from "./read-file";
import { unzipped } from "./unzipped";

const FROM_OCAML =
  "Waxpad reads OCaml's Lambda, which this command writes: waxpad file.ml -o file.lambda";

/** Opens files as a new project. Scripts and data with no module join the one that is open. */
export async function openFiles(chosen: File[]): Promise<void> {
  const zipped = await unzipped(chosen);
  const files = zipped ?? chosen;
  const [first, second] = files;
  const extension = first && !second ? extensionOf(first.name) : "";
  if (extension === "ml") return complain(`“${first.name}” was not opened. ${FROM_OCAML}`);
  const open = openerOf(files);
  if (open) return open();
  const read = await readAll(files, "opened");
  if (!read) return;
  const joins = !read.some(({ isModule }) => isModule) || read.every(isAwaited);
  if (joins && !zipped) return add(read);
  const fault = (second || zipped) && filesFault(read);
  if (fault) return complain(`The files were not opened. ${fault}`);
  // The program's own file is the one to begin reading at.
  const rank = ({ name, isModule }: Document) =>
    name.peek() === MAIN_SCRIPT ? 0 : isModule ? 1 : 2;
  openProject(
    new Project(
      read.sort((a, b) => rank(a) - rank(b)),
      { view: moduleView.peek() },
    ),
  );
  // This spares waiting for the compiler to say that it lacks the bytes.
  if (read[0].kind.peek().language.isBinary && read[0].isModule) await readBinary(read[0]);
}

/** For one file that is no program, such as a lesson, alone or with pictures. */
function openerOf(files: File[]): (() => void) | undefined {
  const pictures = files.filter(({ type }) => type.startsWith("image/"));
  const [file, second] = files.filter((each) => !pictures.includes(each));
  const opener = file && !second ? fileOpeners.get(extensionOf(file.name)) : undefined;
  return opener && (() => opener(file, pictures));
}

/** Whether the open project has kept only the name of this binary. */
function isAwaited({ servedName }: Document): boolean {
  const old = documents.peek().find((each) => each.servedName === servedName);
  return hasFiles.peek() && old?.kind.peek().binary?.bytes === null;
}

export async function addFiles(files: File[]): Promise<void> {
  const read = await readAll(files, "added");
  if (read) add(read);
}

/** Where there are tabs, files join them. A lesson file or a project's zip is still opened. */
export async function dropFiles(files: File[]): Promise<void> {
  const taker = fileTaker.peek();
  if (taker) return taker.take(files);
  const joins = hasFiles.peek() && !openerOf(files) && !(await unzipped(files));
  return joins ? addFiles(files) : openFiles(files);
}

export function closeFile(): void {
  openProject(projectFrom(""));
}

/** A file takes the place of one with its name, as a module does of another with its stem. */
function add(added: Document[]): void {
  const before = documents.peek();
  const kept = before.map((old) => added.find((each) => each.servedName === old.servedName) ?? old);
  const next = [...kept, ...added.filter((each) => !kept.includes(each))];
  const replaced = before
    .filter((old) => !next.includes(old))
    .map(({ name }) => `“${name.peek()}”`);
  const loss = replaced.length > 0 ? `Replaced ${replaced.join(", ")}.` : undefined;
  const fault = changeFiles(next, added[0], loss);
  if (fault) complain(`Nothing was added. ${fault}`);
}

/** Before anything is read, so that a folder of videos is refused at once. */
function sizesFault(files: File[]): string | null {
  const isLargeBinary = ({ name, size }: File) =>
    extensionOf(name) === "wasm" && size > MAX_SOURCE_BYTES;
  const total = (some: File[]) => some.reduce((sum, { size }) => sum + size, 0);
  const binaries = total(files.filter(isLargeBinary));
  return binariesFault(binaries) ?? sizeFault(total(files) - binaries);
}

async function readAll(files: File[], verb: string): Promise<Document[] | null> {
  const excess = files.length > 1 && (countFault(files.length) ?? sizesFault(files));
  if (excess) complain(`The files were not ${verb}. ${excess}`);
  if (excess || files.length === 0) return null;
  const read: Document[] = [];
  for (const file of files) {
    try {
      read.push(await readFile(file));
    } catch (error) {
      const reason = error instanceof Refusal ? error.message : "The browser could not read it.";
      complain(`“${file.name}” was not ${verb}. ${reason}`);
      return null;
    }
  }
  return read;
}
