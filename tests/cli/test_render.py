"""tautline-cli render."""

import struct
from xml.etree import ElementTree

import pytest


def png_size(path):
    data = path.read_bytes()
    assert data.startswith(b"\x89PNG")
    return struct.unpack(">II", data[16:24])


def fills(path):
    """The colours of an SVG picture, apart from greys."""
    styles = (element.get("fill") or element.get("style", "").partition("fill:")[2]
              for element in ElementTree.parse(path).iter())
    colours = {tuple(float(part.strip(" %")) for part in style[4:style.index(")")].split(","))
               for style in styles if style.startswith("rgb(")}
    return {colour for colour in colours if max(colour) - min(colour) > 5}


@pytest.fixture
def run(synthesise):
    return synthesise(60, 2, 2)


@pytest.mark.parametrize("view", ["overview", "flame"])
def test_the_extension_chooses_the_format(cli, run, tmp_path, view):
    for name in ("a.png", "b.SVG", "c ü.pdf"):
        cli("render", run, "--view", view, "--size", "640x480", "-o", tmp_path / name)

    assert png_size(tmp_path / "a.png") == (640, 480)
    assert ElementTree.parse(tmp_path / "b.SVG").getroot().get("viewBox") == "0 0 640 480"
    assert (tmp_path / "c ü.pdf").read_bytes().startswith(b"%PDF")


def test_a_function_has_one_colour_in_every_view_and_run(cli, run, synthesise, tmp_path):
    alone, found = tmp_path / "alone.svg", tmp_path / "found.svg"
    cli("render", run, "--function", "main", "-o", alone)
    cli("render", synthesise(30, 1, 1), "--view", "flame", "--search", "main", "-o", found)
    assert len(fills(alone)) == 1 and fills(alone) == fills(found)


def test_a_bar_for_each_thread_needs_more_height(cli, run, tmp_path):
    for unit in ("process", "thread"):
        cli("render", run, "--by", unit, "-o", tmp_path / f"{unit}.png")
    assert png_size(tmp_path / "thread.png")[1] > png_size(tmp_path / "process.png")[1]


def test_a_picture_grows_with_its_pixels_and_not_with_the_ranks(cli, synthesise, tmp_path):
    sizes = []
    for ranks in (1024, 4096):
        path = tmp_path / f"{ranks}.svg"
        cli("render", synthesise(20, ranks, 1), "--size", "800x600", "-o", path)
        sizes.append(path.stat().st_size)
    assert sizes[1] < 1.2 * sizes[0]


@pytest.mark.parametrize("words, status, cause", [
    ([], 2, "-o"),
    (["-o", "a.gif"], 2, ".png, .svg or .pdf"),
    (["-o", "a.png", "--view", "pie"], 2, "pie"),
    (["-o", "a.png", "--size", "99999x300"], 2, "16384"),
    (["-o", "a.png", "--size", ""], 2, "no size"),
    (["-o", "a.png", "--search", "x"], 2, "--view flame"),
    (["-o", "a.png", "--function", "absent"], 1, "absent"),
    (["-o", "a.png", "--metric", "joules"], 1, "joules"),
    (["-o", "missing/a.png"], 1, "No such file or directory"),
])
def test_bad_input_is_named_and_harms_no_file(cli, run, tmp_path, words, status, cause):
    (tmp_path / "a.png").write_text("precious")
    assert cause in cli("render", run, *words, status=status, cwd=tmp_path).stderr
    assert (tmp_path / "a.png").read_text() == "precious"
