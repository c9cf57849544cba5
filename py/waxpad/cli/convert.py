"""`waxpad INPUT`: from any format to any other."""

import os
from argparse import Namespace
from urllib.parse import quote

from waxpad.cli.arguments import folding
from waxpad.cli.compiler import Compiled, Compiler
from waxpad.cli.components import core_module_of
from waxpad.cli.files import (
    STANDARD_STREAM,
    Input,
    has_content,
    is_ocaml,
    language_of,
    read_input,
    write_files,
    write_standard_output,
)
from waxpad.cli.status import OK, Failure, Rejected, complain
from waxpad.workspace import Snapshot
from waxpad.workspace.languages import LAMBDA, LANGUAGES, WAT, WAX
from waxpad.workspace.snapshot import Language


def main(options: Namespace) -> int:
    path = options.output or STANDARD_STREAM
    named = LANGUAGES.get(options.target) or language_of(path)
    target = named if named and (named.is_target or named is LAMBDA) else WAX
    folded = folding(options)
    if options.faithful:
        raise Failure("--faithful is not supported: Waxpad has one way to decompile")
    if is_ocaml(path):
        raise Failure(f"Waxpad writes no OCaml, so {path} cannot be the output")
    if options.desugar and target is not WAT:
        raise Failure("--desugar is for WAT output: add -f wat")
    if options.source_map and (not target.is_binary or path == STANDARD_STREAM):
        raise Failure("--source-map is for a binary in a file: add -o FILE.wasm")
    compiler = Compiler(options)
    source = read_input(options.operands[0] if options.operands else "-", options.language)
    source = core_module_of(source, options.core_module)
    if options.source_map and source.language.is_binary:
        raise Failure("--source-map needs text to point into, and the input is a binary")

    output: str | bytes
    if target is LAMBDA:
        if source.language is not LAMBDA:
            raise Failure(f"Lambda is made only from OCaml, and {source.name} is not an .ml file")
        output = compiler.pruned(source, lints=options.validate)
    elif source.language is target:
        if options.validate:
            compiler.check(source)
        output = compiler.reprint(source, folded, options.desugar)
    elif not (source.language.is_binary or target.is_binary or options.desugar):
        snapshot = compiler.check(source, lints=options.validate, may_be_open=True)
        output = compiler.emit(source, snapshot, target, folded)
    else:
        compiled = _compile(compiler, source, options, target, path)
        output = compiler.emit(source, compiled.snapshot, target, folded, options.desugar)
        if options.source_map:
            write_files(_with_source_map(source, compiled, path))
            return OK
    _write(path, output)
    return OK


def _write(path: str, output: str | bytes) -> None:
    if path == STANDARD_STREAM:
        write_standard_output(output)
    else:
        write_files({path: output})


def _compile(
    compiler: Compiler, source: Input, options: Namespace, target: Language, path: str
) -> Compiled:
    """An invalid binary is still listed as WAT, but never over what a file holds."""
    remarks = []

    def list_invalid(snapshot: Snapshot) -> None:
        if target is not WAT:
            remarks.append("`-f wat` lists an invalid binary, with each fault marked")
        elif path != STANDARD_STREAM and has_content(path):
            remarks.append(f"{path} is unchanged; to list an invalid binary, name a new file")
        else:
            _write(path, compiler.listing(source, snapshot, folding(options)))
            if path != STANDARD_STREAM:
                remarks.append(f"{path} lists the invalid binary, with each fault marked")

    try:
        return compiler.compile(source, lints=options.validate, lister=list_invalid)
    except Rejected:
        if remarks and options.error_format == "human":  # The others are for programs to read.
            complain(remarks[0])
        raise


def _with_source_map(source: Input, compiled: Compiled, path: str) -> dict[str, str | bytes]:
    from waxpad.wasm.sourcemap import source_map, with_source_map_url

    # A consumer reads both names as addresses, relative to the file that holds them.
    name = "stdin"
    if source.path != STANDARD_STREAM:
        name = os.path.relpath(source.path, os.path.dirname(path) or ".").replace(os.sep, "/")
    text = compiled.snapshot.text
    if translation := compiled.snapshot.translation:
        text, name = translation.wax, f"{name}.wax"  # The map holds this text itself.
    address = quote(os.fsencode(name))
    return {
        f"{path}.map": source_map(compiled.module, compiled.wasm, text, address),
        path: with_source_map_url(
            compiled.wasm, quote(os.fsencode(os.path.basename(path))) + ".map"
        ),
    }
