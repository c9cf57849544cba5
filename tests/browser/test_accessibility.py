"""Every view, menu and dialog, reached by keyboard and checked by axe in both themes."""

import pytest

from tests.browser.accessibility import serious_violations
from tests.browser.playground import fragment

PROGRAM = """import "host" fn print_i32(n: i32);
memory bytes: i32 [1];
type point = { x: i32, y: i32 };
#[if(trace)] { fn traced() {} }
#[export]
fn main(n: i32) -> &point {
    let unused = 1;
    let made = {x: n, y: 2};
    print_i32(n);
    made;
}
"""
LAMBDA = '(setglobal Hi! (seq (apply (field_imm 45 (global Stdlib!)) "hi") (makeblock 0)))'

OVERFLOWS = """() => {
    const faults = [];
    const {scrollWidth, clientWidth} = document.documentElement;
    if (scrollWidth > clientWidth) faults.push(`the page is ${scrollWidth} wide`);
    for (const open of document.querySelectorAll(":popover-open, dialog[open]")) {
        const {left, right} = open.getBoundingClientRect();
        if (left < 0 || right > clientWidth) faults.push(`${open.className} is off the screen`);
    }
    return faults;
}"""
# Marks what has the keyboard, and says whether it had it before.
VISIT = """() => {
    const focused = document.activeElement;
    const isAgain = window.visited.has(focused) && focused !== document.body;
    window.visited.add(focused);
    return {isAgain, isEditor: focused.matches(".cm-content")};
}"""
UNVISITED = """() => [...document.querySelectorAll("a[href], button, input, select, summary")]
    .filter(control => control.checkVisibility({visibilityProperty: true}))
    .filter(control => !control.disabled && control.tabIndex >= 0 && !visited.has(control))
    .map(control => control.outerHTML.slice(0, 200))"""


class Inspection:
    def __init__(self, pad):
        self.pad, self.page = pad, pad.page
        self.faults, self.seen = [], []

    def check(self, what, scope="body"):
        self.pad.wait()
        self.seen.append(what)
        faults = serious_violations(self.page, scope) + self.page.evaluate(OVERFLOWS)
        self.faults += [f"{what}: {fault}" for fault in faults]

    def check_tabs(self, tab_list, scope):
        """Goes round the tabs with the arrow key, and so ends where it began."""
        chosen = tab_list.get_by_role("tab", selected=True)
        for _ in range(tab_list.get_by_role("tab").count() - 1):
            chosen.press("ArrowRight")
            self.check(chosen.text_content(), scope)
        chosen.press("ArrowRight")

    def check_menus(self):
        popup = ":popover-open, dialog[open]"
        for button in self.page.locator("[aria-haspopup]:visible, [popovertarget]:visible").all():
            name = button.get_attribute("aria-label") or button.text_content()
            button.press("Enter")
            self.page.locator(popup).wait_for()
            self.check(name, popup)
            for tab_list in self.page.locator(popup).get_by_role("tablist").all():
                self.check_tabs(tab_list, popup)
            self.page.keyboard.press("Escape")
            self.page.locator(popup).wait_for(state="hidden")
            if not button.evaluate("button => button === document.activeElement"):
                self.faults.append(f"{name}: closing it does not give the keyboard back")

    def check_tab_key(self, what):
        """Tab must come to every control, and get out of each."""
        self.page.evaluate("window.visited = new Set()")
        self.page.locator("button:visible").first.focus()
        while not (stop := self.page.evaluate(VISIT))["isAgain"]:
            if stop["isEditor"]:
                self.page.keyboard.press("Escape")
            self.page.keyboard.press("Tab")
        self.faults += [f"{what}: Tab misses {html}" for html in self.page.evaluate(UNVISITED)]


@pytest.mark.parametrize(("width", "height"), [(390, 800), (1024, 768)], ids=["phone", "tablet"])
def test_every_view_and_menu(pad, width, height):
    inspection, page = Inspection(pad), pad.page
    page.set_viewport_size({"width": width, "height": height})
    pad.open("").paste(PROGRAM)
    inspection.check("a program")
    inspection.check_tab_key("a program")
    for pane in ("module", "output"):
        inspection.check_tabs(page.locator(f".pane-{pane}").get_by_role("tablist"), f".pane-{pane}")
    inspection.check_menus()

    pad.open(PROGRAM, step=6)
    inspection.check("a step", ".pane-output")
    inspection.check_tab_key("a step")
    pad.open(LAMBDA, dir="lambda", view="wax")
    inspection.check("Lambda", ".pane-module")
    pad.follow(fragment(PROGRAM)[:-40])
    inspection.check("a notice and errors", ".notices, .pane-source")
    pad.follow("#lesson=stack")
    inspection.check("a lesson", ".pane-lesson")
    pad.follow("#lesson=stack&part=exercise")
    page.get_by_role("button", name="Check", exact=True).press("Enter")
    inspection.check("an exercise")
    inspection.check_tab_key("an exercise")

    assert not inspection.faults, "\n".join(inspection.faults)
    assert {"WAT", "Bytes", "Step", "Drafts", "File", "QR code"} <= set(inspection.seen)
