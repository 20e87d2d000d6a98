"""The controls and the wording that the lecture's panels share."""

from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets
import numpy as np

from nbcore.display.explanation import Explanation
from nbcore.display.factor import Fraction
from nbcore.display.messages import _
from nbcore.display.notation import colours, posteriors, scores, term
from nbcore.drawing import charts
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import GREY, INK, Picture
from nbcore.panels.slider import Slider

FEATURES = ["height", "weight"]


def slider(label: str, value: float, low: float, high: float, step: float) -> Slider:
    """A slider with even steps."""
    return Slider(label, value, [round(low + step * n, 10) for n in range(round((high - low) / step) + 1)])


def decades(low: float, high: float) -> list[float]:
    """Round numbers from low to high, ten to each power of ten."""
    steps = (float(f"{step}e{power}") for power in range(-5, 6) for step in (1, 1.25, 1.6, 2, 2.5, 3, 4, 5, 6, 8))
    return [step for step in steps if low <= step <= high]


def in_order(values: Iterable[Any]) -> list[Any]:
    """The distinct values as a slider stops at them: names first, then numbers."""
    return sorted(set(values), key=lambda value: (not isinstance(value, str), value))


def menu(label: str, value: Any, options: Iterable[Any]) -> widgets.Dropdown:
    return widgets.Dropdown(options=list(options), value=value, description=label)


def mail_controls(m: float, p: Any, ms: Any = (), ps: Any = ()) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    """Sliders for the e-mails that start at m and p and also stop at `ms` and `ps`, and their presets."""
    sliders = {
        "m": Slider("m", m, in_order([0, *decades(0.1, 10_000), *ms])),
        "p": Slider("p", p, in_order(["pooled", *decades(0.0001, 0.5), *ps])),
    }
    return sliders, {_("No smoothing"): {"m": 0}, _("Laplace"): {"m": 2, "p": 0.5}}


def class_legend(classes: Any) -> list[tuple[str, str]]:
    return list(zip(map(term, classes), colours(classes), strict=True))


def verdict(why: Explanation) -> str:
    return term(why.winners[0]) if len(why.winners) == 1 else _("a tie") if why.winners else _("no answer")


def outcome(why: Explanation) -> str:
    """The posteriors and the verdict, for a picture's summary."""
    shares = zip(why.classes, posteriors(why.log_posterior.tolist()), strict=True)
    return ", ".join(f"{term(label)} {share}" for label, share in shares) + f" → {verdict(why)}"


def posterior_bar(picture: Picture, left: float, right: float, y: float, heading: str, why: Explanation) -> None:
    """A heading and the verdict, then each class's name and posterior, over a bar that they share."""
    inks = colours(why.classes)
    ink = inks[list(why.classes).index(why.winners[0])] if len(why.winners) == 1 else INK
    picture.text(left, y, heading, 19, GREY, "start", room=right - left - 150)
    picture.text(right, y - 1, "→ " + verdict(why), 24, ink, "end", room=145)
    shares = posteriors(why.log_posterior.tolist())
    labels = [f"{term(label)} {share}" for label, share in zip(why.classes, shares, strict=True)]
    charts.split_bar(Axes(picture, left, y + 40, right, y + 54), np.exp(why.log_posterior), labels, inks)


def products(picture: Picture, xs: list[float], ys: list[float], why: Explanation) -> None:
    """For each class, a line: its name, a fraction for each factor and for the prior, and the score."""
    written = scores(why.logs.tolist())
    assert why.sizes is not None
    fractions = [
        *(factor.fraction for factor in why.factors),
        Fraction(why.sizes, np.full(len(ys), why.sizes.sum()), 0, 0),
    ]
    for k, (y, ink) in enumerate(zip(ys, colours(why.classes), strict=True)):
        picture.text(xs[0], y, term(why.classes[k]), 24, ink, "start")
        for position, fraction in enumerate(fractions):
            assert fraction
            middle, sign = xs[2 * position + 1], xs[2 * position + 2]
            zero = fraction.m == fraction.counts[k] == 0
            charts.fraction(picture, middle, y, *fraction.parts(k), zero, ink, room=2 * (sign - middle) - 24)
            picture.text(sign, y, "=" if fraction is fractions[-1] else "×", 24)
        charts.value(picture, xs[-1], y, written[k], why.logs[k] == -np.inf, 24, ink, 2 * (xs[-1] - xs[-2]) - 24)
