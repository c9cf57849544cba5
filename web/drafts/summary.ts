import { focus, text } from "../source/state";
import type { Content, Summary } from "./store";

const LONGEST_LINE = 100;
/** How much of the text's start is searched for a title. */
const HEAD = 2000;

/** Describes the editor's text, which is `content`. */
export function summarise(id: string, savedAt: number, content: Content): Summary {
  const shown = text.peek();
  const head = content.text.slice(0, HEAD);
  const line = shown.lineAt(Math.min(focus.peek().from, shown.length)).text;
  const isBinary = /&dir=wasm(&|$)/.test(content.settings);
  return {
    id,
    savedAt,
    title: shortened(isBinary ? /"name":"(.*?)","size"/.exec(head)?.[1] : titleOf(head)),
    excerpt: isBinary ? "" : shortened(line),
    lines: shown.lines,
    characters: content.text.length + content.settings.length,
  };
}

/** The opening comment, or else the first function, or else the first line. */
function titleOf(head: string): string | undefined {
  const comment = /^\s*(?:\/\/+|;;+)[ \t]*(\S.*)/.exec(head)?.[1];
  return comment ?? /\bfn [^\s(]+|\bfunc \$[^\s()]+/.exec(head)?.[0] ?? /\S.*/.exec(head)?.[0];
}

function shortened(line = ""): string {
  return line.trim().slice(0, LONGEST_LINE);
}
