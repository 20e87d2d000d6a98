"""The picture of notebook 8: the score, its uncertainty, and how it changes with m."""

from typing import Any

import numpy as np

from nbcore.display.colours import GOLD, GREY, INDIGO, INK, tint
from nbcore.display.messages import _
from nbcore.display.notation import as_written, exact
from nbcore.drawing.axes import Axes, percent, round_ticks
from nbcore.drawing.layout import Row, show
from nbcore.drawing.picture import WIDTH, Picture
from nbcore.drawing.plots import Plot, Scale
from nbcore.drawing.words import Label, Sentence, legend
from nbcore.own_data.analysis import Analysis, interval

BAND = tint(INDIGO, 0.15)


def score_picture(analysis: Analysis, m: float, p: Any, most_m: float) -> Picture:
    score, baseline = analysis.score(m, p), analysis.model.prior().max()
    headline = _(
        "{method}: {accuracy:.1%} right, log-loss {loss}, no answer {undecided:.1%}",
        method=_("Rows kept from the search") if analysis.searched else _("Leave-one-out"),
        accuracy=_not_rounded_up(score.accuracy),
        loss=f"{score.log_loss:.3f}".replace("inf", "∞"),
        undecided=score.undecided,
    )
    low, high = interval(score.accuracy, analysis.scored)
    doubt = _("With {rows:,} rows, the truth may be {low:.0%} to {high:.0%}.", rows=analysis.scored, low=low, high=high)
    zeros, cells = analysis.zeros
    context = _("Counts at zero: {zeros:,} of {cells:,}.", zeros=zeros, cells=cells)
    if analysis.scored < len(analysis.y):
        context += " " + _("Scored on {count:,} random rows.", count=analysis.scored)

    powers = range(-2, int(np.ceil(np.log10(most_m))) + 1)
    ones_and_threes = [float(f"{step}e{power}") for power in powers for step in (1, 3)]  # 0.01, 0.03, 0.1 and so on
    ms = (0, *ones_and_threes[:-1])
    accuracies = analysis.curve(ms, p)
    zero = ms[1] / 5  # where m = 0 stands on the log scale
    lows, highs = interval(accuracies, analysis.scored)
    shares = round_ticks(min(*lows, baseline - 0.005, score.accuracy), max(*highs, baseline, score.accuracy))
    best = max(range(len(ms)), key=lambda n: (accuracies[n], -abs(n - ms.index(1))))  # in a tie, the m nearest 1

    def curve(axes: Axes) -> None:
        xs = np.maximum(ms, zero)
        axes.picture.shape([axes.points(xs, lows) + axes.points(xs, highs)[::-1]], fill=BAND)
        axes.curve(axes.xlim, [baseline, baseline], GREY, 2, dashed=True)
        axes.curve(xs, accuracies, INDIGO)
        axes.picture.dots(axes.points([xs[best]], [accuracies[best]]), GOLD, 27)
        axes.marker(max(m, zero), score.accuracy)

    x = Scale("m", {zero: "0"} | {10.0**power: exact(10.0**power) for power in powers}, (zero, ms[-1]), log=True)
    y = Scale("", percent([share for share in shares if share <= 1]), (shares[0], shares[-1]))
    entries = [
        (_("your m"), INK),
        (
            _("best on this curve: {share:.1%} at m = {m}", share=_not_rounded_up(accuracies[best]), m=exact(ms[best])),
            GOLD,
        ),
        (_("95% interval"), BAND),
        (_("always the largest class: {share:.1%}", share=baseline), GREY),
    ]
    file, notes = Label(analysis.sheet.name, 19, INK, "start"), Sentence(context, 19, GREY, "start")
    return show(
        Sentence(headline, 26, INK, "start"),
        Sentence(doubt, 22, INK, "start"),
        Row(file, notes.sized(400, WIDTH)),
        Plot("", x, y, curve),
        legend(entries),
        summary=f"{analysis.sheet.name}, m = {as_written(m)}, p = {as_written(p)}. {headline}. {doubt}",
    )


def _not_rounded_up(accuracy: float) -> float:
    """Only a perfect score is written as 100.0%."""
    return accuracy if accuracy == 1 else min(accuracy, 0.999)
