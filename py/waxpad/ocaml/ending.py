"""The `main` of a program that has something to do when its top-level code ends."""

from collections.abc import Mapping, Set

from waxpad.ocaml import effects, library
from waxpad.ocaml.layout import FIELD, Lines, listed
from waxpad.ocaml.linking import Program

_CAUGHT = f"{FIELD}uncaught"


def runtime_for(program: Program) -> Mapping[str, library.Item]:
    """The units that ocamlc would link decide the first id, and how an unhandled effect ends."""
    items = library.runtime()
    if program.next_id is not None:
        counter = items["rt_next_id"]
        text = counter.text.replace("= 1;", f"= {program.next_id};")
        items = {**items, counter.name: counter._replace(text=text)}
    named = (name for unit in program.units for name in (unit.name, *unit.mentions))
    if not program.is_whole or effects.UNIT in named:
        return items
    fatal = items["rt_unhandled_unlinked"]
    text = fatal.text.replace(fatal.name, "rt_unhandled")
    return {**items, "rt_unhandled": fatal._replace(text=text, needs=fatal.needs - {fatal.name})}


def _wording(used: Set[str], program: Program) -> str:
    # A lone dump that has effects stands for a program with Effect, which brings Printexc.
    if program.has_printexc if program.is_whole else "Unhandled" in used:
        show = "rt_float_argument" if "float" in used else "rt_escaped_argument"
        return f"rt_printexc_text({_CAUGHT}, {show})"
    return f"rt_exception_text({_CAUGHT})"


def main(used: Set[str], program: Program) -> Lines | None:
    """`used` has the names that the top-level code reaches. With none of these, it is `main`."""
    line = listed("rt_join(", ['"Fatal error: exception "', _wording(used, program), '"\\n"'], ")")
    report: Lines = [f"let {_CAUGHT} = _ as &block;"]
    if program.is_whole:
        finish: Lines = ["rt_flush_channels();"] if "rt_put" in used else []
        report += finish
        if "rt_named_values" in used:
            finish, report[1:] = ["rt_at_exit();"], [f"rt_handle_uncaught({_CAUGHT});"]
        report.append(f"rt_fatal_error({line});")
    else:
        finish = ["rt_run_exit_actions();"] if "rt_exit_actions" in used else []
        report += [*finish, f"stdlib_print_string({line});", f"throw ocaml_exception({_CAUGHT});"]
    handlers: Lines = ["program_exit => { return; }"] if "program_exit" in used else []
    if "ocaml_exception" in used:
        handlers += ["ocaml_exception => {", report, "}"]
    body: Lines = ["toplevel();", *finish]
    if handlers:
        body = ["try {", body, "} catch {", handlers, "}"]
    return ["#[export]", "fn main() {", body, "}"] if handlers or finish else None
