"""The main panel's map: the verdict for every m and p."""

from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np

from nbcore.bayes import log, m_estimate
from nbcore.display.colours import GREY
from nbcore.display.glossary import class_legend
from nbcore.display.messages import _
from nbcore.display.notation import as_written
from nbcore.drawing import regions
from nbcore.drawing.axes import Axes, backdrop
from nbcore.drawing.picture import Span
from nbcore.drawing.plots import Plot, Scale
from nbcore.panels.common.example import Ask, Example, Rows


def who_wins(example: Example, stops: list[float]) -> Callable[[Ask, Rows, Any, Any], Plot]:
    """`stops` are those of m's slider. Unless p is one number, only m is left to vary."""
    ms = np.array([1e-6, 0.001, 0.01, *stops[1:20], *stops[20::2]])
    ps = np.array([1e-6, *np.linspace(0, 1, 45)[1:] ** 1.5])

    def along(m: Any) -> Any:
        """Where m lies on the map, from 0 to 1. Small values, where most happens, get most of the room."""
        return (1 - (1 + m / 2) ** -0.5) / (1 - (1 + stops[-1] / 2) ** -0.5)

    @backdrop
    def winners(axes: Axes, asked: tuple[Any, ...], rows: Rows, guess: Any) -> None:
        model = example.fitted(rows).smoothed(1, guess or "uniform")
        why = model.explain(dict(asked))
        log_scores = np.tile(log(why.prior), (len(ps), len(ms), 1))
        for factor in why.factors:
            if not factor.fraction:  # a density is the same for every m and p
                log_scores += factor.log
                continue
            counts, totals, _m, p, _alpha = factor.fraction
            own_p = guess or model.learnt_.counted[factor.column].V == 1
            log_scores += log(m_estimate(counts, totals, ms[:, None], p if own_p else ps[:, None, None]))
        lead, names = regions.leads(log_scores), [*class_legend(example.classes), (_("a tie"), GREY)]
        regions.colour_regions(axes, along(ms), ps, lead, example.colours)
        regions.name_regions(axes, along(ms), ps, lead, names)

    def plot(ask: Ask, rows: Rows, m: Any, p: Any) -> Plot:
        guess = None if isinstance(p, Real) else p

        def inside(axes: Axes) -> None:
            winners(axes, tuple(ask.items()), rows, guess)
            if not isinstance(m, str):
                axes.marker(along(m), 0.5 if guess else p)

        x = Scale("m", {along(m): f"{m:g}" for m in (0, 1, 3, 10, 40, stops[-1])})
        y = Scale(f"p = {as_written(guess)}", (), (0, 1)) if guess else Scale("p", [0, 0.5, 1])
        return Plot(_("Who wins?"), x, y, inside, grid=False, widths=Span(290, 320))

    return plot
