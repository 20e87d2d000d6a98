"""How often each class is taken for each."""

from collections.abc import Sequence

from nbcore.display.colours import GOLD, GREY, tint
from nbcore.display.messages import _
from nbcore.drawing import font
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import Span
from nbcore.drawing.plots import Grid, Slots
from nbcore.drawing.words import Label


def confusion_table(title: str, counts: Sequence[Sequence[int]], names: Sequence[str]) -> Grid:
    """The truth goes down and the verdict across, which may have one more name: that for no verdict."""

    def cells(axes: Axes) -> None:
        for called, truth in axes.cells():
            axes.tile(
                called, truth, tint(GREY if called == truth else GOLD, 0.2), Label(f"{counts[truth][called]:,}", 21)
            )

    names = [font.cut(name, font.SMALLEST, 100) for name in names]
    across, down = Slots(_("verdict"), names, Span(56, 120)), Slots(_("truth"), names[: len(counts)], Span(36, 85))
    return Grid(title, across, down, cells)
