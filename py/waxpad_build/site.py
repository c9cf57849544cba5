"""Puts the static site together."""

import json
import shutil
import tempfile
from pathlib import Path

from waxpad_build.cache import digest, source_files, stage
from waxpad_build.environment import ensure_node_modules, run_node
from waxpad_build.image import Image, build_image
from waxpad_build.notices import notices
from waxpad_build.project import HERE, NODE_MODULES, NPM_LOCK, ROOT, BuildError

_STATIC = ROOT / "static"
_HEAD = "<!-- waxpad:head -->"


def build_site(into: Path) -> None:
    """Replace the folder with the site."""
    image = build_image()
    inputs = (ROOT / "web", _STATIC, NPM_LOCK, ROOT / "tsconfig.json", ROOT / "LICENSE", HERE)
    key = digest(image.stdlib, image.package, ROOT / "NOTICE", *inputs)
    site = stage("site", key, lambda out: _assemble(image, out))
    if into.exists():
        shutil.rmtree(into)
    shutil.copytree(site, into)


def _assemble(image: Image, out: Path) -> None:
    ensure_node_modules()
    pyodide = NODE_MODULES / "pyodide"
    runtime, wasm = pyodide / "pyodide.asm.mjs", pyodide / "pyodide.asm.wasm"
    folder = f"pyodide-{digest(runtime, wasm)}"  # Pyodide fixes the names of its two files.
    python = {
        "runtime": _add_asset(out, runtime, f"{folder}/{runtime.name}"),
        "wasm": _add_asset(out, wasm, f"{folder}/{wasm.name}"),
        "stdlib": _add_asset(out, image.stdlib, f"stdlib-{digest(image.stdlib)}.zip"),
        "image": _add_asset(out, image.package, f"waxpad-{digest(image.package)}.zip"),
    }
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        job: dict[str, object] = {
            "out": out,
            "report": report,
            "python": python,
            "version": digest(json.dumps(python)),
            "sitePackages": image.site_packages,
            "lockInfo": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
        }
        run_node("bundle the page", "bundle.mjs", job)
        bundle = json.loads(report.read_bytes())

    bundled = {ROOT / name for name in bundle["inputs"]}
    for path in source_files(_STATIC):
        if path not in bundled:
            _copy(path, out / path.relative_to(_STATIC))
    (out / "index.html").write_bytes(_index(bundle["styles"], bundle["scripts"]).encode())
    (out / "notices.txt").write_bytes(notices(bundle["inputs"], image.wheels).encode())


def _add_asset(out: Path, source: Path, name: str) -> dict[str, object]:
    _copy(source, out / "assets" / name)
    return {"name": name, "size": source.stat().st_size}


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def _index(styles: list[str], scripts: list[str]) -> str:
    template = (_STATIC / "index.html").read_text(encoding="utf-8")
    if _HEAD not in template:
        raise BuildError(f"static/index.html has no {_HEAD} to mark the place of the scripts")
    main, *chunks = scripts
    tags = [
        *(f'<link rel="stylesheet" href="assets/{name}">' for name in styles),
        *(f'<link rel="modulepreload" href="assets/{name}">' for name in chunks),
        f'<script type="module" src="assets/{main}"></script>',
    ]
    return template.replace(_HEAD, "\n    ".join(tags))
