"""All that is known of one source, and the record of a language, which fills that in."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from waxpad.base.diagnostics import CompileError, Diagnostic
from waxpad.base.spans import Lines, Span
from waxpad.base.warnings import Level, apply_levels
from waxpad.conditions import Conditional, Defines, Value, spell_define
from waxpad.steps import Steps
from waxpad.wasm.binary.encode import encode
from waxpad.wasm.browser_limits import browser_warnings
from waxpad.wasm.module import Module
from waxpad.wasm.origins import Origins
from waxpad.workspace.configurations import VariableKind
from waxpad.workspace.wax import Configured, WaxCompiler

if TYPE_CHECKING:
    from waxpad.ocaml import Translation
    from waxpad.wasm.faults import Faults


class Language:
    """Each module of `languages` has a subclass, which must at least have a name and `read`.

    Its methods import what they need, so that the page downloads a language when it is first used.
    """

    name: str
    extensions: tuple[str, ...]
    magic: bytes | None = None  # a pattern that the start of a file in no other language matches
    dialect: Literal["wax", "wat"] = "wax"  # how to spell types for its users
    is_binary = False
    is_test_script = False  # whether it is many modules, with calls of its own
    is_target = False  # whether modules can be converted to it, and its files formatted

    def read(self, snapshot: "Snapshot", wax: WaxCompiler) -> Iterable[float] | None:
        """Fills in the module and the diagnostics, or raises CompileError. It may yield progress.

        `wax` has the caches of the last compile, for a language that is or becomes Wax.
        """
        raise NotImplementedError

    def lint(self, snapshot: "Snapshot") -> list[Diagnostic] | None:
        """Every diagnostic, if there are more to find than `read` did."""
        return None

    def origins(self, snapshot: "Snapshot", module: Module) -> Origins:
        return Origins(module)

    def browser_warnings(self, snapshot: "Snapshot", module: Module) -> list[Diagnostic]:
        return browser_warnings(module)

    def conditionals(self, text: str) -> list[Conditional]:
        """All of them, in order. The text has no syntax error."""
        return []

    def inactive(self, text: str, defines: Defines) -> list[Span]:
        """The conditional code that these values leave out."""
        return []

    def format(self, text: str, defines: Defines, folded: bool | None = None) -> str:
        """In the standard layout, with the conditionals that `defines` decides resolved."""
        raise NotImplementedError

    def write(self, module: Module, folded: bool = True) -> Steps[str]:
        raise NotImplementedError

    def translate(self, snapshot: "Snapshot", target: str, folded: bool) -> Steps[str] | None:
        """A way to the target that keeps more than its `write` would, such as comments."""
        return None

    def lost_in_reading(self, snapshot: "Snapshot", inactive: list[Span]) -> Iterable[Diagnostic]:
        return ()

    def lost_in_writing(self, module: Module, text: str) -> Iterable[Diagnostic]:
        return ()


class Snapshot:
    """Its positions are absolute, unlike those in the caches behind it."""

    def __init__(
        self,
        language: Language,
        defines: Defines | None = None,
        features: Mapping[str, bool] | None = None,
        default_defines: bool = False,
    ) -> None:
        """With `default_defines`, each `#[if]` variable that is unset gets a plain value."""
        self.language = language
        self.defines: dict[str, Value] = dict(defines or {})
        self.given_defines = dict(self.defines)  # without the defaults
        self.features = features or {}
        self.default_defines = default_defines
        self.text = ""  # the source, unless that is a binary
        self.data = b""  # the source, if it is
        self.is_accepted = False  # whether an engine has found that binary valid
        self.skimmed: Module | None = None  # as much of it as could be read, valid or not
        self.diagnostics: list[Diagnostic] = []
        self.module: Module | None = None  # None after an error, or with `unresolved`
        self.variables: dict[str, VariableKind] = {}  # those of `#[if]`, set or not
        self.unresolved: Diagnostic | None = None  # names the unset variables that matter
        self.inactive: list[Span] = []
        self.configured: Configured | None = None  # the checked Wax, for the editor
        self.translation: Translation | None = None  # for Lambda; the module's origins are in it

    @cached_property
    def wasm(self) -> bytes | None:
        """A binary stays its own bytes: encoding it afresh would move what sections point at."""
        return None if self.module is None else self.data or encode(self.module)

    @property
    def listed(self) -> Module | None:
        """What the views show. An invalid binary is listed too, but never run or converted."""
        return self.module or self.skimmed

    @cached_property
    def faults(self) -> "Faults | None":
        """None unless a binary is listed."""
        if self.skimmed is None:
            return None
        from waxpad.wasm.faults import Faults

        errors = [each for each in self.diagnostics if each.severity == "error"]
        return Faults(self.skimmed, errors)

    def invalid_listing(self, folded: bool = True) -> str | None:
        """The WAT of a binary that has errors, as far as it goes, with a comment at each."""
        if self.module or not (self.skimmed and self.faults):
            return None
        from waxpad.wasm.text.print_faults import invalid_lines

        lines = invalid_lines(self.skimmed, self.faults, folded)
        return "".join([line.text + "\n" for line in lines])

    @cached_property
    def origins(self) -> Origins:
        """Between the source and the listed module, which must be there."""
        assert self.listed is not None
        return self.language.origins(self, self.listed)

    @cached_property
    def browser_warnings(self) -> list[Diagnostic]:
        """They are apart from `diagnostics`, since only some uses of a module involve a browser."""
        module = self.module
        return self.located(self.language.browser_warnings(self, module)) if module else []

    @property
    def has_errors(self) -> bool:
        return any(diagnostic.severity == "error" for diagnostic in self.diagnostics)

    @property
    def spelled_defines(self) -> dict[str, str]:
        """As `-D` takes them."""
        return {name: spell_define(value) for name, value in self.defines.items()}

    def diagnose(
        self, levels: Mapping[str, Level] | None = None, lints: bool = True
    ) -> list[Diagnostic]:
        """All that there is to report. Without `lints`, only what costs no further pass."""
        found = self.language.lint(self) if lints else None
        if found is None:
            return self.diagnostics + apply_levels(self.browser_warnings, levels or {})
        return self.located(errors_first(apply_levels(found, levels or {})))

    def require_module(self) -> tuple[Module, bytes]:
        """With its binary. Raises CompileError if there is none."""
        if self.module is None or self.wasm is None:
            cause = [self.unresolved] if self.unresolved and not self.has_errors else []
            raise CompileError(cause + self.diagnostics)
        return self.module, self.wasm

    def convert(self, target: Language, folded: bool = True) -> Steps[str | bytes]:
        """Raises CompileError if there is no module, or if the target cannot hold it."""
        module, wasm = self.require_module()
        if target.is_binary:
            return wasm
        direct = self.language.translate(self, target.name, folded)
        return (yield from direct or target.write(module, folded))

    def located(self, found: list[Diagnostic]) -> list[Diagnostic]:
        """With their lines and columns, unless the source is a binary."""
        if not found or self.language.is_binary:
            return found
        lines = Lines(self.text)
        return [each if each.line else each.located(lines) for each in found]


def errors_first(found: Iterable[Diagnostic]) -> list[Diagnostic]:
    return sorted(found, key=lambda each: (each.severity != "error", each.start))
