"""One plain sentence on what a step did."""

from collections.abc import Callable
from typing import Any

from waxpad.machine.engine import Machine
from waxpad.machine.errors import Exit
from waxpad.machine.objects import Continuation, Func
from waxpad.machine.travel.event import Event
from waxpad.wasm.indices import SPACES
from waxpad.wasm.ops import Imm, Op, Trait
from waxpad.wasm.types import StorageType

# {0}, {1}... are the operands and {all} is all of them; {r} is what was pushed; {x} and {y} name
# the first two immediates. A key is a mnemonic or an action: see `sentence_key`.
_SENTENCES = {
    "nop": "Did nothing",
    "block": "Entered a block",
    "loop": "Began a round of the loop",
    "try try_table": "Entered a block that can catch exceptions",
    "else": "Finished the first arm, and skipped the else arm",
    "catch catch_all": "Finished without a new exception, and skipped the handlers that follow",
    "end": "Reached the end of the block",
    "delegate": "Reached the end of the block, with no exception to pass on",
    "drop": "Dropped {0}",
    "select": "Chose {r} out of {0} and {1}, because the condition was {2}",
    "const ref.null ref.func": "Pushed {r}",
    "local.get global.get": "Pushed {x}, which is {r}",
    "local.set global.set": "Set {x} to {0}",
    "local.tee": "Set {x} to {0}, and kept it on the stack",
    "add": "Added {0} and {1}, giving {r}",
    "sub": "Subtracted {1} from {0}, giving {r}",
    "mul": "Multiplied {0} by {1}, giving {r}",
    "div": "Divided {0} by {1}{unsigned}, giving {r}",
    "rem": "Took the remainder of {0} divided by {1}{unsigned}, giving {r}",
    "and or xor": "Took the bitwise {verb} of {0} and {1}, giving {r}",
    "shl": "Shifted {0} left by {1}, giving {r}",
    "shr": "Shifted {0} right by {1}{unsigned}, giving {r}",
    "rotl": "Rotated {0} left by {1}, giving {r}",
    "rotr": "Rotated {0} right by {1}, giving {r}",
    "clz": "Counted the leading zero bits of {0}, giving {r}",
    "ctz": "Counted the trailing zero bits of {0}, giving {r}",
    "popcnt": "Counted the one bits of {0}, giving {r}",
    "neg": "Negated {0}, giving {r}",
    "abs": "Took the absolute value of {0}, giving {r}",
    "sqrt": "Took the square root of {0}, giving {r}",
    "min": "Took the smaller of {0} and {1}, giving {r}",
    "max": "Took the larger of {0} and {1}, giving {r}",
    "ceil": "Rounded {0} up, giving {r}",
    "floor": "Rounded {0} down, giving {r}",
    "nearest": "Rounded {0} to the nearest whole number, giving {r}",
    "trunc": "Cut the fraction off {0}, giving the {type} {r}",
    "wrap extend convert demote promote": "Converted {0}{unsigned} to the {type} {r}",
    "reinterpret": "Read the bits of {0} as the {type} {r}",
    "eqz": "Tested whether {0} is zero, giving {r}",
    "eq": "Tested whether {0} equals {1}, giving {r}",
    "ne": "Tested whether {0} differs from {1}, giving {r}",
    "lt": "Tested whether {0} is less than {1}{unsigned}, giving {r}",
    "gt": "Tested whether {0} is greater than {1}{unsigned}, giving {r}",
    "le": "Tested whether {0} is at most {1}{unsigned}, giving {r}",
    "ge": "Tested whether {0} is at least {1}{unsigned}, giving {r}",
    "load": "Loaded {r} from the {bytes} at address {address}",
    "store": "Stored {1} in the {bytes} at address {address}",
    "memory.size": "Pushed the size of {x} in pages, which is {r}",
    "memory.grow": "Asked to grow {x} by {0}, giving {r} (its old size in pages, or -1)",
    "memory.fill table.fill": "Filled a range of {2} in {x} with {1}, starting at {0}",
    "memory.copy table.copy": "Copied a range of {2} from {1} in {y} to {0} in {x}",
    "memory.init table.init": "Copied a range of {2} from {1} in {x} to {0} in {y}",
    "data.drop elem.drop": "Emptied the segment {x}",
    "table.size": "Pushed the size of {x}, which is {r}",
    "table.grow": "Asked to grow {x} by {1}, giving {r} (its old size, or -1)",
    "table.get": "Read entry {0} of {x}, which is {r}",
    "table.set": "Set entry {0} of {x} to {1}",
    "struct.new struct.new_desc array.new_fixed": "Made {r} from {all}",
    "struct.new_default struct.new_default_desc": "Made {r}, with default fields",
    "struct.get struct.get_s struct.get_u": "Read field {y} of {0}, which is {r}",
    "struct.set": "Set field {y} of {0} to {1}",
    "array.new": "Made {r} of length {1}, filled with {0}",
    "array.new_default": "Made {r} of length {0}, with default elements",
    "array.new_data array.new_elem": "Made {r} of length {1} from the segment {y}",
    "array.get array.get_s array.get_u": "Read element {1} of {0}, which is {r}",
    "array.set": "Set element {1} of {0} to {2}",
    "array.len": "Read the length of {0}, which is {r}",
    "array.fill": "Filled a range of {3} in {0} with {2}, starting at {1}",
    "array.copy": "Copied a range of {4} from {3} in {2} to {1} in {0}",
    "array.init_data array.init_elem": "Copied a range of {3} from {2} in {y} to {1} in {0}",
    "ref.is_null": "Tested whether {0} is null, giving {r}",
    "ref.as_non_null": "Checked that {0} is not null",
    "ref.eq": "Tested whether {0} and {1} are the same, giving {r}",
    "ref.test": "Tested whether {0} has the type {x}, giving {r}",
    "ref.cast ref.cast_desc_eq": "Checked that {0} has the type {x}",
    "ref.get_desc": "Read the descriptor of {0}, which is {r}",
    "ref.i31": "Packed {0} into a reference",
    "i31.get_s i31.get_u": "Unpacked {0}, giving {r}",
    "throw": "Threw {x}({list}), which {top} caught",
    "throw_ref": "Threw {0} again, and {top} caught it",
    "rethrow": "Threw the handler's exception again, and {top} caught it",
    "cont.new": "Made {r}, which will run {0}",
    "cont.bind": "Bound {all} into {r}",
    "resume": "Resumed fiber {fiber} from {last}, going on in {top}",
    "resume_throw resume_throw_ref": "Threw an exception into {last}, and {top} caught it",
    "suspend": "Suspended fiber {fiber} with {x}({list}), handing {r} to {top}",
    "switch": "Switched to fiber {fiber} from {last}, going on in {top}",
    "copysign": "Gave {0} the sign of {1}, giving {r}",
    "any.convert_extern": "Brought {0} in as a reference of Wasm's own",
    "extern.convert_any": "Made {0} a reference that the host can hold",
    "add128": "Added the 128-bit numbers ({0}, {1}) and ({2}, {3}), low half first, giving {r}",
    "sub128": "Subtracted the 128-bit ({2}, {3}) from ({0}, {1}), low half first, giving {r}",
    "mul_wide": "Multiplied {0} by {1}{unsigned}, giving the low and high halves {r}",
    "rmw": "Atomically applied {update} with {last} to the {bytes} at address {address}, "
    "which held {r}",
    "cmpxchg": "Atomically read {r} at address {address}, and stored {2} there if that was {1}",
    "wait": "Waited for address {address} to change from {1}, giving {r} (1: it had; 2: timed out)",
    "notify": "Woke {r} of the threads waiting at address {address}",
    "atomic.fence": "Ordered the accesses to memory, which on one thread changes nothing",
    "splat": "Copied {0} into every lane, giving {r}",
    "extract_lane": "Read lane {x} of {0}, which is {r}",
    "replace_lane": "Replaced lane {x} of {0} with {1}, giving {r}",
    "load_lane": "Loaded the {bytes} at address {address} into lane {y}, giving {r}",
    "store_lane": "Stored lane {y} of {1} in the {bytes} at address {address}",
    "shuffle": "Picked the lanes {x} out of {0} and {1}, giving {r}",
    "swizzle": "Picked the lanes {1} out of {0}, giving {r}",
    "bitselect laneselect": "Took the bits of {0} where {2} has ones, else of {1}, giving {r}",
    "not": "Flipped every bit of {0}, giving {r}",
    "andnot": "Cleared in {0} the bits that {1} has, giving {r}",
    "any_true": "Tested whether any bit of {0} is set, giving {r}",
    "all_true": "Tested whether no lane of {0} is zero, giving {r}",
    "bitmask": "Gathered the top bit of each lane of {0}, giving {r}",
    "narrow": "Narrowed the lanes of {0} and {1}, clamping them, giving {r}",
    "add_sat": "Added {0} and {1}{unsigned}, clamping the sums, giving {r}",
    "sub_sat": "Subtracted {1} from {0}{unsigned}, clamping the differences, giving {r}",
    "avgr": "Averaged {0} and {1}, rounding up, giving {r}",
    "pmin": "Took the smaller of {0} and {1}, giving {r}",
    "pmax": "Took the larger of {0} and {1}, giving {r}",
    "extend_low extend_high": "Widened the {half} half of {0}{unsigned}, giving {r}",
    "extmul": "Multiplied the {half} halves of {0} and {1} into wider lanes, giving {r}",
    "extadd": "Added each pair of neighbours in {0}{unsigned}, giving {r}",
    "dot": "Multiplied the lanes of {0} and {1} and added up neighbours, giving {r}",
    "dot_add": "Multiplied {0} by {1}, summed fours and added {2}, giving {r}",
    "q15mulr": "Multiplied {0} by {1} as fractions of 32768, giving {r}",
    "madd": "Multiplied {0} by {1} and added {2}, giving {r}",
    "nmadd": "Multiplied {0} by {1} and subtracted that from {2}, giving {r}",
}
_BY_NAME = {name: sentence for names, sentence in _SENTENCES.items() for name in names.split()}
_MOST_LISTED = 6
_NULL_TESTS = ("br_on_null", "br_on_non_null")


def local_name(func: Func, index: int) -> str:
    return func.instance.module.names.locals.get(func.index, {}).get(index) or f"local{index}"


def narrate(
    event: Event,
    machine: Machine,
    popped: list[str],
    pushed: list[str],
    spell_type: Callable[[StorageType], str],
) -> str:
    before = event.before
    instr = before.code.definition.body[before.pc]
    op, name = instr.op, instr.op.name
    if isinstance(machine.trap, Exit):
        return f"Asked the host to end the program, with status {machine.trap.status}."
    if machine.trap:
        operands = f" on {_listed(popped)}" if popped else ""
        return f"Trapped at {name}{operands}: {machine.trap.reason}."
    if event.remark:
        return event.remark
    if name == "if" or Trait.BRANCH in op.traits:
        return _branching(event, machine, popped) + "."
    if Trait.CALL in op.traits or name == "return" or before.pc == len(before.code.steps) - 1:
        return _calling(event, machine, popped, pushed) + "."
    key = sentence_key(op)
    immediates = [
        _immediate(kind, arg, instr.args, before.code.func, spell_type)
        for kind, arg in zip(instr.op.immediates, instr.args, strict=True)
    ]
    width = instr.op.width
    words = {
        **dict(zip("xy", immediates, strict=False)),
        "type": op.owner,
        "verb": key,
        "update": "exchange" if op.action == "xchg" else op.action,
        "half": "low" if op.action in ("extend_low", "extmul_low") else "high",
        "all": _listed(popped),
        "list": _commas(popped),
        "last": popped[-1] if popped else "",
        "r": _listed(pushed),
        "top": machine.frames[-1].code.func.name if machine.frames else "the host",
        "fiber": _fiber(event, machine, name),
        "unsigned": " as unsigned" if op.sign == "u" else "",
        "bytes": "byte" if width == 1 else f"{width} bytes",
        "address": before.stack[-event.popped] + instr.args[0].offset if width else 0,
    }
    return f"{_BY_NAME[key].format(*popped, **words)}."


def _fiber(event: Event, machine: Machine, name: str) -> int | None:
    """The one that a step has suspended, or else that of its last operand."""
    stack = machine.frames[-1].stack if name == "suspend" else event.before.stack
    return stack[-1].fiber if stack and isinstance(stack[-1], Continuation) else None


def sentence_key(op: Op) -> str:
    """The most specific key that has a sentence: the mnemonic, the action or its first word."""
    if Trait.READ_MODIFY_WRITE in op.traits and op.action != "cmpxchg":
        return "rmw"
    return next((k for k in (op.name, op.action) if k in _BY_NAME), op.action.partition("_")[0])


def _immediate(
    kind: Imm, arg: Any, args: tuple[Any, ...], func: Func, spell: Callable[[StorageType], str]
) -> str:
    if kind is Imm.LOCAL:
        return local_name(func, arg)
    if kind is Imm.FIELD:
        return func.instance.types[int(args[0])].field_name(arg)
    if kind is Imm.LANE:
        return str(arg)
    if kind is Imm.SHUFFLE:
        return str(list(arg))
    if kind is Imm.CAST_TYPE:
        return spell(arg)
    return func.instance.name(SPACES[kind], arg) if kind in SPACES else ""


def _commas(texts: list[str]) -> str:
    return ", ".join(texts[:_MOST_LISTED]) + ", …" * (len(texts) > _MOST_LISTED)


def _listed(texts: list[str]) -> str:
    if 1 < len(texts) <= _MOST_LISTED:
        return f"{_commas(texts[:-1])} and {texts[-1]}"
    return _commas(texts) or "nothing"


def _branching(event: Event, machine: Machine, popped: list[str]) -> str:
    before, landed = event.before, machine.frames[-1].pc
    body = before.code.definition.body
    name = body[before.pc].op.name
    tests_reference = name not in ("br", "br_if", "br_table")
    if name == "if":
        if before.stack[-1]:
            return f"The condition was {popped[0]}, so entered the first arm"
        has_else = body[landed - 1].op.name == "else"
        return f"The condition was 0, so {'entered the else arm' if has_else else 'skipped the if'}"
    outcome = "branched out of the block"
    if landed <= before.pc:
        outcome = "branched back to the start of the loop"
    elif (name == "br_if" and not before.stack[-1]) or (
        tests_reference and landed == before.pc + 1
    ):
        outcome = "did not branch"
    if name == "br":
        return outcome.capitalize()
    if name in ("br_if", "br_table"):
        return f"The {'condition' if name == 'br_if' else 'index'} was {popped[0]}, so {outcome}"
    test = f"whether {popped[0]} is null" if name in _NULL_TESTS else f"the type of {popped[0]}"
    return f"Tested {test}, and {outcome}"


def _calling(event: Event, machine: Machine, popped: list[str], pushed: list[str]) -> str:
    before = event.before
    func, instr = before.code.func, before.code.definition.body[before.pc]
    op = instr.op
    if Trait.CALL not in op.traits:
        return f"Returned {_listed(popped)} from {func.name}" if popped else f"Left {func.name}"
    if Imm.FUNC in op.immediates:
        callee = func.instance.funcs[instr.args[0]]
    elif Imm.TABLE in op.immediates:
        callee = func.instance.tables[instr.args[1]].values[before.stack[-1]]
    else:
        callee = before.stack[-1]
    call = f"{callee.name}({_commas(popped[: callee.param_count])})"
    if callee.host:
        return f"Called the host's {call}" + f", which gave {_listed(pushed)}" * bool(pushed)
    is_tail = Trait.TAIL in op.traits
    return f"Left {func.name} for a tail call of {call}" if is_tail else f"Called {call}"
