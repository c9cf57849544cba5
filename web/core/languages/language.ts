import type { Language as Syntax } from "@codemirror/language";

/** All that the page knows of a language. Nothing else may branch on which language it is. */
export interface Language {
  /** Its name in the compiler and in a link's `dir`, and its files' extension. */
  id: string;
  label: string;
  /** Its colours, and how it writes a comment. */
  syntax?: Syntax;
  /** One level of it, unless that is four spaces. */
  indentation?: string;
  /** What its documents are to a project, unless they are modules. */
  role?: "script" | "data";
  /** Its documents are bytes, which cannot be edited. */
  isBinary?: boolean;
  /** The compiler can print it, so it can be formatted and converted to. */
  isPrintable?: boolean;
  /** It is compiled by way of generated Wax, which gets a view. */
  isTranslated?: boolean;
  /** Matches where a linked library begins in a source, after the user's own code. */
  libraryStart?: RegExp;
  /** It holds several modules and assertions about them. It is tested, and nothing imports it. */
  isTestScript?: boolean;
  /** What the editor can ask: the outline, hover and fixes, or also all that needs names. */
  assistance?: "syntax" | "names";
  /** What is typed to open completions, to narrow them, and to show a call's parameters. */
  triggers?: { completion: RegExp; word: RegExp; argument: RegExp };
  /** A remark above the editor, with code in backticks. */
  note?: string;
  /** How a program exports a function, and imports one that prints, for the hints. */
  exporting?: string;
  printing?: string;
}
