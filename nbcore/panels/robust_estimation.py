"""Notebook 5's other panels: the m-estimate as a posterior mean, as data grows, and on the e-mails."""

from math import lgamma
from typing import Any

import numpy as np
import pandas as pd

from nbcore.bayes import m_estimate
from nbcore.display.colours import GOLD, GREY, INDIGO, INK, SPAM_COLOURS, ZERO, tint
from nbcore.display.factor import Fraction
from nbcore.display.messages import _
from nbcore.display.notation import as_written, exact
from nbcore.drawing import legends
from nbcore.drawing.axes import Axes, plot
from nbcore.drawing.picture import Picture
from nbcore.model.classifier import NaiveBayes
from nbcore.panels.common import decades, mail_controls, slider
from nbcore.panels.needs import require
from nbcore.panels.panel import Panel
from nbcore.panels.posteriors import outcome, posterior_bar
from nbcore.panels.slider import Slider
from nbcore.spam import Trial


def belief(count: int, total: int) -> Panel:
    """The Beta prior that m and p stand for, and the posterior after `count` hits in `total` rows."""
    require(0 <= count <= total and total > 0, "belief", _("a total above 0, and a count from 0 to the total"))
    xs = (1 - np.cos(np.linspace(0.01, np.pi - 0.01, 120))) / 2  # dense at the ends, where the curves are steep

    def beta(a: float, b: float) -> np.ndarray:
        return np.exp((a - 1) * np.log(xs) + (b - 1) * np.log1p(-xs) + lgamma(a + b) - lgamma(a) - lgamma(b))

    def draw(m: float, p: float) -> Picture:
        picture, estimate = Picture(), float(m_estimate(count, total, m, p))
        axes = plot(picture, picture.grow(378), 70, ylim=(0, 10))
        working = Fraction(np.array([count]), np.array([total]), m, p).written(0)
        picture.summary = _("Posterior mean") + f" = {working} = {estimate:.3g}"
        axes.frame(picture.summary, _("the unknown probability"), [0, 0.25, 0.5, 0.75, 1], _("density"), [0, 5, 10])
        entries = []
        for name, ink, hits, rows in [(_("prior curve"), GOLD, 0, 0), (_("posterior curve"), INDIGO, count, total)]:
            a, b = hits + m * p, rows - hits + m * (1 - p)
            density = beta(a, b)
            in_view = np.flatnonzero(np.convolve(density < 10, [1, 1, 1], "same"))  # and a point beyond each side
            for run in np.split(in_view, np.flatnonzero(np.diff(in_view) > 1) + 1):  # it may leave and come back
                axes.curve(xs[run], np.minimum(density[run], 10), ink)
            axes.upright(a / (a + b), ink)
            entries.append((f"{name} Beta({a:.3g}, {b:.3g})", ink))
        axes.marker(count / total, 0)
        entries.append((_("the data alone: {count}/{total}", count=count, total=total), INK))
        legends.legend_under(picture, entries)
        return picture

    return Panel(draw, {"m": slider("m", 8, 0.5, 40, 0.5), "p": slider("p", 0.25, 0.01, 0.99, 0.01)})


def washout(share: float) -> Panel:
    """Three people guess p differently, and all see data in which the value has the same `share`."""
    require(0 <= share <= 1, "washout", _("a share from 0 to 1"))

    def draw(size: float, m: float) -> Picture:
        picture, entries = Picture(), []
        axes = plot(picture, picture.grow(378), xlim=(1, 10_000), log_x=True)
        title = _("Weight on the guess: m / (N + m) = {weight:.1%}", weight=m / (size + m))
        axes.frame(title, _("real rows N"), [1, 10, 100, 1000, 10_000], _("estimate"), [0, 0.25, 0.5, 0.75, 1])
        axes.upright(size)
        so_far = np.geomspace(1, size, 50)  # the curves end at the slider, so that a class can guess where they go
        for p, ink in [(0.05, GOLD), (0.25, GREY), (0.95, INDIGO)]:
            estimate = float(m_estimate(share * size, size, m, p))
            axes.curve(so_far, m_estimate(share * so_far, so_far, m, p), ink)
            axes.marker(size, estimate, ink)
            entries.append((f"p = {p} → {estimate:.3f}", ink))
        legends.legend_under(picture, entries)
        picture.summary = f"N = {size:g}, m = {exact(m)}. {title}. " + ", ".join(text for text, _ink in entries)
        return picture

    rungs = [int(size) for size in decades(1, 10_000) if size.is_integer()]
    return Panel(draw, {"size": Slider("N", 10, rungs), "m": slider("m", 10, 0, 100, 1.0)})


def smoothing(model: NaiveBayes, test: pd.DataFrame, email: str, spam: Any = None) -> Panel:
    """Drag m and p, and see the filter's results on the test e-mails, and its verdict on one of them."""
    trial, inks = Trial(model, test, spam), [INK, *reversed(SPAM_COLOURS), ZERO]
    unsmoothed = trial.rates(model.smoothed(m=0))
    fair = trial.rates(model.smoothed(m=0), deliver=True)[_("right")]
    legend = _(
        "no smoothing: {strict:.1%} right, or {fair:.1%} if no answer = good", strict=unsmoothed[_("right")], fair=fair
    )
    before = model.smoothed(m=0).explain(email)

    def draw(m: float, p: Any) -> Picture:
        picture, smoothed = Picture(), model.smoothed(m, p)
        rates, why = trial.rates(smoothed), smoothed.explain(email)
        picture.why = why
        results, one_email = picture.split(380, [7, 3], [290, 220])
        axes = Axes(picture, *results.inset(picture.either(200, 150), 48, 96, 46), ylim=(3.5, -0.5))
        axes.frame(_("On {count:,} test e-mails", count=len(test)))
        for line, (name, rate) in enumerate(rates.items()):
            picture.name(axes.left - 12, axes.y(line), name, 21, INK, "end", axes.left - 20)
            axes.bar(0, rate, line + 0.15, line - 0.38, inks[line])
            axes.bar(0, unsmoothed[name], line + 0.36, line + 0.2, tint(GREY, 0.5))
            picture.text(axes.x(rate) + 8, axes.y(line - 0.11), f"{rate:.1%}", 24, inks[line], "start")
        legends.long_legend(picture, results.middle, axes.bottom + 20, [(legend, tint(GREY, 0.5))])

        left, top, right, _bottom = one_email.inset(10, 26, 10)
        picture.text(one_email.middle, top, _("The e-mail that fooled the filter"), 22, room=one_email.width - 10)
        foot = posterior_bar(picture, left, right, top + picture.either(80, 36), _("smoothed"), why)
        posterior_bar(picture, left, right, foot + picture.either(66, 26), _("no smoothing"), before)
        readings = ", ".join(f"{name} {rate:.1%}" for name, rate in rates.items())
        picture.summary = f"m = {as_written(m)}, p = {as_written(p)}: {readings}. {outcome(why)}"
        return picture

    return Panel(draw, *mail_controls(1, "pooled"))
