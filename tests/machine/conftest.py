from collections import Counter


def pytest_terminal_summary(terminalreporter):
    passed, exceptions = Counter(), 0
    for report in terminalreporter.stats.get("passed", []):
        properties = dict(report.user_properties)
        passed.update(properties.get("wast_commands", {}))
        exceptions += properties.get("wast_exceptions", 0)
    if passed:
        counts = ", ".join(f"{count} {kind}" for kind, count in passed.most_common())
        terminalreporter.write_line(f"interpreter: {counts} pass; {exceptions} listed exceptions")
