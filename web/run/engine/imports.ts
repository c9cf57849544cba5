import { hostModule } from "./host";
import type { Output } from "./output";

export class MissingImport extends Error {}

/** The modules that a program can import, each made afresh for a run. */
const providers: Record<string, (output: Output) => WebAssembly.ModuleImports> = {
  host: hostModule,
};

export function importsFor(module: WebAssembly.Module, output: Output): WebAssembly.Imports {
  const provided = new Map(Object.entries(providers).map(([name, make]) => [name, make(output)]));
  for (const wanted of WebAssembly.Module.imports(module)) {
    if (Object.hasOwn(provided.get(wanted.module) ?? {}, wanted.name)) continue;
    throw new MissingImport(
      `The program imports “${wanted.name}” from “${wanted.module}”, which Waxpad does not ` +
        `provide. The module “host” has ${Object.keys(provided.get("host") ?? {}).join(", ")}.`,
    );
  }
  return Object.fromEntries(provided);
}
