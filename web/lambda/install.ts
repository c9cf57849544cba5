/** OCaml's Lambda as a source language. */

import { lazyView } from "../shell/lazy-view";
import { moduleViews } from "../shell/views";
import { languages } from "../source/languages";
import { parts } from "../source/SourcePane";
import { language } from "../source/state";
import { LambdaNote } from "./LambdaNote";
import { lambda } from "./language";

export function installLambda(): void {
  languages.push(lambda);
  parts.unshift(LambdaNote);
  moduleViews.splice(1, 0, {
    id: "wax",
    label: "Wax",
    Content: lazyView(async () => (await import("./WaxView")).WaxView),
    isOffered: () => language.value === lambda,
  });
}
