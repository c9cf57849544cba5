"""With OCaml's own library: pruning keeps what a program does, and little else."""

import random
import re

import pytest

import waxpad
from tests.ocaml.oracle import need_ocaml, on_ocamlrun, wasm_on_wasmtime
from waxpad.ocaml import translate
from waxpad.ocaml.linking import pruned
from waxpad.ocaml.toolchain import whole_program

pytestmark = pytest.mark.slow

_PRELUDE = """
module type S = sig val n : int val f : int -> int val cell : int ref exception E end
let say tag n = print_string tag; print_int n; print_char ' '; n
"""
_FORMATS = [
    '"%d;" ({0})',
    '"%5s|" (string_of_int ({0}))',
    '"%.1f " (float ({0}))',
    '"%B " ({0} > 9)',
]


class Modules:
    """Writes a program of structures, functors, aliases and coercions, with effects throughout."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.modules, self.functors, self.count = [], [], 0

    def number(self, modules):
        self.count += 1
        if not modules:
            return f'(say "s{self.count}=" {self.count})'
        a, b = self.rng.choice(modules), self.rng.choice(modules)
        return self.rng.choice(
            [
                f"{a}.n",
                f"({a}.f !{b}.cell)",
                f'(say "s{self.count}=" {a}.n)',
                f"(incr {a}.cell; !{b}.cell)",
                f"(try raise {a}.E with {b}.E -> 1 | _ -> 2)",
                f"(let module L = (val (module {a} : S)) in L.f 1)",
                f"(let module L : S = {a} in L.n)",
            ]
        )

    def module(self, modules, depth=0):
        kind = self.rng.randrange(7) if modules and depth < 2 else 0
        if kind == 1:
            return self.rng.choice(modules)
        if kind == 2:
            return f"({self.module(modules, depth + 1)} : S)"
        if kind == 3:
            inner = self.module(modules, depth + 1)
            return f"struct include {inner} let f x = f x + {self.number(modules)} end"
        if kind > 3 and self.functors:
            name, arity = self.rng.choice(self.functors)
            return name + "".join(f"({self.module(modules, depth + 1)})" for _ in range(arity))
        items = [
            f"let n = {self.number(modules)}",
            f"let f x = (x + {self.number(modules)}) land 255",
            f"let cell = ref {self.number(modules)}",
            f"let () = ignore {self.number(modules)}",
            f"let unused = {self.number(modules)}",
            "exception E",
        ]
        self.rng.shuffle(items)
        return f"struct {' '.join(items)} end"

    def item(self, name):
        kind, number = self.rng.randrange(8), self.number(self.modules)
        if kind < 2:
            parameters = ["X", "Y"][: kind + 1]
            body = self.module(self.modules + parameters * 3)
            self.functors.append((name, len(parameters)))
            return f"module {name} {' '.join(f'({x} : S)' for x in parameters)} = {body}"
        if kind == 2 and (pairs := [functor for functor, arity in self.functors if arity == 2]):
            argument = self.module(self.modules)
            self.functors.append((name, 1))
            return f"module {name} = {self.rng.choice(pairs)}({argument})"
        if kind == 3:
            return f"""module {name} = Set.Make(struct type t = int let k = {number}
                let compare a b = compare (a lxor k) (b lxor k) end)
                let () = {name}.(iter print_int (add 1 (add 2 (singleton 3))))"""
        if kind == 4:
            return f"let () = Printf.printf {self.rng.choice(_FORMATS).format(number)}"
        definition = f"module {name} = {self.module(self.modules)}"
        self.modules.append(name)
        return definition

    def program(self):
        items = [self.item(f"M{index}") for index in range(16)]
        ends = [f"let () = print_int {self.number(self.modules)}" for _ in range(4)]
        return "\n".join([_PRELUDE, *items, *ends])


def dumped(source, folder):
    need_ocaml()
    path = folder / "prog.ml"
    path.write_text(source)
    return path, whole_program([path])


def assert_pruning_keeps(source, folder):
    path, dump = dumped(source, folder)
    expected = on_ocamlrun(path)
    assert expected.out
    assert wasm_on_wasmtime(waxpad.convert(pruned(dump), source="lambda")) == expected


@pytest.mark.parametrize("seed", range(3))
def test_modules_behave_as_in_ocaml(seed, tmp_path):
    assert_pruning_keeps(Modules(seed).program(), tmp_path)


@pytest.mark.parametrize(
    "source",
    [
        'let () = print_string "unflushed"',
        'let () = at_exit (fun () -> print_string "last"); print_string "first, "; failwith "oh"',
        'let () = Format.printf "@[open %d" 1; at_exit (fun () -> print_string "before"); exit 3',
        'let () = Format.pp_print_string Format.std_formatter "pending"; raise Exit',
        """let () = try Fun.protect ~finally:(fun () -> raise Exit) ignore
           with e -> print_string (Printexc.to_string e)""",
        """let () = Printexc.register_printer (function Exit -> Some "mine" | _ -> None);
           print_string "so far"; raise Exit""",
    ],
    ids=["flush", "at_exit", "format_exit", "format_raise", "printer", "uncaught_printer"],
)
def test_what_the_library_registers_still_happens(source, tmp_path):
    assert_pruning_keeps(source, tmp_path)


@pytest.mark.parametrize(
    ("source", "kept", "dropped"),
    [
        ('let () = print_endline "hi"', "print_endline", "stderr|at_exit|stdin"),
        ("let () = List.iter print_int (List.map succ [1])", "List_map", "List_rev"),
        (
            'module M = Map.Make (String) let () = print_int M.(find "a" (add "a" 1 empty))',
            "M_add",
            "M_remove|Map_Make|String_concat",
        ),
        ('let () = Printf.printf "%d" 1', "Printf_printf", ".*(float|recast|ignored).*"),
        ("let () = print_int (Hashtbl.hash 1)", "Hashtbl_hash", "Random.*|Hashtbl_params"),
        ('let () = print_string (Format.asprintf "a")', "Format_asprintf", "Format_std_.*"),
    ],
    ids=["hello", "list", "map", "printf", "hashtbl", "format"],
)
def test_what_is_not_reached_is_left_out(source, kept, dropped, tmp_path):
    wax = translate(dumped(source, tmp_path)[1]).wax
    names = re.findall(r"^(?:fn|let|const) (\w+)", wax, re.M)
    assert kept in names
    assert [name for name in names if re.fullmatch(dropped, name)] == []
