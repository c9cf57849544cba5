"""The `main` of a program that has something to do when its top-level code ends."""

from collections.abc import Mapping, Set

from waxpad.ocaml import effects, library
from waxpad.ocaml.layout import FIELD, Lines
from waxpad.ocaml.linking import Program

_CAUGHT = f"{FIELD}uncaught"


def runtime_for(program: Program) -> Mapping[str, library.Item]:
    """How an unhandled effect ends depends on whether ocamlc would link the module Effect."""
    items = library.runtime()
    named = (name for unit in program.units for name in (unit.name, *unit.mentions))
    if not program.is_whole or effects.UNIT in named:
        return items
    fatal = items["rt_unhandled_unlinked"]
    text = fatal.text.replace(fatal.name, "rt_unhandled")
    return {**items, "rt_unhandled": fatal._replace(text=text)}


def main(used: Set[str], program: Program) -> Lines | None:
    """`used` has the names that the top-level code reaches. With none of these, it is `main`."""
    if program.is_whole:
        finish: Lines = ["rt_flush_channels();"] if "rt_put" in used else []
        report: Lines = [f"let {_CAUGHT} = _ as &block;", *finish]
        if "rt_named_values" in used:
            finish, report[1:] = ["rt_at_exit();"], [f"rt_handle_uncaught({_CAUGHT});"]
        wording = "rt_printexc_text" if program.has_printexc else "rt_exception_text"
        report.append(f"rt_fatal_error(rt_fatal_line({wording}({_CAUGHT})));")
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
