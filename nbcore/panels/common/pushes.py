"""An explanation of two classes as bars: each factor's log ratio pushes towards one of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nbcore.bayes import log
from nbcore.display.colours import GREY, INK, ZERO
from nbcore.display.explanation import Explanation
from nbcore.display.factor import name_the_rest, strongest
from nbcore.display.glossary import colours
from nbcore.display.messages import _
from nbcore.drawing.axes import Axes
from nbcore.drawing.layout import NOTHING, Space, Table
from nbcore.drawing.marks import Box
from nbcore.drawing.picture import Block, Picture, Span
from nbcore.drawing.words import Label, Sentence
from nbcore.panels.common.posteriors import class_names

LINE = Span(29, 34)


def left_out(why: Explanation) -> Block:
    return Sentence(" ".join(why.left_out), 18, GREY, "start", letters=110)


def pushes(why: Explanation, reach: float, most: int, pinned: Sequence[str] = ()) -> tuple[Block, list[str]]:
    """The log ratios of the prior, the `most` strongest factors and their total; and those factors' names.

    The bars are cut off at `reach`. The `pinned` words are shown, however weak.
    """
    written, rest = strongest(why.factors, np.arange(2), most, pinned)
    bars = [(_("prior"), log(why.prior)), *((factor.name(why.classes), factor.log) for factor in written)]
    if rest:
        at = len(bars) - sum(factor.kind == "other absent" for factor in written)  # the absent words come last
        bars.insert(at, (name_the_rest(rest, pinned), np.sum([factor.log for factor in rest], axis=0)))
    bars.append((_("total"), why.logs))

    (first, second), inks = class_names(why), colours(why.classes)
    ways = [Label(f"← {first}", 22, inks[0], "end").sized(1, 1), Label(f"{second} →", 22, inks[1], "start").sized(1, 1)]
    rows: list[list[Block]] = [[Label(_("push (log ratio)"), 19, GREY, "end"), Table([ways], (24, 0), fill=True)]]
    rows += [[Label(name, 21, INK, "end"), Push(float(b) - float(a), reach, inks)] for name, (a, b) in bars]
    rows += [[Space(*LINE), NOTHING]] * (most + 3 - len(bars))  # so that the picture keeps its height
    table = Table(rows, ruled=[len(bars)], columns=[Span(180, 220), Span(220, 620)])
    return table, [name for name, _logs in bars[1:-1]]


@dataclass
class Push(Block):
    push: float
    reach: float
    inks: Sequence[str]

    def heights(self, width: float) -> Span:
        return LINE

    def paint(self, picture: Picture, box: Box) -> None:
        side, for_numbers = 1 if self.push > 0 else -1, 70 if box.width > 400 else 0
        axes = Axes(picture, *box.inset(for_numbers, 0, for_numbers), (-self.reach, self.reach))
        ink = self.inks[side > 0] if np.isfinite(self.push) else ZERO
        length = float(np.clip(np.nan_to_num(self.push), *axes.xlim))
        axes.bar(0, length, 0.14, 0.86, ink)
        axes.curve([0, 0], [0, 1], GREY, 1.5)
        x = axes.x(length) + 38 * side
        if not box.left + 30 <= x <= box.right - 30:  # the number has no room at the bar's end, and crosses the axis
            x, side = box.x - 38 * side, -side
        text = "0/0" if np.isnan(self.push) else f"{self.push:+.1f}".replace("inf", "∞").replace("-", "−")
        picture.write(box.narrowed(60, x), text, 20, ink, "start" if side > 0 else "end")
