"""Parts that several pictures share."""

from collections.abc import Sequence

import numpy as np

from nbcore.display.notation import ZERO
from nbcore.drawing import font
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import FAINT, INK, WHITE, Picture, tint

HIGHLIGHT = "#fff3c4"


def legend(picture: Picture, middle: float, y: float, entries: Sequence[tuple[str, str]]) -> None:
    """A centred row of (label, colour)."""
    x = middle - sum(font.width(label, 19) + 48 for label, _ink in entries) / 2 + 12
    for label, ink in entries:
        picture.box(x, y - 8, x + 16, y + 8, ink)
        picture.text(x + 23, y, label, 19, anchor="start")
        x += font.width(label, 19) + 48


def value(
    picture: Picture,
    x: float,
    y: float,
    text: str,
    zero: bool,
    size: float,
    colour: str = INK,
    room: float | None = None,
) -> None:
    """A number. A probability of `zero` has a look of its own."""
    if zero:
        picture.dots([(x, y)], ZERO, size * 1.3)
    picture.text(x, y, text, size, WHITE if zero else colour, room=room)


def fraction(
    picture: Picture, x: float, y: float, above: str, below: str, zero: bool, colour: str, room: float
) -> None:
    half = min(max(font.width(above, 22), font.width(below, 22)), room) / 2 + 4
    value(picture, x, y - 16.5, above, zero, 22, colour, room)
    picture.line((x - half, y), (x + half, y), colour=colour, width=1.5)
    picture.text(x, y + 16.5, below, 22, colour, room=room)


def likelihood_bars(axes: Axes, real: np.ndarray, whole: np.ndarray, asked: int, colours: Sequence[str]) -> None:
    """A group of bars for each value: solid up to real[value, class], then pale up to whole[value, class]."""
    axes.bar(asked - 0.5, asked + 0.5, *axes.ylim, HIGHLIGHT)
    step = 0.9 / len(colours)
    for position, k in np.ndindex(whole.shape):
        left, height = position - 0.45 + k * step, float(whole[position, k])
        axes.bar(left, left + step * 0.95, 0, height, tint(colours[k], 0.35))
        axes.bar(left, left + step * 0.95, 0, float(real[position, k]), colours[k])
        label = "0" if height == 0 else "<.01" if height < 0.005 else f"{height:.2f}"
        value(axes.picture, axes.x(left + step * 0.475), axes.y(height) - 13, label, height == 0, 17, colours[k])


def split_bar(axes: Axes, shares: np.ndarray, labels: Sequence[str], colours: Sequence[str]) -> None:
    """Two posteriors as one bar, with a label over each end and a notch at the half-way mark."""
    widths = np.array([font.width(label, 21) for label in labels])
    rooms = (axes.right - axes.left - 14) * widths / widths.sum()
    axes.picture.text(axes.left, axes.top - 14, labels[0], 21, colours[0], "start", rooms[0])
    axes.picture.text(axes.right, axes.top - 14, labels[1], 21, colours[1], "end", rooms[1])
    if np.isnan(shares[0]):
        axes.bar(0, 1, 0, 1, FAINT)
        return
    axes.bar(0, shares[0], 0, 1, colours[0])
    axes.bar(shares[0], 1, 0, 1, colours[1])
    axes.curve([0.5, 0.5], [-0.2, 1.2], INK, 2)


def cell(axes: Axes, x: int, y: int, text: str, fill: str, size: float = 18, zero: bool = False) -> None:
    """One cell of a table whose rows and columns are the axes' slots."""
    axes.bar(x - 0.48, x + 0.48, y - 0.48, y + 0.48, fill)
    value(axes.picture, axes.x(x), axes.y(y), text, zero, size)


def slots(count: int) -> tuple[float, float]:
    """The limits of an axis with `count` slots, centred on 0, 1, 2, ..."""
    return -0.5, count - 0.5


def slot_ticks(labels: Sequence[object]) -> dict[float, str]:
    return {position: str(label) for position, label in enumerate(labels)}
