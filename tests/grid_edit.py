"""The edit that removes the example's hot spot."""

FILE = "stencil.cc"
HOT_SPOT = "grid::LayeredGround::conductivity"
# One thread: on a busy machine, several would spend most of so short a run waiting for each other.
QUICK_ARGUMENTS = ["64", "1"]

OLD = """\
        for (int column = 0; column < block.size; column++) {
            const double above = conductivity(top);
            const double below = conductivity(bottom);
"""
NEW = """\
        const double above = conductivity(top);
        const double below = conductivity(bottom);
        for (int column = 0; column < block.size; column++) {
"""


def apply(folder):
    """Divides the hot spot's calls by the size of the grid."""
    path = folder / FILE
    text = path.read_text()
    assert text.count(OLD) == 1
    path.write_text(text.replace(OLD, NEW))
