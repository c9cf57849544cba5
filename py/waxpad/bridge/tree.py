"""The visible rows of the module's tree."""

from collections.abc import Mapping

from waxpad.bridge.session import Json, Session
from waxpad.views.origins import Origins
from waxpad.views.tree import Tree
from waxpad.views.tree.bodies import BodyCache


def rows(
    session: Session, first: int, count: int, toggled: Mapping[str, bool], focus: Json | None
) -> Json | None:
    if session.module is None:
        return None
    place, origins = session.place_of(focus), session.derived(Origins)
    tree = Tree(session.module, toggled, place, session.kept(BodyCache), origins)
    if first >= tree.total:  # it has shrunk, and the page is about to scroll back
        first = max(tree.total - count, 0)
    return {
        "total": tree.total,
        "first": first,
        "rows": [
            {**row._asdict(), "span": row.span and session.page_span(row.span)}
            for row in tree.rows(first, count)
        ],
        "focused": tree.focused,
        "opened": tree.opened,
    }
