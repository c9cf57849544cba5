"""Puts the static site together."""

import base64
import hashlib
import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

from waxpad_build.cache import digest, source_files, stage
from waxpad_build.environment import ensure_node_modules, run_node
from waxpad_build.image import Image, build_image
from waxpad_build.instructions import instructions
from waxpad_build.manual import DOCS, README, manual
from waxpad_build.notices import notices
from waxpad_build.project import HERE, NODE_MODULES, NPM_LOCK, PACKAGE, ROOT, BuildError

_STATIC = ROOT / "static"
_HEAD = "<!-- waxpad:head -->"
_INLINE_SOURCES = "INLINE-SCRIPTS"


def build_site(into: Path) -> None:
    """Replace the folder with the site."""
    image = build_image()
    inputs = (ROOT / "web", _STATIC, NPM_LOCK, ROOT / "tsconfig.json", ROOT / "LICENSE", HERE)
    written = (DOCS, README, PACKAGE)  # what the manual and the reference are made from
    key = digest(image.archive, *image.recordings, *image.tour, ROOT / "NOTICE", *inputs, *written)
    site = stage("site", key, lambda out: _assemble(image, out))
    if into.exists():
        shutil.rmtree(into)
    shutil.copytree(site, into)


def _assemble(image: Image, out: Path) -> None:
    ensure_node_modules()
    pyodide = NODE_MODULES / "pyodide"
    shrunk = _shrink_pyodide()
    # Many hosts refuse `.mjs`, or send it with a type that browsers refuse.
    runtime, wasm = shrunk / "pyodide.asm.js", shrunk / "pyodide.asm.wasm"
    folder = f"pyodide-{digest(runtime, wasm)}"  # Pyodide fixes the name of its binary.
    python = {
        "runtime": _add_asset(out, runtime, f"{folder}/{runtime.name}"),
        "wasm": _add_asset(out, wasm, f"{folder}/{wasm.name}"),
        "image": _add_asset(out, image.archive, f"python-{digest(image.archive)}.zip"),
    }
    for pack in source_files(image.packs):
        _add_asset(out, pack, pack.name)
    tour = [_add_recording(out, recording) for recording in image.tour]
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        reference = Path(scratch, "reference.json")
        content = {"pages": manual(), "instructions": instructions()}
        reference.write_bytes(json.dumps(content, ensure_ascii=False).encode())
        job: dict[str, object] = {
            "out": out,
            "report": report,
            "reference": reference,
            "python": python,
            "fonts": _subset_fonts(),
            "version": digest(json.dumps(python)),
            "recordings": [_add_recording(out, recording) for recording in image.recordings],
            "tour": tour,
            "lockInfo": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
        }
        run_node("bundle the page", "bundle.mjs", job)
        bundle = json.loads(report.read_bytes())

    bundled = {ROOT / name for name in bundle["inputs"]}
    for path in source_files(_STATIC):
        if path not in bundled:
            _copy(path, out / path.relative_to(_STATIC))
    (out / "notices.txt").write_bytes(notices(bundle["inputs"], image.wheels).encode())
    files = [path.relative_to(out).as_posix() for path in source_files(out)]
    deployment = digest(out, ROOT / "web" / "features" / "offline")
    (out / "index.html").write_bytes(_index(bundle, deployment).encode())
    # Offline the compiler is at hand, and can do without the tour's recordings.
    unneeded = [*bundle["onDemand"], *(recording["name"] for recording in tour)]
    on_demand = [f"assets/{name}" for name in unneeded]
    always = [name for name in files if name not in (*on_demand, "index.html")]
    job = {"out": out, "deployment": {"id": deployment, "files": always, "onDemand": on_demand}}
    run_node("bundle the service worker", "bundle_service_worker.mjs", job)


def _shrink_pyodide() -> Path:
    return _from_packages("shrink_pyodide", "cut down Pyodide", ["pyodide", "binaryen"])


def _subset_fonts() -> Path:
    return _from_packages("subset_fonts", "cut down the fonts", ["font"])


def _from_packages(script: str, purpose: str, named: list[str]) -> Path:
    """The output of a script that reads only the npm packages that have these words in a name."""
    packages = json.loads(NPM_LOCK.read_bytes())["packages"]
    versions = [p["integrity"] for name, p in packages.items() if any(w in name for w in named)]
    key = digest(HERE / "node" / f"{script}.mjs", *versions)
    return stage(script, key, lambda out: run_node(purpose, f"{script}.mjs", {"out": out}))


def _add_recording(out: Path, recording: str) -> dict[str, object]:
    name = f"recording-{digest(recording)}.json"
    (out / "assets" / name).write_bytes(recording.encode())
    utf16 = "".join(each["text"] for each in json.loads(recording)["modules"]).encode("utf-16-le")
    return {"name": name, "length": len(utf16) // 2}


def _add_asset(out: Path, source: Path, name: str) -> dict[str, object]:
    _copy(source, out / "assets" / name)
    return {"name": name, "size": source.stat().st_size, "sha256": _sha256(source.read_bytes())}


def _sha256(content: bytes) -> str:
    return base64.b64encode(hashlib.sha256(content).digest()).decode()


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def _index(bundle: dict[str, Any], deployment: str) -> str:
    template = (_STATIC / "index.html").read_text(encoding="utf-8")
    if _HEAD not in template:
        raise BuildError(f"static/index.html has no {_HEAD} to mark the place of the scripts")
    main, *chunks = bundle["scripts"]
    early, *early_chunks = bundle["earlyScripts"]
    chunks = [name for name in chunks if name not in early_chunks]
    tags = [
        f'<meta name="waxpad-deployment" content="{deployment}">',
        f"<script>{bundle['guard']}</script>",
        f'<script type="module" async src="assets/{early}"></script>',
        *(f'<link rel="modulepreload" href="assets/{name}">' for name in early_chunks),
        *(f'<link rel="stylesheet" href="assets/{name}">' for name in bundle["styles"]),
        *(f'<link rel="modulepreload" href="assets/{name}">' for name in chunks),
        f'<script type="module" src="assets/{main}"></script>',
    ]
    template = template.replace(_INLINE_SOURCES, bundle["inlineSources"])
    return template.replace(_HEAD, "\n    ".join(tags))
