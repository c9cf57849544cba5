from pathlib import Path

import pytest

from tests.browser.playground import main_returning

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


@pytest.mark.parametrize(("width", "height"), [(1440, 900), (1024, 768), (390, 800)])
def test_every_pane_fits_the_width(pad, width, height):
    pad.page.set_viewport_size({"width": width, "height": height})
    pad.open(main_returning("1 /* " + "long " * 60 + "*/"))
    assert pad.page.evaluate("document.documentElement.scrollWidth") <= width
    for part in (pad.source, pad.tree, pad.result, pad.run_button):
        box = part.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= width
    assert pad.result.bounding_box()["y"] < height
    assert min(pad.source.bounding_box()["height"], pad.tree.bounding_box()["height"]) > 200


def test_panes_resize_by_pointer_and_by_key(pad):
    splitter = pad.page.get_by_role("separator", name="Width of the source")
    splitter.hover()
    pad.page.mouse.down()
    pad.page.mouse.move(400, 400)
    pad.page.mouse.up()
    assert abs(splitter.bounding_box()["x"] - 400) < 2
    narrow = pad.source.bounding_box()["width"]
    for _ in range(7):
        splitter.press("ArrowRight")
    assert pad.source.bounding_box()["width"] > narrow + 150


def test_both_themes_are_accessible(pad):
    pad.page.evaluate(AXE.read_text(encoding="utf-8"))
    backgrounds = set()
    for _ in range(2):
        pad.page.get_by_role("button", name="theme").click()
        backgrounds.add(pad.page.evaluate("getComputedStyle(document.body).backgroundColor"))
        pad.open("// A trap\n#[export] fn f(n: i32) -> i32 { let unused = 'a'; 1 /s n; }")
        pad.put_cursor(2, 52)
        violations = pad.page.evaluate("axe.run({preload: false}).then(r => r.violations)")
        serious = [v for v in violations if v["impact"] in ("serious", "critical")]
        assert [(v["id"], [n["html"] for n in v["nodes"]]) for v in serious] == []
    assert len(backgrounds) == 2
