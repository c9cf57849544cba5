import marshal

from waxpad_build.in_pyodide.modules import find_imports, to_bytecode
from waxpad_build.trim import needed_modules

SOURCE = b"""
import a.b
from . import sibling
from ..c import d
try:
    import optional
except ImportError:
    pass
if TYPE_CHECKING:
    import only_for_types
else:
    import at_run_time
if __name__ == "__main__":
    import doctest
class K:
    def method(self):
        import lazy
        importlib.import_module("by_name")
        b"".decode("UTF-16-LE")
def main():
    import argparse
"""


def test_imports_are_found_wherever_they_can_run():
    found = find_imports(SOURCE, "top/sub/m.py", ours=False)
    assert found == {
        "eager": ["a.b", "at_run_time", "optional", "top.c.d", "top.sub.sibling"],
        "lazy": ["lazy"],
    }


def test_in_our_code_strings_and_main_count_too():
    lazy = find_imports(SOURCE, "top/sub/m.py", ours=True)["lazy"]
    assert {"lazy", "argparse", "by_name", "encodings.utf_16_le"} <= set(lazy)


def test_the_library_keeps_what_can_be_reached_and_no_more():
    graph = {
        "lark": (["lark.tree"], []),
        "lark.tree": ([], ["lark.late.thing"]),
        "lark.late": ([], ["pickle"]),
        "lark.unused": (["email"], []),
        "pickle": (["struct"], ["pprint"]),
        "struct": ([], ["far_away"]),
        "pprint": (["types"], ["far_away"]),
        "site": (["os"], ["pydoc"]),
        **{name: ([], []) for name in ("email", "far_away", "types", "os", "pydoc")},
    }
    library = {name: {"eager": eager, "lazy": lazy} for name, (eager, lazy) in graph.items()}
    started_with = ["site", "os", "sys"]  # All that a real start was seen to load.
    kept = needed_modules(library, ["lark.Lark", "waxpad.base"], started_with)
    assert set(graph) - kept == {"lark.unused", "email", "far_away", "pydoc"}


def test_bytecode_without_signatures_keeps_the_fields_of_a_named_tuple():
    source = b"""
from typing import NamedTuple
class Point(NamedTuple):
    x: int
    def scaled(self, by: int = 2) -> int:
        return self.x * by
"""
    names = {"__name__": "m"}
    exec(marshal.loads(to_bytecode(source, "m.py", optimize=0, signatures=False)[16:]), names)
    assert names["Point"](21).scaled() == 42
    assert names["Point"].scaled.__annotations__ == {}
