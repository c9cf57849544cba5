import type { Extension } from "@codemirror/state";
import { watSyntax } from "../editor/wat-syntax";
import { waxSyntax } from "../editor/wax-syntax";

export interface Language {
  /** Its name in the compiler and in a link's `dir`. */
  id: string;
  label: string;
  syntax: Extension;
  /** How a program exports a function, and imports one that prints, for the hints. */
  exporting?: string;
  printing?: string;
}

export const wax: Language = {
  id: "wax",
  label: "Wax",
  syntax: waxSyntax,
  exporting: "#[export]",
  printing: 'import "host" fn print_i32(n: i32);',
};
export const wat: Language = {
  id: "wat",
  label: "WAT",
  syntax: watSyntax,
  exporting: '(export "main")',
  printing: '(import "host" "print_i32" (func $print (param i32)))',
};

/** An opened .wasm file; see binary.ts. It is not in the menu. */
export const wasm: Language = { id: "wasm", label: "Wasm binary", syntax: [] };

export const languages: Language[] = [wax, wat, wasm];

export function languageNamed(id: string | undefined): Language {
  return languages.find((language) => language.id === id) ?? wax;
}
