"""Several units become one program, with only what is reached. The units here are our own."""

import re

import pytest

import waxpad
from tests.ocaml.corpus import own_programs
from tests.ocaml.engines import on_wasmtime
from tests.ocaml.test_errors import refusal
from tests.support.shared import shared
from waxpad.ocaml import translate
from waxpad.ocaml.linking import pruned

PRINT_INT = "(field_imm 43 (global Stdlib!))"
TOOLS = """(setglobal Stdlib__Tools!
  (let (state/1 = (caml_sys_no_such_thing 0)
        twice/2 = (function x/3[int] (* x/3 2))
        save/4 = (function x/5 (caml_output_value_to_string x/5 state/1))
        backup/6 = (function x/7 (apply save/4 x/7))
        Make/8 = (function Step/9 is_a_functor
          (let (next/10 = (function x/11[int] (+ x/11 (field_imm 0 Step/9)))
                store/12 = (function x/13 (apply save/4 x/13)))
            (makeblock 0 next/10 store/12)))
        weigh/14 = (function x/15
          (switch* x/15 case tag 0: 1 case tag 1: (apply twice/2 5) case tag 2: (apply save/4 0))))
    (makeblock 0 twice/2 backup/6 Make/8 weigh/14)))
"""


def tool(index):
    return f"(field_imm {index} (global Stdlib__Tools!))"


def using_tools(term, bindings="unused/1 = 0"):
    body = f"(seq (apply {PRINT_INT} {term}) (makeblock 0))"
    return f"(setglobal Main! (let ({bindings}) {body}))\n{TOOLS}"


def defined(wax):
    return re.findall(r"^(?:fn|let|const) (\w+)", wax, re.M)


def test_the_users_code_comes_first_and_calls_the_library_by_name():
    dump = using_tools("(apply go/2 21)", f"go/2 = (function n/3[int] (apply {tool(0)} n/3))")
    translation = translate(dump)
    own, rest = (
        translation.wax[: translation.library_start],
        translation.wax[translation.library_start :],
    )
    assert "become Tools_twice(n);" in own
    assert [name for name in defined(rest) if "Tools" in name] == ["Tools_twice"]
    assert {"go", "main"} <= set(defined(own))
    assert rest.startswith("// ---- The parts of OCaml's library")
    assert on_wasmtime(dump) == ("42", False)


def test_each_application_of_a_functor_gets_the_functions_that_are_used():
    bindings = f"A/2 = (apply {tool(2)} (makeblock 0 1)) B/3 = (apply {tool(2)} (makeblock 0 10))"
    dump = using_tools("(apply (field_imm 0 A/2) (apply (field_mut 0 B/3) 100))", bindings)
    assert "A_next(B_next(100))" in translate(dump).wax
    assert "store" not in translate(dump).wax
    assert on_wasmtime(dump) == on_wasmtime(pruned(dump)) == ("111", False)


def test_a_case_is_kept_only_if_something_builds_its_tag():
    dump = using_tools(f"(apply {tool(3)} [1: 0])")
    assert on_wasmtime(dump) == on_wasmtime(pruned(dump)) == ("10", False)
    assert "`Tools.weigh` is not" in refusal(dump.replace("[1: 0]", "[2: 0]"))[0].message
    assert "not in this dump" in refusal(pruned(dump).replace("[1: 0]", "[2: 0]"))[0].hint


@pytest.mark.parametrize(
    ("callee", "name"), [(tool(1), "Tools.backup"), ("(field_imm 1 M/2)", "M.store")]
)
def test_what_is_unsupported_is_blamed_on_the_users_call(callee, name):
    dump = using_tools(f"(apply {callee} 0)", f"M/2 = (apply {tool(2)} (makeblock 0 1))")
    [found] = refusal(dump)
    assert found.message == f"`{name}` is not supported."
    assert dump[found.start : found.end] == callee
    assert "`caml_output_value_to_string`" in found.hint


def test_an_external_is_named_as_in_ocaml():
    [found] = refusal("(setglobal A! (caml_output_value_to_string 1 0))")
    assert found.message == "`Marshal.to_string` is not supported."


def test_uncalled_functions_are_exported_unless_they_would_not_work():
    bindings = f"""good/2 = (function x/3 (apply {tool(0)} x/3))
        bad/4 = (function x/5 (apply {tool(1)} x/5)) worse/6 = (function x/7 (apply bad/4 x/7))"""
    for dump in (using_tools("1", bindings), pruned(using_tools("1", bindings))):
        wax = translate(dump).wax
        assert re.findall(r"#\[export\]\nfn (\w+)", wax) == ["good", "main"]
        assert re.findall(r"`(\w+)` is left out", wax) == ["bad", "worse"]


def test_a_lone_dump_says_how_to_bring_the_library():
    [found] = refusal(f"(setglobal A! (apply {tool(0)} 1))")
    assert "`waxpad prog.ml -o prog.lambda`" in found.hint


def test_a_pruned_dump_has_the_users_text_and_refuses_what_it_lacks():
    dump = using_tools(f"(apply {tool(0)} 4)")
    short = pruned(dump)
    assert short.startswith(dump.partition("\n")[0] + "\n(setglobal Stdlib__Tools!")
    assert "save" not in short
    assert pruned(short) == short
    assert "not in this dump" in refusal(short.replace(tool(0), tool(1)))[0].message


def test_the_users_units_all_run_each_after_those_that_it_uses():
    dump = f"""(setglobal Main! (apply {PRINT_INT} (apply (field_imm 0 (global Util!)) 2)))
(setglobal Unused! (apply {PRINT_INT} 9))
(setglobal Util! (catch (exit 1 (apply {PRINT_INT} 1)) with (1 x/1)
  (let (next/2 = (function n/3 (1+ n/3))) (makeblock 0 next/2))))"""
    assert on_wasmtime(dump) == ("139", False)


def test_dumps_may_be_joined_as_they_were_saved():
    dump = using_tools(f"(apply {tool(0)} 4)")
    warning = 'File "b.ml", line 1:\n1 | (setglobal B! 0)\nWarning 26: unused\n'
    saved = dump.replace("\n(setglobal", f"\n\ufeff{warning}  (setglobal").replace("\n", "\r\n")
    assert translate(saved).wax == translate(pruned(saved)).wax == translate(dump).wax


def test_the_librarys_units_are_limited():
    def chain(count):
        fields = [f"(field_imm 0 (global Stdlib__U{i}!))" for i in range(count)] + ["7"]
        units = [f"(setglobal Stdlib__U{i}! (makeblock 0 {fields[i + 1]}))" for i in range(count)]
        return "\n".join([f"(setglobal A! (apply {PRINT_INT} {fields[0]}))", *units])

    assert on_wasmtime(chain(300)) == ("7", False)
    assert "over 300 units" in refusal(chain(301))[0].message


def test_a_unit_may_have_the_name_of_an_exception():
    dump = f"""(setglobal Main! (try (raise (global Not_found/24!)) with e/1
  (apply {PRINT_INT}
    (+ (== e/1 (field_imm 7 (global Stdlib!))) (field_imm 0 (global Not_found!))))))
(setglobal Not_found! (makeblock 0 4))"""
    assert on_wasmtime(dump) == ("5", False)


@pytest.mark.parametrize(
    ("second", "words", "line"),
    [
        ("(setglobal B! (makeblock 0 0))\n(setglobal B! 0)", "`B` comes twice", 3),
        ("(setglobal B! (makeblock 0 (global A!)))", "circle: `A` uses `B` uses `A`", 2),
        ("(setglobal B! (makeblock 0 0)\n(setglobal C! 0)", "ends before", 2),
        ("(setglobal B! (makeblock 0 x/1))", "Nothing binds", 2),
        ("(setglobal B! (makeblock 0))", "`B` has no value at position 0", 1),
        ("(setglobal (makeblock 0))", "name of a unit", 2),
        ("(setglobal C! 0)", "module `B` is not in this dump", 1),
    ],
)
def test_units_that_do_not_fit_together_are_refused(second, words, line):
    [found] = refusal(f"(setglobal A! (ignore (field_imm 0 (global B!))))\n{second}")
    assert (words in found.message, found.line) == (True, line)


def test_functors_that_apply_each_other_do_not_swell_the_program():
    levels = "".join(
        f"""F/{i + 1} = (function X/99 is_a_functor
            (let (A/98 = (apply F/{i} X/99)) (apply F/{i} A/98)))\n"""
        for i in range(1, 17)
    )
    dump = f"""(setglobal A! (let (F/1 = (function X/99 is_a_functor
        (let (n/97 = (1+ (field_imm 0 X/99))) (makeblock 0 n/97))) {levels}
        M/96 = (apply F/17 (makeblock 0 0))) (apply {PRINT_INT} (field_imm 0 M/96))))"""
    assert len(translate(dump).wax) < 200 * len(dump)
    assert on_wasmtime(dump) == (str(2**16), False)


def test_a_lone_dump_is_pruned_to_itself():
    for case in own_programs():
        assert case.dump.endswith(pruned(case.dump))


def test_the_forms_of_4_14_are_read():
    say = "apply (field 43 (global Stdlib!))"
    dump = f"""(setglobal A! (let (r/1 = (makemutable 0 1)
      M/2 = (module-defn(M/2) A a.ml(1):0-27 (let (n/3 =[int] 4) (makeblock 0 n/3))))
      (letrec (xs/4 (makeblock 0 (int,*) 1 ys/5) ys/5 (let (z/6 = (makeblock 0 2 xs/4)) z/6)
               f/7 (let (k/8 = (field 0 M/2)) (function i/9 (if i/9 (apply f/7 (-1+ i/9)) k/8)))
               plain/10 (+ 3 4))
        (seq ({say} (field 0 (field 1 (field 1 (field 1 xs/4))))) ({say} (apply f/7 3))
          ({say} plain/10) ({say} (+ (seq (setfield_imm 0 r/1 5) 0) (field 0 r/1)))))))"""
    assert on_wasmtime(dump) == ("2471", False)
    assert [d for d in waxpad.check(translate(dump).wax) if d.severity != "suggestion"] == []


def test_what_follows_a_pattern_that_may_fail_is_still_pruned():
    def program(cells):
        return f"""(setglobal Main! (catch (let (l/1 = {cells})
          (if l/1 (let (x/2 =a (field_imm 0 l/1)) (if (field_imm 1 l/1) (exit 1)
            (let (M/3 = (apply {tool(2)} (makeblock 0 x/2)))
              (catch (if x/2 (exit 2 1 2) (exit 2 3 4)) with (2 a/4[int] b/5[int])
                (seq (apply {PRINT_INT} (apply (field_imm 0 M/3) b/5)) (makeblock 0 M/3))))))
            (exit 1))) with (1) (raise (global Not_found/24!))))\n{TOOLS}"""

    assert on_wasmtime(program("[0: 40 0]")) == ("42", False)
    assert on_wasmtime(program("0")) == ("", True)


def test_a_real_dump_of_4_14_runs():
    dump = (shared("faults") / "lambda" / "ocaml414.lambda").read_text()
    assert on_wasmtime(dump) == ("42", False)
