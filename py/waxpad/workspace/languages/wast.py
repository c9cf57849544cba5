"""Test scripts. One is many modules, so a snapshot has only its errors."""

from typing import TYPE_CHECKING

from waxpad.base.diagnostics import Diagnostic
from waxpad.workspace.snapshot import Language, Snapshot
from waxpad.workspace.wax import WaxCompiler

if TYPE_CHECKING:
    from waxpad.wast.script import Script


class Wast(Language):
    name = "wast"
    extensions = (".wast",)
    dialect = "wat"
    is_test_script = True
    _latest: "Script | None" = None

    def script(self, snapshot: Snapshot) -> "Script":
        """Raises CompileError if the text does not divide into directives."""
        from waxpad.wast.script import Script

        features = [name for name, is_on in snapshot.features.items() if is_on]
        script = self._latest
        if script is None or (script.text, script.features) != (snapshot.text, features):
            script = self._latest = Script(snapshot.text, features, script)
        return script

    def read(self, snapshot: Snapshot, wax: WaxCompiler) -> None:
        snapshot.diagnostics += self.script(snapshot).errors
        message, hint = "This is a test script, not one module.", "Run it with `waxpad test`."
        snapshot.unresolved = Diagnostic("error", "test-script", message, 0, 0, hint)
