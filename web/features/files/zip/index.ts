/** Downloads the project as a zip that runs on any static host. */

import { strFromU8, strToU8, zipSync } from "fflate?zip";
import { consoleScript, hostScript, wasiScript } from "waxpad:zip";
import { sources } from "../../../core/compiler/state";
import { javascript, languageOfFile, stemOf } from "../../../core/languages";
import { complain, dismissNotice } from "../../../core/page/notices";
import { documents, mainScript } from "../../../core/project/state";
import { scriptJob } from "../../../core/run/script-job";
import { starterScript } from "../../../core/run/starter-script";
import { download } from "../../../ui/download";
import { MAIN_SCRIPT, type ScriptJob } from "../../../workers/protocols/script";
import { BUILT_IN, CONSOLE_FILE, fileOf, INDEX_FILE, indexPage, PAGE_FILES } from "./index-page";
import { digestOf, type ZippedProject } from "./runtime/shared";

export async function downloadZip(): Promise<void> {
  dismissNotice("files");
  const all = documents.peek();
  const title = stemOf((all.find((each) => each.isModule) ?? all[0]).name.peek());
  try {
    download(zipSync(await contents(title)) as BlobPart, `${title}.zip`, "application/zip");
  } catch (error) {
    complain(`The zip was not made. ${(error as Error).message}`);
  }
}

async function contents(title: string): Promise<Record<string, Uint8Array>> {
  const files: Record<string, Uint8Array> = {};
  for (const document of documents.peek()) {
    const name = document.name.peek();
    if (PAGE_FILES.includes(name.toLowerCase())) {
      throw new Error(`It has its own “${name}”, so rename yours first.`);
    }
    if (!document.kind.peek().binary) files[name] = document.bytes();
  }
  const [job, starter] = await Promise.all([
    scriptJob(sources.peek()),
    mainScript.peek() ? null : starterScript(),
  ]);
  Object.assign(files, job.files, starter && { [MAIN_SCRIPT]: strToU8(starter) });
  const scripts = Object.entries(files)
    .filter(([name]) => languageOfFile(name) === javascript)
    .map(([, bytes]) => strFromU8(bytes));
  const used = BUILT_IN.filter((module) =>
    scripts.some((text) => new RegExp(`["'\`]${module}["'\`]`).test(text)),
  );
  const added = {
    [INDEX_FILE]: indexPage(title, used),
    [CONSOLE_FILE]: consoleScript,
    ...(used.includes("host") && { [fileOf("host")]: hostFor(job) }),
    ...(used.includes("wasi") && { [fileOf("wasi")]: wasiScript }),
  };
  for (const [name, text] of Object.entries(added)) files[name] = strToU8(text);
  return files;
}

function hostFor({ files, modules }: ScriptJob): string {
  const project: ZippedProject = { modules: {} };
  for (const [name, facts] of Object.entries(modules)) {
    project.modules[digestOf(files[name])] = facts;
  }
  return `const zippedProject = JSON.parse(${JSON.stringify(JSON.stringify(project))});\n${hostScript}`;
}
