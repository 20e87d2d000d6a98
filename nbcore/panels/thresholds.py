"""Notebook 6: the two kinds of mistake, and a threshold that trades one for the other."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.colours import GOLD, GREY, INK, SPAM_COLOURS, tint
from nbcore.display.glossary import translated
from nbcore.display.messages import _
from nbcore.display.notation import exact, number
from nbcore.drawing import charts, font
from nbcore.drawing.axes import Axes, plot
from nbcore.drawing.marks import Box, corners
from nbcore.drawing.picture import Picture
from nbcore.drawing.slots import slot_ticks, slots
from nbcore.model.classifier import NaiveBayes
from nbcore.panels.common import slider
from nbcore.panels.panel import Panel
from nbcore.panels.slider import Slider
from nbcore.spam import Trial

REACH, BIN = 40, 2  # in log-odds
COSTS = [*range(1, 20), *range(20, 101, 5)]


def confusion_table(picture: Picture, box: Box, counts: Sequence[Sequence[int]], names: Sequence[str]) -> None:
    """The truth goes down and the verdict across, which may have one more name: that for no verdict."""
    axes = Axes(picture, *box.inset(88, 0, 2, 56), slots(len(names)), slots(len(counts))[::-1])
    for (truth, called), count in np.ndenumerate(counts):
        charts.cell(axes, called, truth, f"{count:,}", tint(GREY if called == truth else GOLD, 0.2), 21)
    room = (axes.right - axes.left) / len(names) - 4
    across, down = [font.cut(name, 18, room) for name in names], [font.cut(name, 18, 62) for name in names]
    axes.frame("", _("verdict"), slot_ticks(across), _("truth"), slot_ticks(down[: len(counts)]), grid=False)


def threshold(model: NaiveBayes, test: pd.DataFrame, spam: Any = None) -> Panel:
    """Block an e-mail if its log-odds of spam pass a threshold, and count the cost of the mistakes."""
    trial = Trial(model, test, spam)
    log_posterior = model.predict_log_proba(trial.rows)
    log_odds = np.nan_to_num(log_posterior[:, trial.spam] - log_posterior[:, 1 - trial.spam], nan=-np.inf)
    by_class = [log_odds[~trial.is_spam], log_odds[trial.is_spam]]  # an e-mail with no answer is delivered
    names = [translated(model.classes_[k], model.classes_) for k in (1 - trial.spam, trial.spam)]

    def confusion(threshold: float) -> list[list[int]]:
        return [[int((each <= threshold).sum()), int((each > threshold).sum())] for each in by_class]

    def total_cost(threshold: float, cost: int) -> int:
        (_delivered, blocked), (missed, _caught) = confusion(threshold)
        return cost * blocked + missed

    def draw(threshold: float, cost: int) -> Picture:
        picture, counts = Picture(), confusion(threshold)
        histogram, results = picture.split(420, [680, 420], [270, 320])
        _draw_histogram(picture, histogram, by_class, names, threshold)
        confusion_table(picture, results.inset(50, picture.either(24, 10), 60, picture.either(200, 180)), counts, names)
        left, ys = results.left + 20, [results.bottom - up for up in (145, 78, 22)]
        (_delivered, blocked), (missed, caught) = counts
        readings = []
        for y, name, wrong in [(ys[0], _("precision"), blocked), (ys[1], _("recall"), missed)]:
            share = f"{caught / (caught + wrong):.1%}" if caught + wrong else "0/0"
            picture.text(left, y, name, 24, anchor="start", room=105)
            charts.fraction(picture, left + 185, y, f"{caught:,}", f"{caught:,} + {wrong:,}", INK, 140, 22)
            picture.text(left + 270, y, f"= {share}", 24, anchor="start")
            readings.append(f"{name} {share}")
        bill = f"{cost} × {blocked:,} + {missed:,} = {total_cost(threshold, cost):,}"
        picture.text(left, ys[2], _("cost"), 24, anchor="start", room=105)
        picture.text(left + 120, ys[2], bill, 24, anchor="start", room=275)
        picture.summary = f"{_('threshold')} {exact(threshold)}: {counts}, {', '.join(readings)}, {_('cost')} {bill}"
        return picture

    def cheapest() -> dict[str, float]:
        stops = sorted(controls["threshold"].stops, key=abs)  # among equals, the nearest to 0
        return {"threshold": min(stops, key=lambda stop: total_cost(stop, controls["cost"].value))}

    controls = {
        "threshold": slider(_("threshold"), 0, -REACH, REACH, 0.5),
        "cost": Slider(_("cost of a blocked good mail"), 1, COSTS),
    }
    return Panel(draw, controls, {_("Cheapest on these e-mails"): cheapest})


def _draw_histogram(picture: Picture, box: Box, by_class: list[np.ndarray], names: list[str], threshold: float) -> None:
    """Good mail stands on the axis and spam hangs from it. What lies on the wrong side of the threshold is black."""
    edges = np.arange(-REACH, REACH + BIN, BIN)
    heights = [np.histogram(each, edges)[0] for each in by_class]
    tallest = 1.45 * np.max(heights, initial=1)
    axes = plot(picture, box, 24, xlim=(-REACH, REACH), ylim=(-tallest, tallest))
    width = (axes.right - axes.left) / (len(edges) - 1) - 1
    axes.bar(threshold, REACH, -tallest, tallest, tint(GREY, 0.12))
    title = _("Blocked (grey): odds of {spam} above {odds}", spam=names[1], odds=number(threshold))
    axes.frame(title, _("log-odds that the filter gives each test e-mail"), range(-REACH, REACH + 1, 10))
    for each, sign, name, ink in zip(by_class, (1, -1), names, SPAM_COLOURS, strict=True):
        wrong = each[each > threshold] if sign > 0 else each[each <= threshold]
        for shown, fill in [(each, ink), (wrong, INK)]:
            bars = zip(axes.x(edges[:-1]).tolist(), np.histogram(shown, edges)[0].tolist(), strict=True)
            picture.shape([corners(x + 1, axes.y(sign * n), x + width, axes.y(0)) for x, n in bars if n], fill=fill)
        y = axes.y(sign * 0.88 * tallest)
        beyond = _("{name}: {count:,} more", name=font.cut(name, 19, 130), count=(each < -REACH).sum())
        picture.text(axes.left, y, f"← {beyond}", 19, ink, "start")
        picture.text(axes.right - 6, y, _("{count:,} more", count=(each > REACH).sum()) + " →", 19, ink, "end")
    axes.curve([-REACH, REACH], [0, 0], GREY, 1)
    axes.curve([threshold, threshold], [-0.75 * tallest, 0.75 * tallest], GOLD, 4)
