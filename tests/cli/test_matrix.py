"""tautline-cli render --view matrix."""

import csv

import pytest

from paje import EVERY_KIND, HEADER


@pytest.fixture
def render(cli, tmp_path):
    def run(name, *words, text=EVERY_KIND, **options):
        (tmp_path / "in.trace").write_text(text)
        return cli("render", tmp_path / "in.trace", "--view", "matrix", "-o", tmp_path / name,
                   *words, **options)
    return run


@pytest.mark.parametrize("name, start", [("m.png", b"\x89PNG"), ("m.svg", b"<?xml"),
                                         ("m.pdf", b"%PDF")])
def test_the_extension_chooses_the_format(render, tmp_path, name, start):
    render(name, "--metric", "time", "--link-type", "Message")
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize("words, times", [((), ["0.5"]), (("--from", 2.75), ["0.25"]),
                                          (("--to", 2), [])])
def test_csv_counts_the_time_within_the_range(render, tmp_path, words, times):
    render("m.csv", *words)
    with open(tmp_path / "m.csv", newline="") as file:
        assert [(row["sender"], row["receiver"], row["time"]) for row in csv.DictReader(file)] == [
            ("rank a", "rank b", time) for time in times]


def test_what_cannot_be_drawn_is_explained(render, tmp_path):
    assert "no links" in render("m.png", text=HEADER, status=1).stderr
    assert "no field named Size" in render("m.png", "--metric", "bytes", status=1).stderr
    assert "has: Message" in render("m.png", "--link-type", "Other", status=1).stderr
    assert "links, bytes or time" in render("m.png", "--metric", "wall", status=2).stderr
    assert not (tmp_path / "m.png").exists()
