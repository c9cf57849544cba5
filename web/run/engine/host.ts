/** `import "host"`: see docs/host.md. Python's interpreter has the same module. */

import type { Output } from "./output";
import { showF32, showF64 } from "./values";

export function hostModule(output: Output): WebAssembly.ModuleImports {
  return {
    print_i32: (value: number) => output.write(`${value}\n`),
    print_i64: (value: bigint) => output.write(`${value}\n`),
    print_f32: (value: number) => output.write(`${showF32(value)}\n`),
    print_f64: (value: number) => output.write(`${showF64(value)}\n`),
    print_char: (code: number) => output.write(characterOf(code)),
    print_byte: (byte: number) => output.writeByte(byte & 0xff),
  };
}

function characterOf(code: number): string {
  const isScalar = code >= 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return isScalar ? String.fromCodePoint(code) : "\ufffd";
}
