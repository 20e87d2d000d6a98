"""Parts that several pictures share."""

from collections.abc import Iterable, Sequence

import numpy as np

from nbcore.display.notation import ZERO
from nbcore.drawing import font
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import INK, SMALLEST_TYPE, WHITE, Picture, corners, tint

HIGHLIGHT = "#fff3c4"


def legend_length(labels: Iterable[str], size: float = 19) -> float:
    return sum(font.width(label, size) + 44 for label in labels)


def legend(
    picture: Picture, middle: float, y: float, entries: Sequence[tuple[str, str]], room: float | None = None
) -> None:
    """A centred row of (label, colour). If it is wider than `room`, the type shrinks and the longest labels are cut."""
    room = room or picture.width - picture.either(60, 0)
    labels, size, longest = [label for label, _ink in entries], 19, room
    while legend_length(labels, size) > room:
        size, longest = SMALLEST_TYPE, longest * 0.9
        labels = [font.cut(label, size, longest) for label, _ink in entries]
    x = middle - legend_length(labels, size) / 2 + 10
    for label, (_label, ink) in zip(labels, entries, strict=True):
        picture.box(x, y - 8, x + 16, y + 8, ink)
        picture.text(x + 23, y, label, size, anchor="start")
        x += font.width(label, size) + 44


def long_legend(picture: Picture, middle: float, y: float, entries: Sequence[tuple[str, str]]) -> float:
    """A legend, which on a phone is a list that the picture grows to hold. Returns where its last line is."""
    if not picture.narrow:
        legend(picture, middle, y, entries)
        return y
    for label, ink in entries:
        picture.box(20, y - 8, 36, y + 8, ink)
        y = picture.sentence(43, y, label, 19, INK, "start", picture.width - 48) + 26
    picture.height = max(picture.height, round(y - 8))
    return y - 26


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
    picture: Picture, x: float, y: float, above: str, below: str, zero: bool, colour: str, room: float, size: int = 22
) -> None:
    needed = max(font.width(above, 1), font.width(below, 1))
    half = min(needed * size, room) / 2 + 2
    lift, size = 0.75 * size, max(SMALLEST_TYPE, min(size, int(room / needed)))
    value(picture, x, y - lift, above, zero, size, colour, room)
    picture.line((x - half, y), (x + half, y), colour=colour, width=1.5)
    picture.text(x, y + lift, below, size, colour, room=room)


def bar_pitch(slot: float, classes: int) -> float:
    """The pixels from one class's bar to the next, in a slot of that many pixels."""
    return min(0.9 * slot / classes, 70)


def headroom(pitch: float) -> float:
    """The pixels that a bar's number takes above it. On thin bars it stands upright."""
    return 26 if pitch >= 27 else 40


def likelihood_bars(
    axes: Axes, real: np.ndarray, whole: np.ndarray, guesses: np.ndarray | None, colours: Sequence[str]
) -> None:
    """A group of bars for each value: solid up to real[value, class], then pale up to whole[value, class].

    A dotted line marks each value's guess. A value whose numbers are NaN gets no bars.
    """
    picture, pitch = axes.picture, bar_pitch(axes.x(1) - axes.x(0), len(colours))
    positions = np.flatnonzero(~np.isnan(whole[:, 0]))
    dotted = []
    for k, ink in enumerate(colours):
        lefts = (axes.x(positions) + (k - len(colours) / 2) * pitch).tolist()
        for shares, fill in [(whole, tint(ink, 0.35)), (real, ink)]:
            tops = zip(lefts, axes.y(shares[positions, k]).tolist(), strict=True)
            picture.shape([corners(left + 1, top, left + pitch - 1, axes.bottom) for left, top in tops], fill=fill)
        for position, left in zip(positions.tolist(), lefts, strict=True):
            share = float(whole[position, k])
            _number_on_bar(picture, left + pitch / 2, axes.y(share), share, pitch, ink)
            if guesses is not None:
                y = axes.y(float(guesses[position]))
                if not 2 < axes.y(share) - y < headroom(pitch):  # there it would strike the number out
                    dotted.append([(left + 3, y), (left + pitch - 3, y)])
    picture.shape(dotted, stroke=INK, width=1.5, dashed=True)


def _number_on_bar(picture: Picture, x: float, top: float, share: float, pitch: float, ink: str) -> None:
    text = "<.01" if share < 0.005 else f"{share:.2f}"
    if share == 0:
        value(picture, x, top - 13, "0", True, 17 if pitch >= 27 else SMALLEST_TYPE)
    elif pitch >= 38:
        picture.text(x, top - 13, text, 17, ink)
    else:  # ".46" for "0.46"
        text = "1.0" if text == "1.00" else f"{share:.2f}".removeprefix("0")
        if pitch >= 27:
            picture.text(x, top - 13, text, 17, ink)
        else:
            picture.text(x, top - 6 - font.width(text, SMALLEST_TYPE) / 2, text, SMALLEST_TYPE, ink, upright=True)


def cell(axes: Axes, x: int, y: int, text: str, fill: str, size: float = 18, zero: bool = False) -> None:
    """One cell of a table whose rows and columns are the axes' slots."""
    axes.bar(x - 0.48, x + 0.48, y - 0.48, y + 0.48, fill)
    value(axes.picture, axes.x(x), axes.y(y), text, zero, size)
