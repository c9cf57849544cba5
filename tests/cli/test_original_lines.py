"""`waxpad run` gives a trap's file and line in the source of a binary."""

from pathlib import Path

from tests.debug.binaries import SOURCES, built, with_sections
from tests.debug.test_lines import mapped
from tests.support.toolchains import run_llvm
from waxpad.wasm.binary.writer import name_bytes


def test_a_trap_in_c_is_at_its_line(waxpad):
    source = SOURCES / "average.c"
    run_llvm("cc", "-target", "wasm32-wasi", "-g", "-w", source, "-o", "average.wasm")
    status, _, err = waxpad("run average.wasm")
    assert status == 1
    assert f"  in average, at {source}:7:18\n  in main, at {source}:13:28\n" in err


def test_an_inlined_call_has_a_line_of_its_own(waxpad):
    wasm = built("inlined.c", "-gdwarf-5", "-O2")
    assert waxpad("run a.wasm 0", a_wasm=wasm).err.splitlines()[1:] == [
        f"  in share (inlined), at {SOURCES / 'inlined.c'}:2:16",
        f"  in each, at {SOURCES / 'inlined.c'}:5:10",
    ]


def test_a_map_is_found_beside_the_binary_and_nowhere_else(waxpad):
    wasm, data, _ = mapped()
    Path("build").mkdir()
    Path("other.map").write_bytes(data)
    url = name_bytes("../other.map")
    Path("build/a.wasm").write_bytes(with_sections(wasm, {"sourceMappingURL": url}))
    assert "  in half, at build/a.wasm:0x" in waxpad("run build/a.wasm 0").err
    Path("other.map").rename("build/other.map")
    assert waxpad("run build/a.wasm 0").err.endswith("  in half, at src/half.wax:3:5\n")


def test_a_profile_has_the_lines_of_the_dwarf_or_the_map(waxpad):
    err = waxpad("run --profile a.wasm 3", a_wasm=built("inlined.c", "-gdwarf-5", "-O2")).err
    source = SOURCES / "inlined.c"
    rows = [f"3  50.0%  {source}:2", f"2  33.3%  {source}:5", f"1  16.7%  {source}:4"]
    assert [row.strip() for row in err.splitlines()[-3:]] == rows
    wasm, data, _ = mapped()
    Path("b.wasm.map").write_bytes(data)
    assert "%  src/half.wax:3\n" in waxpad("run --profile b.wasm 2", b_wasm=wasm).err
