"""What whole/domains.ml cannot compare with ocamlrun, which would hang or has no such limit."""

import pytest

import waxpad
from tests.ocaml.oracle import as_wasm, need_ocaml, switches_stacks
from waxpad.ocaml.toolchain import whole_program

pytestmark = pytest.mark.slow

CLOSED = "let closed = Semaphore.Binary.make false let wait () = Semaphore.Binary.acquire closed\n"


@pytest.fixture
def saved(tmp_path):
    if need_ocaml() < (5, 0):
        pytest.skip("it needs a later OCaml")

    def save(source):
        (tmp_path / "prog.ml").write_text(source)
        return tmp_path / "prog.ml"

    return save


@pytest.mark.parametrize("stuck", ["wait ()", "Domain.join (Domain.spawn wait)"])
def test_a_deadlock_is_an_error(stuck, saved):
    source = f'{CLOSED}let () = print_string "before"; {stuck}; print_string "after"'
    out, err, status = as_wasm(saved(source))
    assert (out, status) == ("before", 2)
    assert err.startswith("Fatal error: deadlock")


def test_only_domains_that_have_not_ended_count_towards_the_limit(saved):
    source = f"""{CLOSED}let count = ref 0
    let () =
      for _ = 1 to 200 do Domain.join (Domain.spawn ignore) done;
      try while true do ignore (Domain.spawn wait); incr count done
      with Failure why -> print_string (string_of_int !count ^ " " ^ why)"""
    assert as_wasm(saved(source)) == ("127 failed to allocate domain", "", 0)


def test_a_program_that_spawns_nothing_has_no_scheduler(saved):
    source = f"""{CLOSED}let () = for i = 1 to 2 do
      Semaphore.Binary.release closed; wait (); Domain.cpu_relax (); Format.printf "%d@." i done"""
    wax = waxpad.convert(whole_program([saved(source)]), source="lambda", target="wax")
    assert "caml_ml_mutex_lock" in wax
    assert not switches_stacks(wax)
    assert "rt_count_step" not in wax
