"""tautline-cli render, on traces."""

import subprocess

import pytest

from paje import EVERY_KIND, HEADER, corpus
from test_render import png_size

# Rank a works in the first half and rank b in the second, at times that are dates.
HALVES = HEADER + """\
value r S Rest "1 0 0"
set 1700000000 S a w
set 1700000000 S b r
set 1700000005 S a r
set 1700000005 S b w
destroy 1700000010 P a
destroy 1700000010 P b
"""


def name_colours(path, *points):
    """The strongest part of the colour at each point, or "pale"."""
    width, _ = png_size(path)
    pixels = subprocess.run(["convert", path, "-depth", "8", "rgb:-"], check=True,
                            capture_output=True).stdout
    colours = (pixels[3 * (y * width + x):][:3] for x, y in points)
    return ["pale" if min(colour) > 170 else ("red", "green", "blue")[colour.index(max(colour))]
            for colour in colours]


@pytest.fixture
def halves(tmp_path):
    path = tmp_path / "halves.trace"
    path.write_text(HALVES)
    return path


@pytest.mark.parametrize("words, colours", [
    ([], ["blue", "red", "red", "blue"]),
    (["--from", "1700000005.000000001"], ["red", "red", "blue", "blue"]),
    (["--from", "1700000004.999999950", "--to", "1700000005.000000050"],
     ["blue", "red", "red", "blue"]),
    (["--function", "Work"], ["blue", "pale", "pale", "blue"]),
    (["--search", "res"], ["pale", "red", "red", "pale"]),
    (["--containers", "k b"], ["red", "blue", "pale", "pale"]),
])
def test_it_shows_what_was_asked_for(cli, halves, tmp_path, words, colours):
    picture = tmp_path / "out.png"
    cli("render", halves, "-o", picture, "--size", "800x300", *words)
    assert png_size(picture) == (800, 300)
    assert name_colours(picture, (400, 56), (700, 56), (400, 110), (700, 110)) == colours


def test_a_width_alone_gets_the_height_that_the_rows_need(cli, halves, tmp_path):
    (tmp_path / "all.trace").write_text(EVERY_KIND)
    cli("render", halves, "-o", tmp_path / "two.png")
    cli("render", tmp_path / "all.trace", "-o", tmp_path / "more.png")
    assert png_size(tmp_path / "two.png")[1] < png_size(tmp_path / "more.png")[1] < 500


@pytest.mark.parametrize("extension, start", [("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_a_file_follows_its_pixels_and_not_its_events(cli, build_folder, tmp_path, extension,
                                                      start):
    sizes = []
    for states in (40_000, 400_000):
        trace, picture = tmp_path / f"{states}.trace", tmp_path / f"{states}.{extension}"
        with open(trace, "wb") as stream:
            subprocess.run([build_folder / "tests/support/synthesise-trace", "8", str(states), "3",
                            "20"], stdout=stream, check=True)
        cli("render", trace, "-o", picture, "--size", "600x400")
        assert picture.read_bytes().startswith(start)
        sizes.append(picture.stat().st_size)
    assert sizes[1] < 2 * sizes[0]


@pytest.mark.parametrize("words, status, cause", [
    (["--from", "soon"], 2, "soon"),
    (["--from", "3", "--to", "2"], 2, "earlier"),
    (["--from", "1800000000"], 1, "outside the trace"),
    (["--by", "thread"], 2, "--view overview"),
    (["--metric", "calls"], 2, "--metric needs --view overview"),
    (["--view", "flame", "--unfold"], 2, "--view timeline"),
    (["--containers", "absent"], 1, "absent"),
    (["--function", "absent"], 1, "absent"),
])
def test_bad_input_is_named(cli, halves, tmp_path, words, status, cause):
    assert cause in cli("render", halves, "-o", tmp_path / "a.png", *words, status=status).stderr
    assert not (tmp_path / "a.png").exists()


def test_a_profile_has_no_timeline(cli, synthesise, tmp_path):
    assert "no trace" in cli("render", synthesise(5, 1, 1), "--view", "timeline", "-o",
                             tmp_path / "a.png", status=1).stderr


@pytest.mark.parametrize("trace, facts", corpus())
def test_every_real_trace_is_drawn(cli, tmp_path, trace, facts):
    cli("render", trace, "-o", tmp_path / "a.png", "--size", "500x300")
    assert png_size(tmp_path / "a.png") == (500, 300)


def test_a_profile_picture_has_a_line_for_its_range(cli, halves, tmp_path):
    whole, part = tmp_path / "whole.png", tmp_path / "part.png"
    cli("render", halves, "--view", "flame", "-o", whole)
    cli("render", halves, "--view", "flame", "-o", part, "--from", "1700000002")

    (width, top), (_, height) = png_size(whole), png_size(part)
    foot = [(x, y) for x in range(width // 4) for y in range(top, height)]
    assert set(name_colours(part, *foot[::7])) > {"pale"}
