from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

_RUN = """async within => {
    const root = document.documentElement, before = root.dataset.theme, found = [];
    for (const theme of ["light", "dark"]) {
        root.dataset.theme = theme;
        const { violations } = await axe.run(within, {preload: false, resultTypes: ["violations"]});
        for (const { id, impact, nodes } of violations)
            if (["serious", "critical"].includes(impact)) found.push([theme, id, nodes[0].html]);
    }
    root.dataset.theme = before;
    return found;
}"""


def serious_violations(page, within="html"):
    """What axe finds under a selector, in both themes."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    return page.evaluate(_RUN, within)
