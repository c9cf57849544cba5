"""Gathers the items' syntax errors, and merges those that are one mistake."""

from waxpad.base.diagnostics import Diagnostic
from waxpad.syntax import fields
from waxpad.syntax.parse import nesting_errors
from waxpad.workspace.items import Items


def syntax_errors(items: Items) -> list[Diagnostic]:
    found: list[Diagnostic] = []
    directives: list[tuple[fields.Directive, fields.Field | None]] = []
    previous: fields.Field | None = None
    for item, start in zip(items.all, items.starts, strict=True):
        if item.diagnostics:
            found += [diagnostic.shifted(start) for diagnostic in item.diagnostics]
        if not item.has_directives:
            previous = item.fields[-1] if item.fields else previous
            continue
        for field in item.fields:
            if isinstance(field, fields.Directive):
                field = field._replace(start=start + field.start, end=start + field.end)
                directives.append((field, previous))
            previous = field
    return _merge_typography(found) + nesting_errors(directives, len(items.text))


def _merge_typography(found: list[Diagnostic]) -> list[Diagnostic]:
    """Text from a slide has look-alikes all over it, and one fix should mend them all."""
    alike = [diagnostic for diagnostic in found if diagnostic.code == "typographic-character"]
    if len(alike) < 2:
        return found
    edits = tuple([edit for diagnostic in alike for edit in diagnostic.fixes[0].edits])
    merged = alike[0]._replace(fixes=(alike[0].fixes[0]._replace(edits=edits),))
    return [merged, *[d for d in found if d.code != "typographic-character"]]
