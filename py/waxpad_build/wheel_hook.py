"""Hatch's hook that puts the built site and the grammars' tables into the wheel."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            return  # An editable install serves the checkout's dist/.
        sys.path.insert(0, str(Path(self.root, "py")))
        from waxpad_build.image import build_image
        from waxpad_build.project import BuildError
        from waxpad_build.site import build_site

        site = Path(self._scratch.name, "site")
        try:
            build_site(site)
            files = build_image().files
        except BuildError as error:
            sys.exit(f"Building Waxpad's site failed: {error}")
        build_data["force_include"][str(site)] = "waxpad/site"
        for tables in files.rglob("*.tables"):
            build_data["force_include"][str(tables)] = tables.relative_to(files).as_posix()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
