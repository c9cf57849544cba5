"""Answers questions about the source of a binary, from its DWARF or its source map."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from waxpad.base.diagnostics import CompileError
from waxpad.wasm.binary.framing import CodeEntry, offsets_in
from waxpad.wasm.debug.demangling import demangled
from waxpad.wasm.debug.rows import LineTable, Row, SourceLine, is_library
from waxpad.wasm.debug.sections import Sections
from waxpad.wasm.debug.source_map import SourceMap, read_source_map
from waxpad.wasm.origins import Place

if TYPE_CHECKING:
    from waxpad.wasm.debug.dwarf import Dwarf
    from waxpad.wasm.debug.values import Variable
    from waxpad.wasm.debug.variables import Variables

_KEPT_FUNCTIONS = 256
_MOST_MISPLACED = 0.1
_SEPARATORS = re.compile(r"[/_.-]")


class Source(NamedTuple):
    text: str
    file: str | None  # the name of the file beside the binary, or None if the map holds the text


class Call(NamedTuple):
    """A line of a trace."""

    inlined: str | None  # the name of a function that has no frame of its own
    source: SourceLine | None


class _Function(NamedTuple):
    offsets: list[int]  # by ordinal
    rows: list[Row]


class DebugInfo:
    """Each answer reads only what it needs. None raises, however damaged the information is."""

    def __init__(
        self, sections: Sections, imported: int, files: Mapping[str, bytes], map: SourceMap | None
    ) -> None:
        self._sections, self._imported, self._files, self._map = sections, imported, files, map
        self._function = lru_cache(_KEPT_FUNCTIONS)(self._read_function)
        self._beginnings = lru_cache(_KEPT_FUNCTIONS)(self._find_beginnings)
        self._path_of = cache(self._find_path)
        self._source = cache(self._find_source)
        self._functions_of = cache(self._find_functions)
        self._offsets_by_line = cache(self._find_offsets_by_line)

    def line_at(self, place: Place) -> SourceLine | None:
        """Where an instruction came from or, without an ordinal, where a function begins."""
        if place.part != "func":
            return None
        rows = self._function(place.number).rows
        if place.ordinal is None:
            return next((row.source for row in rows if row.source), None)
        after = bisect_right(rows, self._offset_of(place) or -1, key=lambda row: row.offset)
        return rows[after - 1].source if after else None

    def calls_at(self, place: Place) -> list[Call]:
        """The inlined functions that an instruction is in, innermost first, and then its own."""
        body, offset = self._body(place.number), self._offset_of(place)
        if offset is None or body is None:
            return [Call(None, None)]
        inlined = self._dwarf.inlined_at(body, offset) if self._dwarf and not self._map else []
        names = [None, *(demangled(symbol) for symbol, _ in inlined)]
        sources = [*(site for _, site in inlined), self.line_at(place)]
        return list(map(Call, names, sources))[::-1]

    def line_beginnings(self, function: int) -> dict[int, SourceLine]:
        """By ordinal, the instructions at which a line begins, past the function's prologue."""
        return self._beginnings(function)

    def lines_with_code(self, path: str) -> list[int]:
        """The lines of a file that `places_of` has places for, in order."""
        return sorted(self._offsets_by_line(path))

    def functions_of(self, path: str) -> set[int]:
        """Those that have code from a file."""
        return self._functions_of(path)

    def places_of(self, path: str, line: int) -> list[Place]:
        """Where a line begins. A function's first line begins where its prologue ends."""
        places = []
        for function, offset in self._offsets_by_line(path).get(line, ()):
            offsets, rows = self._function(function)
            if rows and (ordinal := bisect_left(offsets, offset)) < len(offsets):
                places.append(Place("func", function, ordinal))
        return list(dict.fromkeys(places))

    def path_of(self, file: str) -> str | None:
        """The source that a file beside the binary is, if just one has its name."""
        return self._path_of(file)

    def file_of(self, path: str) -> str | None:
        """The name of the file beside the binary that is this source."""
        name = path.rpartition("/")[2].lower()
        files = (file for file in self._files if file.lower().endswith(name))
        return next((file for file in files if self.path_of(file) == path), None)

    def source(self, path: str) -> Source | None:
        return self._source(path)

    def embedded_paths(self) -> list[str]:
        """The sources whose text is in the map."""
        return [*self._map.texts] if self._map else []

    def variables_at(self, place: Place) -> "list[Variable]":
        """Those in scope before this instruction runs, its unit's globals last."""
        body, offset = self._body(place.number), self._offset_of(place)
        if offset is None or body is None or self._variables is None:
            return []
        return self._variables.at(body, offset)

    def _offset_of(self, place: Place) -> int | None:
        """Of an instruction in a function that the debug information describes."""
        if place.part != "func" or place.ordinal is None:
            return None
        offsets, rows = self._function(place.number)
        return offsets[place.ordinal] if rows and place.ordinal < len(offsets) else None

    @cached_property
    def _variables(self) -> "Variables | None":
        if not self._dwarf:
            return None
        from waxpad.wasm.debug.variables import Variables

        return Variables(self._dwarf)

    @cached_property
    def _dwarf(self) -> "Dwarf | None":
        if not self._sections.has_dwarf:
            return None
        from waxpad.wasm.debug.dwarf import Dwarf

        return Dwarf(self._sections)

    @property
    def _table(self) -> LineTable:
        """A map comes first, since someone chose to open it, and it may hold the sources."""
        if self._map:
            return self._map
        assert self._dwarf is not None
        return self._dwarf.lines

    def _body(self, function: int) -> CodeEntry | None:
        bodies, defined = self._sections.bodies, function - self._imported
        return bodies[defined] if 0 <= defined < len(bodies) else None

    def _read_function(self, function: int) -> _Function:
        if body := self._body(function):
            with suppress(CompileError):
                offsets = offsets_in(self._sections.wasm, body)
                rows = self._table.rows(body.start, body.end)
                return _Function(offsets, rows if _fit(rows, offsets) else [])
        return _Function([], [])

    def _find_beginnings(self, function: int) -> dict[int, SourceLine]:
        offsets, rows = self._function(function)
        found = {bisect_left(offsets, offset): source for offset, source in _beginnings(rows)}
        found.pop(len(offsets), None)
        return found

    def _find_functions(self, path: str) -> set[int]:
        starts = [body.start for body in self._sections.bodies]
        return {
            bisect_right(starts, at) - 1 + self._imported for at in self._table.offsets_of(path)
        }

    def _find_offsets_by_line(self, path: str) -> dict[int, list[tuple[int, int]]]:
        found: dict[int, list[tuple[int, int]]] = {}
        for function in sorted(self.functions_of(path)):
            if body := self._body(function):
                for offset, source in _beginnings(self._table.rows(body.start, body.end)):
                    if source.path == path:
                        found.setdefault(source.line, []).append((function, offset))
        return found

    def _find_path(self, file: str) -> str | None:
        """A project has no folders, so `parser_mod.rs` stands for `parser/mod.rs`."""
        name = file.lower()
        ending = "/" + _SEPARATORS.sub("/", name)
        paths = [
            path
            for path in self._table.paths(lambda last: bool(last) and name.endswith(last.lower()))
            if _SEPARATORS.sub("/", f"/{path.lower()}").endswith(ending)
        ]
        for is_better in (
            lambda path: not is_library(path),
            lambda path: path.rpartition("/")[2] == file,
        ):
            paths = list(filter(is_better, paths)) or paths
        return paths[0] if len(paths) == 1 else None

    def _find_source(self, path: str) -> Source | None:
        if (file := self.file_of(path)) is not None:
            return Source(self._files[file].decode("utf-8-sig", "replace"), file)
        text = self._map.texts.get(path) if self._map else None
        return None if text is None else Source(text, None)


def debug_info(
    wasm: bytes, imported: int, name: str, files: Mapping[str, bytes]
) -> DebugInfo | None:
    """For a binary called `name`, which imports so many functions, with the files beside it."""
    sections = Sections(wasm)
    maps = (read_source_map(files[n], len(wasm)) for n in sections.map_names(name) if n in files)
    found = next(filter(None, maps), None)
    return DebugInfo(sections, imported, files, found) if found or sections.has_dwarf else None


def _fit(rows: list[Row], offsets: list[int]) -> bool:
    """False for those of another build, many of which begin in the middle of an instruction."""
    inside = {row.offset for row in rows if row.source and row.offset >= offsets[0]}
    return len(inside.difference(offsets)) <= len(inside) * _MOST_MISPLACED


def _beginnings(rows: list[Row]) -> list[tuple[int, SourceLine]]:
    """The offsets at which a function's code comes to another line."""
    ready = next((row.offset for row in rows if row.ends_prologue), 0)
    found, last = [], None
    for offset, source, is_statement, _ in rows:
        if source and is_statement and source[:2] != last:
            found.append((max(offset, ready), source))
            last = source[:2]
    return found
