"""An explanation of two classes as bars: each factor's log ratio pushes towards one of them."""

from collections.abc import Sequence

import numpy as np

from nbcore.bayes import log
from nbcore.display.colours import GREY, INK, ZERO
from nbcore.display.explanation import Explanation
from nbcore.display.factor import name_the_rest, strongest
from nbcore.display.glossary import colours
from nbcore.display.messages import _
from nbcore.drawing.axes import Axes
from nbcore.drawing.marks import Box
from nbcore.drawing.picture import Picture


def note_left_out(picture: Picture, why: Explanation) -> None:
    y = picture.grow(picture.either(30, 66)).top + 15
    picture.sentence(15, y, " ".join(why.left_out), picture.either(19, 16), GREY, "start", picture.width - 30)


def push_axes(picture: Picture, box: Box, reach: float, most: int) -> Axes:
    """With room for the names, and lines for `most` factors, the rest of them, the prior and the total."""
    names, numbers = picture.either((275, 75), (196, 6))
    return Axes(picture, *box.inset(names, 0, numbers, 4), (-reach, reach), (most + 2.5, -0.5))


def draw_pushes(axes: Axes, why: Explanation, most: int, left: float, pinned: Sequence[str] = ()) -> list[str]:
    """The log ratios of the prior, the `most` strongest factors and their total, as bars cut off at the axes' ends.

    The names start at `left`. The `pinned` words are shown, however weak. Returns the factors' names.
    """
    written, rest = strongest(why.factors, np.arange(2), most, pinned)
    bars = [(_("prior"), log(why.prior)), *((factor.name(why.classes), factor.log) for factor in written)]
    if rest:
        at = len(bars) - sum(factor.kind == "other absent" for factor in written)  # the absent words come last
        bars.insert(at, (name_the_rest(rest, pinned), np.sum([factor.log for factor in rest], axis=0)))
    bars.append((_("total"), why.logs))

    picture, inks = axes.picture, colours(why.classes)
    names_end, write = (axes.left - 10, picture.name) if picture.narrow else (axes.left - 75, picture.text)
    for line, (name, logs) in enumerate(bars):
        push = float(logs[1]) - float(logs[0])
        ink = inks[push > 0] if np.isfinite(push) else ZERO
        length = float(np.clip(np.nan_to_num(push), *axes.xlim))
        label = "0/0" if np.isnan(push) else f"{push:+.1f}".replace("inf", "∞").replace("-", "−")
        write(names_end, axes.y(line), name, picture.either(21, 19), INK, "end", names_end - left)
        axes.bar(0, length, line + 0.36, line - 0.36, ink)
        x, anchor = (axes.x(length) + 8, "start") if push > 0 else (axes.x(length) - 8, "end")
        if picture.narrow:  # across the axis from the bar, which leaves the bar all the room
            x, anchor = (axes.x(0) - 8, "end") if push > 0 else (axes.x(0) + 8, "start")
        picture.text(x, axes.y(line), label, 20, ink, anchor, room=62)
    axes.curve([0, 0], [-0.5, len(bars) - 0.5], GREY, 1.5)
    y = axes.y(len(bars) - 1.5)
    picture.line((left + 10, y), (axes.right + picture.either(60, 0), y), colour=GREY, width=1.5)
    return [name for name, _logs in bars[1:-1]]
