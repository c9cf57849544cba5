import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from waxpad_build.cache import cache_folder, digest, stage
from waxpad_build.image import build_image

REAL_CACHE = cache_folder("")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WAXPAD_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_stage_runs_once_for_each_key():
    made = []
    folders = [stage("s", key, made.append) for key in ("a", "b", "a")]
    assert len(made) == 2
    assert folders[0] == folders[2] != folders[1]


def test_a_failed_stage_leaves_nothing_to_be_taken_for_a_result(cache):
    with pytest.raises(ZeroDivisionError):
        stage("s", "a", lambda out: (out / "half").write_text("x") / 0)
    assert list((cache / "s").iterdir()) == []


def test_two_builds_may_make_the_same_stage_at_once():
    def overtaken(out):
        (out / "by").write_text("slow")
        stage("s", "a", lambda other: (other / "by").write_text("fast"))

    assert (stage("s", "a", overtaken) / "by").read_text() == "fast"


@pytest.mark.slow
def test_two_builds_may_precompile_the_compiler_at_once(cache, site_dir):
    for name in ("wheels", "library", "programs", "archives"):  # Building the site made these.
        shutil.copytree(REAL_CACHE / name, cache / name, ignore=shutil.ignore_patterns("partial-*"))
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: build_image(), range(2))
    assert first == second
    remembered = list(cache.glob("files/*/*"))
    assert len(remembered) >= len(list(first.files.rglob("*.pyc"))) > 0


def test_only_results_long_unused_are_dropped(cache):
    for key in range(8):
        stage("s", str(key), lambda out: None)
    for key in range(6):
        os.utime(cache / "s" / str(key), (key, key))
    stage("s", "0", lambda out: None)
    assert sorted(path.name for path in (cache / "s").iterdir()) == ["0", "5", "6", "7"]


def test_a_folder_is_hashed_by_names_and_content_alone(tmp_path):
    (tmp_path / "a.py").write_text("1")
    first = digest(tmp_path)
    (tmp_path / "__pycache__").mkdir()
    (tmp_path / "__pycache__/a.pyc").write_text("x")
    (tmp_path / "g.lark.1.3.1.00.tables").write_text("x")
    os.utime(tmp_path / "a.py", (1, 1))
    assert digest(tmp_path) == first
    (tmp_path / "a.py").rename(tmp_path / "b.py")
    renamed = digest(tmp_path)
    (tmp_path / "b.py").write_text("2")
    assert len({first, renamed, digest(tmp_path)}) == 3
