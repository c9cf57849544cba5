"""The visible rows of the module's tree."""

from typing import Unpack

from waxpad.bridge.protocol import request
from waxpad.bridge.rows import Rows, Window, page_rows
from waxpad.bridge.session import Document
from waxpad.views.tree import Tree
from waxpad.views.tree.bodies import BodyCache
from waxpad.views.tree.items import Label


@request
def rows(document: Document, **window: Unpack[Window]) -> Rows[Label] | None:
    if (module := document.listed) is None:
        return None
    focus = document.place_of(window["focus"])
    cache, is_valid = document.kept(BodyCache), document.module is not None
    is_library = document.origins.is_library
    tree = Tree(module, window["toggled"], focus, cache, document.faults, is_valid, is_library)
    return page_rows(document, tree, window, lambda label: label)
