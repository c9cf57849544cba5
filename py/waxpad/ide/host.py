"""The functions of `import "host"` as Wax declares them, and the edit that imports one."""

from waxpad.base.diagnostics import Edit
from waxpad.ide.analysis import Analysis
from waxpad.ide.entries import Entry
from waxpad.syntax import fields

_DECLARATIONS = {
    "print_i32(n: i32)": "Prints a signed number and a newline.",
    "print_i64(n: i64)": "Prints a signed number and a newline.",
    "print_f32(x: f32)": "Prints a number and a newline.",
    "print_f64(x: f64)": "Prints a number and a newline.",
    "print_char(code: i32)": "Prints the character with that code point.",
    "print_byte(byte: i32)": "Prints one byte of UTF-8.",
    "print_str(text: &array)": "Prints a string, with no newline.",
    "print_mem(address: i32, length: i32)": "Prints UTF-8 from the first memory.",
    "time() -> f64": "The milliseconds since the instance was made.",
    "random() -> f64": "A number from 0 up to, but not including, 1.",
    "random_below(bound: i32) -> i32": "A whole number from 0 up to, but not including, the bound.",
    "random_seed(seed: i32)": "Starts the sequence that belongs to the seed.",
    "canvas(width: i32, height: i32)": "Shows a black canvas.",
    "set_pixel(x: i32, y: i32, rgb: i32)": "Colours a pixel `0xRRGGBB`.",
    "fill_rect(x: i32, y: i32, width: i32, height: i32, rgb: i32)": "Colours a rectangle.",
    "draw_mem(address: i32)": "Fills the canvas from the first memory, an `i32` for each pixel.",
    "animate(frame: &func, per_second: i32)": "Calls `frame` that often, once this call is over.",
    "pointer_x() -> i32": "The column that the pointer was last on.",
    "pointer_y() -> i32": "The row that the pointer was last on.",
    "pointer_down() -> i32": "1 while the pointer is pressed.",
    "key_down(key: i32) -> i32": "1 while the key, given as its character, is held.",
}


def _entry(declaration: str, about: str) -> Entry:
    name, _, tail = declaration.partition("(")
    params, _, rest = tail.partition(")")
    return Entry(name, "fn", rest, tuple(filter(None, params.split(", "))), about)


HOST_FUNCTIONS = {entry.name: entry for entry in map(_entry, _DECLARATIONS, _DECLARATIONS.values())}


def host_function(module: str, name: str) -> Entry | None:
    return HOST_FUNCTIONS.get(name) if module == "host" else None


def import_edit(analysis: Analysis, function: Entry) -> Edit:
    """Adds to the first `import "host" { … }`, or else to the top of the text."""
    declaration = f"fn {function.name}{function.detail};"
    for number in analysis.items_with('"host"'):
        item, base = analysis.items[number], analysis.starts[number]
        for node in item.fields:
            if isinstance(node, fields.Import) and node.module.value == b"host":
                if not node.braced:
                    at = base + node.start
                    return Edit(at, at, f'import "host" {declaration}\n')
                at = base + len(item.text[: node.end - 1].rstrip())
                is_one_line = "\n" not in item.text[node.start : node.end]
                return Edit(at, at, (" " if is_one_line else "\n    ") + declaration)
    return Edit(0, 0, f'import "host" {declaration}\n\n')
