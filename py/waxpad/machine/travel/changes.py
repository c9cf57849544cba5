"""What a move of many steps changed. A moment by itself knows only about the last step."""

from waxpad.machine.travel.moment import FrameView, Moment, ValueView


def mark_changes(before: Moment, now: Moment) -> None:
    """Marks as changed, in `now`, what differs from `before`. Both must list the same calls."""
    _mark(before["globals"], now["globals"])
    for old_table, table in zip(before["tables"], now["tables"], strict=True):
        _mark(old_table["entries"], table["entries"])
    if before["depth"] == now["depth"]:
        for old_frame, frame in zip(before["frames"], now["frames"], strict=False):
            if _place_of(old_frame) == _place_of(frame):
                _mark(old_frame["locals"], frame["locals"])
    old_nodes = {node["id"]: node for node in before["heap"]["nodes"]}
    for node in now["heap"]["nodes"]:
        if node["id"] in old_nodes:
            _mark(old_nodes[node["id"]]["fields"], node["fields"])
        elif not before["heap"]["truncated"]:
            node["new"] = True


def _place_of(frame: FrameView) -> tuple[int, int, int]:
    return frame["fiber"], frame["module"], frame["function"]


def _mark(before: list[ValueView], now: list[ValueView]) -> None:
    for old, slot in zip(before, now, strict=False):
        slot["changed"] |= old["text"] != slot["text"]
