"""`waxpad run`: run a WASI command, or call an export, on the interpreter."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from waxpad.base.render import place, visible
from waxpad.base.spans import Lines
from waxpad.cli.compiler import Compiler
from waxpad.cli.files import STANDARD_STREAM, read_input
from waxpad.cli.invocation import check_flags, invocation_of, takes_words
from waxpad.cli.neighbours import Linked, link_neighbours
from waxpad.cli.status import OK, REJECTED, TRAPPED, Failure
from waxpad.cli.timeout import time_limit
from waxpad.machine import CallError, Instance, LinkError, Trap
from waxpad.machine.errors import Exit
from waxpad.machine.hosts import Host
from waxpad.running.instances import instantiate_members
from waxpad.running.plan import default_export
from waxpad.running.program import Program
from waxpad.wasm.debug.sections import Sections
from waxpad.wasm.origins import Place
from waxpad.wasm.provided import initializer_of

_FRAMES_SHOWN = 12
_FRAMES_SHOWN_WITH_LINES = 32  # Rust's panic alone takes ten


def main(options: Namespace) -> int:
    with ExitStack() as afterwards:
        return _run(options, afterwards)


def _run(options: Namespace, afterwards: ExitStack) -> int:
    path, *arguments = options.operands
    compiler = Compiler(options)
    source = read_input(path, options.language)
    linked = link_neighbours(source, compiler)
    modules = [member.program.module for member in reversed(linked.members)]
    module = modules[0]
    name = default_export(module) if options.call is None else options.call
    has_set_up = module.start is not None or initializer_of(module) is not None
    if name is None and (arguments or not has_set_up):
        raise Failure(f"{source.name} exports no function to call")
    is_command = takes_words(modules, name) or (source.is_ocaml and options.call is None)
    check_flags(options, source, is_command)
    host = Host(None, invocation_of(options, path, arguments if is_command else ()))
    try:
        with closing(host.process), time_limit(options.timeout):
            instance = instantiate_members(linked.members, host.resolvers)
            values = [] if is_command or name is None else instance.parse_arguments(name, arguments)
            run = instance.begin(name, *values)
            if options.profile:
                from waxpad.cli.profile import profiled

                _open_maps(linked, source.path)
                # OCaml's lines would be those of a dump that the user has not seen.
                counted = profiled(run, linked.members, has_lines=not source.is_ocaml)
                run = afterwards.enter_context(counted)
            with _flushed_if_stopped(instance):
                results = run.finish().shown_results
    except CallError as error:
        raise Failure(str(error)) from None
    except LinkError as error:
        raise Failure(str(error), REJECTED) from None
    except Exit as exited:
        return exited.status
    except Trap as trap:
        _open_maps(linked, source.path)
        print(*map(visible, _account(trap, linked, source.is_ocaml)), sep="\n", file=sys.stderr)
        return TRAPPED
    for result in results:
        host.console.write_line(result)  # so that it is UTF-8 too, in any locale
    return OK


@contextmanager
def _flushed_if_stopped(instance: Instance) -> Iterator[None]:
    """An OCaml program buffers its output, and has an export that writes out what is left."""
    try:
        yield
    except Exit:
        raise
    except (Trap, Failure):
        with suppress(CallError, Trap):
            instance.call("flush_after_trap")
        raise


def _open_maps(linked: Linked, path: str) -> None:
    for program in linked.snapshots:
        if program.is_binary and path != STANDARD_STREAM:
            program.files = _maps_beside(program)


def _maps_beside(program: Program) -> dict[str, bytes]:
    """Only the binary's own folder is looked in, whatever address the binary gives."""
    found = {}
    for name in Sections(program.wasm).map_names(program.name):
        with suppress(OSError, ValueError):
            if (path := Path(program.name).with_name(name)).is_file():
                found[name] = path.read_bytes()
    return found


def _account(trap: Trap, linked: Linked, is_ocaml: bool) -> Iterator[str]:
    programs = {program.module: program for program in linked.snapshots}
    is_traced = any(program.debug for program in linked.snapshots)
    shown = _FRAMES_SHOWN_WITH_LINES if is_traced else _FRAMES_SHOWN
    yield f"trap: {trap.reason}"
    for module, (index, ordinal) in zip(trap.modules, trap.frames[:shown], strict=False):
        snapshot, file_name = linked.snapshots[programs[module]], programs[module].name
        lines = None if snapshot.language.is_binary else Lines(snapshot.text)
        name = module.names.of["func"].get(index, f"function {index}")
        if is_ocaml:  # Its places are in a dump that the user has not seen.
            yield f"  in {name}"
            continue
        function = module.functions[index - len(module.imports_of("func"))]
        origin = function.base + function.body[ordinal].start
        debug = programs[module].debug
        *inlined, (_, original) = (
            debug.calls_at(Place("func", index, ordinal)) if debug else [(None, None)]
        )
        for callee, source in inlined:
            yield f"  in {callee} (inlined), at {source or place(origin, lines, file_name)}"
        if original:
            where = str(original)
        elif translation := snapshot.translation:
            term = translation.origins.source_of(origin)
            where = place(term[0], lines, file_name) if term else "the runtime"
        else:
            where = place(origin, lines, file_name)
        yield f"  in {name}, at {where}"
    if len(trap.frames) > shown:
        yield f"  and {len(trap.frames) - shown:,} more calls"
