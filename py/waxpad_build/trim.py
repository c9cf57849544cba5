"""Decides which modules of the standard library and of our dependencies the page needs."""

from collections.abc import Iterable, Iterator, Mapping

from waxpad_build.in_pyodide.modules import Imports

# No import statement shows these: the interpreter's C code asks for them by name.
_IMPORTED_FROM_C = (
    "_pylong",
    "annotationlib",
    "copyreg",
    "numbers",
    "traceback",
    "typing",
    "warnings",
    *(f"encodings.{name}" for name in ("cp437", "unicode_escape", "raw_unicode_escape")),
)
_STOOD_IN_FOR = ("pdb",)  # by in_pyodide/sitecustomize.py


def needed_modules(
    library: Mapping[str, Imports], ours: Iterable[str], started_with: Iterable[str]
) -> set[str]:
    """What our package's imports (`ours`) can reach in the library, and what Python starts with.

    Every import counts, lazy ones too, in our package, in Lark, and in each standard module that
    either of them names. Further out only the imports at load time count, since following them
    all would reach the whole library.
    """
    named = {*ours, *_IMPORTED_FROM_C}
    while True:
        in_lark = [m for m in _loaded_by(library, named) if m.partition(".")[0] == "lark"]
        more = {name for m in in_lark for name in (*library[m]["eager"], *library[m]["lazy"])}
        if more <= named:
            break
        named |= more
    direct = {module for name in named for module in _with_parents(name) if module in library}
    lazy = [name for module in direct for name in library[module]["lazy"]]
    return _loaded_by(library, [*named, *lazy]) | (library.keys() & started_with)


def _loaded_by(library: Mapping[str, Imports], names: Iterable[str]) -> set[str]:
    loaded: set[str] = set()
    pending = list(names)
    while pending:
        for module in _with_parents(pending.pop()):
            if module in library and module not in loaded and module not in _STOOD_IN_FOR:
                loaded.add(module)
                pending += library[module]["eager"]
    return loaded


def _with_parents(name: str) -> Iterator[str]:
    while name:
        yield name
        name = name.rpartition(".")[0]
