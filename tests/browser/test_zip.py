"""A project's zip, unpacked in a subfolder of a plain web server."""

import shutil
import zipfile

import pytest
from playwright.sync_api import expect

import waxpad
from tests.browser.playground import main_returning, project_fragment
from tests.browser.test_examples import PIXEL
from tests.browser.test_scripts import ADD, load
from tests.browser.zips import expect_printed
from tests.support.projects import each_project

OWN_FILES = ["index.html", "waxpad-console.js"]


def listing(folder):
    return sorted(path.name for path in folder.iterdir())


@each_project
def test_a_project_prints_the_same_in_waxpad_and_from_its_zip(pad, hosted, project):
    shown = pad.open_project(project.files).shown_result()
    assert shown.startswith("main.js finished"), (shown, pad.problems.text_content())
    assert pad.console.text_content() == project.expected
    expect_printed(hosted(pad), project.expected)


def test_it_has_the_sources_the_binaries_and_the_data(pad, hosted, folder, browser):
    script = (
        load(r"%3Cb%3E%26") + 'console.log(exports.add(1, 2), await (await fetch("é.txt")).text());'
    )
    binary = waxpad.convert(main_returning("1"))
    files = {
        "main.js": script,
        "<b>&.wax": ADD,
        "é.txt": "<i>\r\n",
        "b.bin": b"\xff",
        "c.wasm": binary,
    }
    page = hosted(pad.open_project(files))
    expect_printed(page, "3 <i>\r\n\n")
    assert page.title() == "<b>&"
    assert listing(folder) == sorted([*files, "<b>&.wasm", *OWN_FILES])
    for name, content in files.items():
        assert (folder / name).read_bytes() == (
            content.encode() if name[-3:] not in ("bin", "asm") else content
        )
    with browser.new_page() as from_disk:
        from_disk.goto((folder / "index.html").as_uri())
        expect(from_disk.get_by_role("log")).to_contain_text("python3 -m http.server")


def test_without_a_script_it_makes_the_call_that_is_shown(pad, hosted, folder):
    text = """import "host" { fn print_str(text: &array); fn print_mem(at: i32, size: i32); }
        memory m: i32 [1] { data _ @ [0] = "memory "; }
        #[export] fn twice(n: i32) -> i32 { print_str("array "); print_mem(0, 7); 2 * n; }"""
    expect_printed(hosted(pad.open(text, args="21")), "array memory 42\n")
    assert listing(folder) == sorted(
        ["main.js", "module.wax", "module.wasm", "waxpad-host.js", *OWN_FILES]
    )
    assert pad.file_names() == []


def test_its_host_module_is_whole_and_its_canvas_sees_the_pointer_and_keys(pad, hosted):
    script = """import * as host from "host";
        console.log(Object.keys(host).join(" "), host.random());
        host.canvas(3, 1);
        host.animate(() => {
          if (host.pointer_down()) host.set_pixel(host.pointer_x(), host.pointer_y(), 0xff0000);
          if (host.key_down(97)) host.set_pixel(0, 0, 0x0000ff);
        }, 60);"""
    pad.follow(project_fragment({"main.js": script}), "running")
    expect(pad.console).to_contain_text("print_str")
    page = hosted(pad)
    pad.stop_button.click()
    expect_printed(page, pad.console.text_content())
    canvas = page.locator("canvas")
    canvas.hover()
    page.mouse.down()
    page.keyboard.down("a")
    wanted = [[0, 0, 255, 255], [255, 0, 0, 255], [0, 0, 0, 255]]
    pad.until(lambda: [canvas.evaluate(PIXEL, [x, 0]) for x in range(3)] == wanted)


@pytest.mark.parametrize("kind", ["classic", "module"])
def test_it_shows_what_a_worker_prints_and_what_is_not_caught(pad, hosted, kind):
    script = f"""const worker = new Worker("worker.js", {{ type: "{kind}" }});
        worker.onmessage = ({{ data }}) => {{ throw new RangeError(data); }};
        worker.postMessage("a.txt");"""
    worker = """onmessage = async ({ data }) => {
        console.log(await (await fetch(data)).text());
        postMessage("done");
    };"""
    pad.open_project({"main.js": script, "worker.js": worker, "a.txt": "read"})
    expect_printed(hosted(pad), "read\nUncaught RangeError: done\n")


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"main.js": "", "a.wax": main_returning("x")}, "a.wax has errors."),
        ({"main.js": "", "Index.html": ""}, "It has its own “Index.html”, so rename yours first."),
    ],
)
def test_a_zip_that_would_not_work_is_refused(pad, files, reason):
    pad.open_project(files).choose_in_file_menu("Download .zip")
    expect(pad.notice).to_contain_text(f"The zip was not made. {reason}")


@pytest.mark.parametrize("is_unpacked", [False, True])
def test_it_opens_again_as_the_project(pad, tmp_path, is_unpacked):
    files = {
        "main.js": 'import "host";' + load("add") + "console.log(exports.add(1, 2));",
        "add.wax": ADD,
        "c.wasm": waxpad.convert(main_returning("1")),
        "é.txt": "text",
    }
    with pad.open_project(files).page.expect_download() as started:
        pad.choose_in_file_menu("Download .zip")
    started.value.save_as(tmp_path / "add.zip")
    shutil.unpack_archive(tmp_path / "add.zip", tmp_path / "add")
    chosen = list((tmp_path / "add").iterdir()) if is_unpacked else tmp_path / "add.zip"
    pad.open("").page.get_by_label("File to open").set_input_files(chosen)
    expect(pad.console).to_have_text("3")
    assert sorted(pad.file_names()) == sorted(files)


def test_any_other_zip_is_data(pad, tmp_path):
    (tmp_path / "damaged.zip").write_bytes(b"PK\3\4")
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as archive:
        archive.writestr("a.wax", ADD)
    for name in ("damaged.zip", "other.zip"):
        pad.open("").page.get_by_label("File to open").set_input_files(tmp_path / name)
        expect(pad.file_tabs).to_have_text(["module.wax", name])
