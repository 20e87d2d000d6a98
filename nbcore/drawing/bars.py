"""Likelihoods as bars: solid for the real rows, and pale for the imaginary ones."""

from collections.abc import Sequence

import numpy as np

from nbcore.display.colours import INK, tint
from nbcore.drawing import font
from nbcore.drawing.axes import Axes
from nbcore.drawing.charts import value
from nbcore.drawing.marks import corners
from nbcore.drawing.picture import SMALLEST_TYPE, Picture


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
        value(picture, x, top - 13, "0", 17 if pitch >= 27 else SMALLEST_TYPE)
    elif pitch >= 38:
        picture.text(x, top - 13, text, 17, ink)
    else:  # ".46" for "0.46"
        text = "1.0" if text == "1.00" else f"{share:.2f}".removeprefix("0")
        if pitch >= 27:
            picture.text(x, top - 13, text, 17, ink)
        else:
            picture.text(x, top - 6 - font.width(text, SMALLEST_TYPE) / 2, text, SMALLEST_TYPE, ink, upright=True)
