"""A script with all its modules checked, as an editor needs it."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property

from waxpad.base.diagnostics import Diagnostic
from waxpad.wast.directives import Checked, ScriptModule
from waxpad.wast.read import read_script

_Key = tuple[str, str | bytes]


class Script:
    def __init__(
        self, text: str, features: Sequence[str] = (), earlier: "Script | None" = None
    ) -> None:
        """Modules that an `earlier` version also had are not checked again. Raises CompileError."""
        self.text, self.features = text, features
        self.directives = read_script(text)
        known = earlier._checked if earlier and earlier.features == features else {}
        sources = [each.module for each in self.directives if each.module]
        self._checked: dict[_Key, Checked] = {
            key: known[key] for source in sources if (key := (source.form, source.source)) in known
        }

    def check(self, source: ScriptModule) -> Checked:
        key = (source.form, source.source)
        if key not in self._checked:
            self._checked[key] = source.check(self.features)
        return self._checked[key]

    @cached_property
    def errors(self) -> list[Diagnostic]:
        """In its directives, and in the modules that are meant to be valid."""
        found: list[Diagnostic] = []
        for each in self.directives:
            if each.fault:
                found.append(each.fault)
            elif each.module and not each.rejects_module:
                found += map(each.module.in_script, self.check(each.module).errors)
        return found

    @cached_property
    def subjects(self) -> list[int | None]:
        """For each directive, the index of the one that holds the module it is about."""
        definitions: dict[str | None, int | None] = {}
        instances: dict[str | None, int | None] = {}
        found = []
        for index, each in enumerate(self.directives):
            name = each.module.name if each.module else each.name
            if each.module or each.kind in ("module", "definition"):
                subject: int | None = index
            elif not each.action and each.kind != "register" and not each.fault:
                subject = definitions.get(each.target)
            else:
                subject = instances.get(each.action.instance if each.action else each.target)
            if each.kind in ("module", "definition"):
                definitions[None] = definitions[name] = subject
            if each.kind in ("module", "instance"):
                instances[None] = instances[name] = subject
            found.append(subject)
        return found

    def index_at(self, offset: int) -> int | None:
        """Of the directive that holds the offset."""
        index = bisect_right(self.directives, offset, key=lambda each: each.span[0]) - 1
        return index if index >= 0 and offset < self.directives[index].span[1] else None
