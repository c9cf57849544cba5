import { StreamLanguage } from "@codemirror/language";
import type { Language } from "./language";

const STRING = /^"(?:[^"\\]|\\.)*"?|^'(?:[^'\\]|\\[^']+|\\')'/;
const KINDS = /^\[(?:int|float|int32|int64|nativeint|gen|addr)\]|^: (?:int|float)\b/;
const ATOM = /^[^\s()[\]",]+/;
const KEYWORD =
  /^(?:let|letrec|function|apply|if|seq|while|for|to|downto|switch\*?|stringswitch|case|default:|catch|with|exit|try|raise|reraise|raise_notrace|assign|setglobal|global)$/;

/** A primitive is known by its place, which is first in its parentheses. */
const syntax = StreamLanguage.define<{ isFirst: boolean }>({
  name: "lambda",
  startState: () => ({ isFirst: false }),
  token(stream, state) {
    if (stream.eatSpace()) return null;
    // The examples quote their OCaml above the dump, where the reader skips any text.
    if (stream.sol() && stream.match(/^;.*/)) return "comment";
    const { isFirst } = state;
    state.isFirst = stream.peek() === "(";
    if (stream.match(STRING)) return "string";
    if (stream.match(KINDS)) return "typeName";
    if (stream.match(/^\/\d+/)) return "comment";
    if (stream.match(/^[^\s()[\]",/]+(?=\/\d)/)) return null;
    if (!stream.match(ATOM)) {
      stream.next();
      return "operator";
    }
    const atom = stream.current();
    if (KEYWORD.test(atom)) return "keyword";
    if (/^-?\d/.test(atom)) return "number";
    if (/^(?:int|float|tag)$|\w!$/.test(atom)) return "typeName";
    if (stream.match(/^ =/, false)) return null;
    return isFirst ? "variableName.function" : atom.startsWith("=") ? "operator" : null;
  },
});

export const lambda: Language = {
  id: "lambda",
  label: "Lambda",
  syntax,
  isTranslated: true,
  libraryStart: /^\(setglobal\s+(?:Stdlib[!_]|Camlinternal)/m,
  note: "From OCaml 4.14 to 5.3. To open your own, run `waxpad link file.ml`.",
};
