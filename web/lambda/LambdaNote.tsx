import { language } from "../source/state";
import { ViewBar } from "../ui/ViewBar";
import { lambda } from "./language";

export function LambdaNote() {
  if (language.value !== lambda) return null;
  return (
    <ViewBar>
      <p>
        What <code>ocamlc -dlambda -c file.ml</code> prints in OCaml 5.3. Integers are 31 bits wide.
      </p>
    </ViewBar>
  );
}
