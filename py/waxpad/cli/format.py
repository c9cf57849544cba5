"""`waxpad format`: each file in its own format and the standard layout."""

from argparse import Namespace

from waxpad.base.render import visible
from waxpad.cli.arguments import folding
from waxpad.cli.attempts import for_each
from waxpad.cli.compiler import Compiler
from waxpad.cli.files import (
    STANDARD_STREAM,
    as_bytes,
    is_ocaml,
    read_input,
    write_files,
    write_standard_output,
)
from waxpad.cli.status import OK, USAGE, Failure


def main(options: Namespace) -> int:
    paths = options.operands or [STANDARD_STREAM]
    folded = folding(options)
    by_file = options.inplace or options.check
    if options.inplace and options.check:
        raise Failure("give --inplace or --check, not both")
    if by_file and STANDARD_STREAM in paths:
        raise Failure("--inplace and --check need files, not the standard input")
    if len(paths) > 1 and not by_file:
        raise Failure("several files need --inplace or --check")
    if paths == [STANDARD_STREAM] and options.language is None:
        raise Failure("say what the standard input holds, as with -f wax")
    compiler = Compiler(options)

    def format_file(path: str) -> int:
        if is_ocaml(path):
            raise Failure(f"cannot format {path}: there is no formatter for OCaml")
        source = read_input(path, options.language)
        if not source.language.is_target:
            raise Failure(
                f"cannot format {path}: there is no formatter for {source.language.name.title()}"
            )
        output = compiler.reprint(source, folded)
        if not by_file:
            write_standard_output(output)
        elif as_bytes(output) != source.data:
            if options.check:
                print(visible(path))
                return USAGE
            write_files({path: output})
        return OK

    return for_each(paths, format_file, options)
