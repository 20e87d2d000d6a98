"""The main panel's map: the verdict for every m and p."""

from typing import Any

import numpy as np

from nbcore.bayes import log, m_estimate
from nbcore.display.colours import GREY
from nbcore.display.glossary import class_legend
from nbcore.display.messages import _
from nbcore.display.notation import as_written
from nbcore.drawing import regions
from nbcore.drawing.axes import Axes
from nbcore.drawing.marks import Box
from nbcore.drawing.picture import Picture, per_width
from nbcore.panels.example import Ask, Example, Rows


class WhoWins:
    """`stops` are those of m's slider."""

    def __init__(self, example: Example, stops: list[float]) -> None:
        self.example, self.backdrop = example, per_width(self._backdrop)
        self.most_m = stops[-1]
        self.ms = np.array([1e-6, 0.001, 0.01, *stops[1:20], *stops[20::2]])
        self.ps = np.array([1e-6, *np.linspace(0, 1, 45)[1:] ** 1.5])

    def draw(self, picture: Picture, box: Box, ask: Ask, rows: Rows, m: Any, p: Any) -> None:
        """With a named p, each feature has its own, and only m is left to vary."""
        guess = p if isinstance(p, str) else None
        picture.add(self.backdrop(box, tuple(ask.items()), rows, guess))
        if not isinstance(m, str):
            Axes(picture, *box).marker(self._along(m), 0.5 if guess else p)

    def _along(self, m: Any) -> Any:
        """Where m lies on the map, from 0 to 1. Small values, where most happens, get most of the room."""
        return (1 - (1 + m / 2) ** -0.5) / (1 - (1 + self.most_m / 2) ** -0.5)

    def _backdrop(self, box: Box, asked: tuple[Any, ...], rows: Rows, guess: str | None) -> Picture:
        example, ms, ps, axes = self.example, self.ms, self.ps, Axes(Picture(), *box)
        model = example.fitted(rows).smoothed(1, guess or "uniform")
        why = model.explain(dict(asked))
        log_scores = np.tile(log(why.prior), (len(ps), len(ms), 1))
        for factor in why.factors:
            assert factor.fraction
            counts, totals, _m, p, _alpha = factor.fraction
            own_p = guess or model.learnt_.counted[factor.column].V == 1
            log_scores += log(m_estimate(counts, totals, ms[:, None], p if own_p else ps[:, None, None]))

        lead, names = regions.leads(log_scores), [*class_legend(example.classes), (_("a tie"), GREY)]
        regions.colour_regions(axes, self._along(ms), ps, lead, example.colours)
        regions.name_regions(axes, self._along(ms), ps, lead, names)
        axes.picture.text(box.middle, box.top - 18, _("Who wins?"), 22)
        ticks = {self._along(m): f"{m:g}" for m in (0, 1, 3, 10, 40, self.most_m)}
        if guess:
            axes.frame("", "m", ticks, f"p = {as_written(guess)}")
        else:
            axes.frame("", "m", ticks, "p", [0, 0.5, 1], grid=False)
        return axes.picture
