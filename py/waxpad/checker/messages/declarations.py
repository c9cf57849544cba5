"""Errors in types and at the top level of a module."""

from waxpad.base.wording import Catalogue

DECLARATIONS: Catalogue = {
    "duplicate": ("There is already {noun} named `{name}`.",),
    "declared-later": (
        "`{name}` cannot be used here, since it is defined later.",
        "Wasm reads definitions in order. {remedy}",
    ),
    "too-many": ("There are more than {limit} {what} here, which is the limit.",),
    "feature-off": (
        "This needs the feature `{feature}`.",
        'Write `#![feature = "{feature}"]` at the top of the file.',
    ),
    "unknown-feature": ("There is no feature `{name}`.", "They are {known}."),
    "feature-refused": ("The module needs `{name}`, which was switched off with `-X`.",),
    # Types
    "missing-ampersand": (
        "`{name}` is used through a reference: `&{name}`.",
        "Wasm's structs, arrays and functions live on the heap. A variable holds only a reference.",
    ),
    "foreign-type": (
        "Wax has no `{name}`. Use `{ours}`.",
        "Wasm's numbers are `i32`, `i64`, `f32` and `f64`. A sign belongs to an operation, as in "
        "`/u`, and a truth value is an `i32`.",
    ),
    "untyped-parameter": (
        "The parameter `{name}` needs a type, as in `{name}: i32`.",
        "Wasm checks every call before it runs. On its own, `{name}` would have to name a type.",
    ),
    "packed-value": (
        "`{name}` is only for fields and array elements.",
        "Wasm stores narrow integers, but computes on `i32`.",
    ),
    "exact-abstract": ("Only a declared type can be exact, and `{name}` is built in.",),
    "not-a-heap-type": (
        "`{name}` is a type of values, and not of something on the heap.",
        "A reference points to a struct, an array or a function. A number has no address.",
    ),
    "wrong-kind-of-type": ("`{name}` is not {wanted} type.",),
    "reserved-type": ("`{name}` is built in, so it cannot name another type.",),
    "signature-mismatch": ("This differs from `{name}`, which is `fn{wanted}`.",),
    "invalid-type": ("The type `{name}` is not valid: {why}.",),
    "splice-without-struct": ("`..` copies the fields of a supertype, which must be a struct.",),
    # Attributes
    "unknown-attribute": ("There is no attribute `{name}`.",),
    "misplaced-attribute": ("The attribute `{name}` belongs {place}.",),
    "attribute-value": ("The attribute `{name}` takes {wanted}.",),
    "attribute-guard": ("Only `export` and `start` can have an `if(…)`.",),
    "repeated-attribute": ("There can be only one {what}.",),
    "needs-priority": ("`{name}` goes with a `#[priority = n]`.",),
    "start-signature": (
        "A start function takes nothing and gives nothing.",
        "It runs while the module is being set up, with no caller.",
    ),
    # Memories, tables and constants
    "address-type": ("An address is an `i32` or an `i64`.",),
    "size-limit": ("A size here can be at most {limit}.",),
    "limits-order": ("The maximum is less than the minimum.",),
    "page-size": ("A page is 65536 bytes, or 1.",),
    "shared-unbounded": (
        "A shared memory needs a maximum size, as in `[1, 16]`.",
        "Other threads are using it, so it cannot move when it grows.",
    ),
    "table-without-value": (
        "These elements cannot be null, so the table needs a value to start from.",
        "Add `= …`, or make the type nullable with `&?`.",
    ),
    "malformed-run": (
        "A run holds numbers of one type, as in `[i16: 1, 2]` or `[v128: i64x2(1, 2)]`.",
    ),
    "not-constant": (
        "This is not a constant expression.",
        "It is evaluated before any code runs, so Wasm allows only literals, constants, new "
        "objects, and `+`, `-` and `*` on integers.",
    ),
    # Conditional compilation
    "unset-variables": (
        "This depends on {names}, which must be set to produce one module.",
        "Give each a value, as `-D name=value` does.",
    ),
    "condition-kind": ("`{name}` is {found}, but here it is used as {wanted}.",),
    "conditional-let": (
        "A local cannot be declared in an `#[if]` that is left open.",
        "Declare it before, and assign it in each branch.",
    ),
}
