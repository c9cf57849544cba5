"""The linker in Pyodide, which dies of deep recursion through C and of freeing a long chain."""

from waxpad.ocaml.linking.values import MAX_INSTANCE_DEPTH
from waxpad.ocaml.parse import MAX_DEPTH

SAY = "apply (field_imm 43 (global Stdlib!))"


def printed(pad, bindings, result):
    dump = f"""(setglobal A! ({SAY} (apply (field_imm 0 (global B!)) 0)))
(setglobal B! (let ({bindings}) (makeblock 0 {result})))"""
    return pad.open(dump, dir="lambda").console.text_content().strip()


def test_long_chains_of_definitions(pad):
    aliases = "".join(f" f/{i + 1} = f/{i}" for i in range(3000))
    calls = "".join(
        f" f/{i + 1} = (function x/1 (1+ (apply f/{i} x/1)))" for i in range(3000, 4200)
    )
    assert printed(pad, f"f/0 = (function x/1 x/1){aliases}{calls}", "f/4200") == "1200"


def test_functors_and_terms_nested_to_the_limits(pad):
    depth = MAX_DEPTH - 8
    function = f"(function x/1 {'(let (y/2 = ' * depth}7{') y/2)' * depth})"
    bindings = f"F/0 = (function X/99 is_a_functor (makeblock 0 {function}))"
    for i in range(MAX_INSTANCE_DEPTH - 1):
        body = f"{'(let (M/98 = ' * depth}(apply F/{i} X/99){') M/98)' * depth}"
        bindings += f" F/{i + 1} = (function X/99 is_a_functor {body})"
    bindings += f" M/97 = (apply F/{MAX_INSTANCE_DEPTH - 1} 0)"
    assert printed(pad, bindings, "(field_imm 0 M/97)") == "7"
