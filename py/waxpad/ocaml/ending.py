"""The `main` of a program that has something to do when its top-level code ends."""

from collections.abc import Set

from waxpad.ocaml.layout import FIELD, Lines

_CAUGHT = f"{FIELD}uncaught"


def main(used: Set[str], is_whole: bool) -> Lines | None:
    """`used` has the names that the top-level code reaches. With none of these, it is `main`."""
    if is_whole:
        finish: Lines = ["rt_flush_channels();"] if "rt_put" in used else []
        finish = ["rt_at_exit();"] if "rt_named_values" in used else finish
        report: Lines = ["rt_fatal_exception(_);"]
    else:
        finish = ["rt_run_exit_actions();"] if "rt_exit_actions" in used else []
        report = [
            f"let {_CAUGHT} = _;",
            *finish,
            f"rt_report_uncaught({_CAUGHT} as &block);",
            f"throw ocaml_exception({_CAUGHT});",
        ]
    handlers: Lines = ["program_exit => { return; }"] if "program_exit" in used else []
    if "ocaml_exception" in used:
        handlers += ["ocaml_exception => {", report, "}"]
    body: Lines = ["toplevel();", *finish]
    if handlers:
        body = ["try {", body, "} catch {", handlers, "}"]
    return ["#[export]", "fn main() {", body, "}"] if handlers or finish else None
