"""What `waxpad run` gives to a WASI program: arguments, environment, input and folders."""

import os
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from waxpad.cli.files import STANDARD_STREAM, Input
from waxpad.cli.status import BAD_ARGUMENTS, Failure
from waxpad.cli.streams import StandardInput
from waxpad.machine.hosts.wasi import Invocation
from waxpad.machine.hosts.wasi.file_system import Directory
from waxpad.machine.hosts.wasi.process import PROGRAM_NAME
from waxpad.wasm.module import Module
from waxpad.wasm.provided import function_type, wasi_reads


def takes_words(modules: Sequence[Module], name: str | None) -> bool:
    """Whether ARGs are a WASI command's, and not values for the first module's export `name`."""
    module = modules[0]
    index = next((e.target for e in module.exports if (e.name, e.kind) == (name, "func")), None)
    if index is None:
        return False
    has_params = function_type(module.defined_types(), module.function_types()[index]).params
    return not has_params and (name == "_start" or "arguments" in wasi_reads(modules))


def check_flags(options: Namespace, source: Input, is_command: bool) -> None:
    """Refuses a flag after FILE if it is no one's, or if Waxpad would take it from the program."""
    if options.unknown_flags and not is_command:
        message = f"unknown flag {options.unknown_flags[0]} (see `waxpad {options.command} --help`)"
        raise Failure(message, BAD_ARGUMENTS)
    if is_command and (source.language.is_binary or source.is_ocaml):
        for word in options.after_file:
            if word.startswith(("-s", "-D")):  # Neither does anything to these.
                message = f"{word[:2]} is a flag of Waxpad's; the program's own go after `--`"
                raise Failure(message, BAD_ARGUMENTS)


def invocation_of(options: Namespace, path: str, words: Iterable[str]) -> Invocation:
    name = PROGRAM_NAME if path == STANDARD_STREAM else os.fsencode(Path(path).name)
    return Invocation(
        [name, *map(os.fsencode, words)],
        [os.fsencode(f"{key}={value}") for key, value in dict(options.env).items()],
        StandardInput(),
        [_folder(each) for each in options.dir],
    )


def _folder(spelling: str) -> tuple[bytes, Directory]:
    if os.name != "posix":
        raise Failure("--dir needs a POSIX system, such as Linux or macOS")
    from waxpad.cli.folders import DiskDirectory

    path, _, name = spelling.partition("::")
    try:
        return os.fsencode(name or path), DiskDirectory.at(path)
    except OSError as error:
        raise Failure(f"cannot open the folder {path}: {error.strerror}", BAD_ARGUMENTS) from None
