"""The picture of notebook 8: the leave-one-out score, and how it changes with m."""

from typing import Any

import numpy as np

from nbcore.display.colours import GOLD, GREY, INDIGO, INK
from nbcore.display.messages import _
from nbcore.display.notation import as_written, exact
from nbcore.drawing import legends
from nbcore.drawing.axes import plot, round_ticks
from nbcore.drawing.picture import Picture
from nbcore.own_data.analysis import Analysis


def score_picture(analysis: Analysis, m: float, p: Any, most_m: float) -> Picture:
    picture, score, baseline = Picture(), analysis.score(m, p), analysis.model.prior().max()
    headline = _(
        "Leave-one-out: {accuracy:.1%} right, log-loss {loss}, no answer {undecided:.1%}",
        accuracy=_not_rounded_up(score.accuracy),
        loss=f"{score.log_loss:.3f}".replace("inf", "∞"),
        undecided=score.undecided,
    )
    zeros, cells = analysis.zeros
    context = _("Counts at zero: {zeros:,} of {cells:,}.", zeros=zeros, cells=cells)
    if len(analysis.held_out.labels) < len(analysis.y):
        context += " " + _("Scored on {count:,} random rows.", count=len(analysis.held_out.labels))
    room = picture.width - 20
    picture.sentence(10, 22, headline, 26, INK, "start", room, most_lines=2)
    picture.text(10, picture.either(54, 74), analysis.sheet.name, 19, INK, "start", room=400)
    if picture.narrow:
        top = picture.sentence(10, 98, context, 18, GREY, "start", room) + 38
    else:
        top = 95
        picture.text(picture.width - 10, 54, context, 19, GREY, "end", room=660)
    picture.summary = f"{analysis.sheet.name}, m = {as_written(m)}, p = {as_written(p)}. {headline}."

    powers = range(-2, int(np.ceil(np.log10(most_m))) + 1)
    ones_and_threes = [float(f"{step}e{power}") for power in powers for step in (1, 3)]  # 0.01, 0.03, 0.1 and so on
    ms = (0, *ones_and_threes[:-1])
    accuracies = analysis.curve(ms, p)
    zero = ms[1] / 5  # where m = 0 stands on the log scale
    shares = round_ticks(min(*accuracies, baseline - 0.005, score.accuracy), max(*accuracies, baseline, score.accuracy))
    box = picture.grow(round(top) + 255).inset(top=top - 52)
    axes = plot(picture, box, 70, xlim=(zero, ms[-1]), ylim=(shares[0], shares[-1]), log_x=True)
    xticks = {zero: "0"} | {10.0**power: exact(10.0**power) for power in powers}
    axes.frame("", "m", xticks, yticks={share: f"{100 * share:g}%" for share in shares if share <= 1})
    axes.curve(axes.xlim, [baseline, baseline], GREY, 2, dashed=True)
    axes.curve(np.maximum(ms, zero), accuracies, INDIGO)
    best = max(range(len(ms)), key=lambda n: (accuracies[n], -abs(n - ms.index(1))))  # in a tie, the m nearest 1
    axes.picture.dots(axes.points([max(ms[best], zero)], [accuracies[best]]), GOLD, 27)
    axes.marker(max(m, zero), score.accuracy)
    highest = _not_rounded_up(accuracies[best])
    entries = [
        (_("your m"), INK),
        (_("best on this curve: {share:.1%} at m = {m}", share=highest, m=exact(ms[best])), GOLD),
        (_("always the largest class: {share:.1%}", share=baseline), GREY),
    ]
    legends.legend_under(picture, entries)
    return picture


def _not_rounded_up(accuracy: float) -> float:
    """Only a perfect score is written as 100.0%."""
    return accuracy if accuracy == 1 else min(accuracy, 0.999)
