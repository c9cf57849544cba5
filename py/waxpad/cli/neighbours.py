"""Finds and compiles the files that a module imports from, in its own folder."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from waxpad.cli.compiler import Compiler
from waxpad.cli.files import STANDARD_STREAM, Input, language_of, read_input
from waxpad.running.linkage import Member, Neighbour, link_members
from waxpad.running.program import Program
from waxpad.workspace import Snapshot
from waxpad.workspace.languages import LANGUAGES


class Linked(NamedTuple):
    members: list[Member]
    snapshots: dict[Program, Snapshot]


def link_neighbours(source: Input, compiler: Compiler) -> Linked:
    """Raises Rejected once it has reported the errors of a file, or those at an import."""
    snapshots: dict[Program, Snapshot] = {}
    inputs: dict[Program, Input] = {}

    def compile(file: Input) -> Program:
        snapshot = compiler.compile(file).snapshot
        program = Program(snapshot, file.language.dialect, file.name)
        snapshots[program], inputs[program] = snapshot, file
        return program

    main, path = compile(source), Path(source.path)

    @cache
    def find(stem: str) -> Neighbour | None:
        if stem == path.stem:
            return Neighbour(main.name, main)
        if source.path == STANDARD_STREAM or not (found := _file_with(stem, path.parent)):
            return None
        program = compile(read_input(str(found), None))
        return Neighbour(program.name, program)

    members = link_members(main, find)
    compiler.reject([(inputs[member.program], member.problems) for member in members])
    return Linked(members, snapshots)


def _file_with(stem: str, folder: Path) -> Path | None:
    """A source comes before a binary, which may have been made from it."""
    files = [file for file in folder.glob("*") if file.stem == stem and file.is_file()]
    modules = [each for each in LANGUAGES.values() if not each.is_test_script]
    languages = sorted(modules, key=lambda language: language.is_binary)
    return next(
        (f for each in languages for f in sorted(files) if language_of(f.name) is each), None
    )
