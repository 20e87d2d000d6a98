"""An explanation's product for each class, drawn as fractions."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nbcore.display import factor
from nbcore.display.colours import GREY, INK
from nbcore.display.explanation import Explanation
from nbcore.display.messages import _
from nbcore.display.notation import exact, number, scores
from nbcore.drawing import font
from nbcore.drawing.layout import NOTHING, Arranged, Centred, Column, Space, Table, end_to_end, share
from nbcore.drawing.picture import Block, Span
from nbcore.drawing.plots import pieces
from nbcore.drawing.words import LONGEST_NAME, Fraction, Label, Number
from nbcore.panels.common.example import Ask, Example

SIGN, SCORE = Span(18, 50), Span(100, 120)  # the widths of those columns


class Working(Arranged):
    """A line for each class where that fits, and else a column. `factor_width` is the least for a fraction."""

    def __init__(self, example: Example, ask: Ask, why: Explanation, factor_width: float) -> None:
        assert why.sizes is not None
        self.example, self.ask, self.scores = example, ask, scores(why.logs.tolist())
        found = {each.column: each.fraction for each in why.factors}
        densities = {each.column: each.log for each in why.factors if each.bell}
        self.densities = [*map(densities.get, ask), None]
        prior = factor.Fraction(why.sizes, np.full(len(why.sizes), why.sizes.sum()), 0, 0)
        self.fractions = [*(found.get(feature) for feature in ask), prior]

        # The widths allow for every question, so that nothing moves when another is asked.
        self.names, self.heading = [*map(example.name, example.classes)], example.longest_name + 1
        self.factor = Span(least := max(factor_width, self.heading), max(least, 1.75 * factor_width))
        name = Span(*(min(font.widest(self.names, size) + 12, LONGEST_NAME - 20) for size in (20, 24)))
        fraction = Span(*(font.widest([_("prior"), str(why.sizes.sum())], size) + 2 for size in (16, 19)))
        self.line = [name, *[self.factor, SIGN] * len(ask), fraction, SIGN, SCORE]
        least = self.heading + 40 + len(self.names) * SCORE.least
        self.widths = Span(least, max(least, end_to_end(self.line, 0).most))

    def arrange(self, width: float) -> Block:
        if end_to_end(self.line, 0).least <= width:
            return self._in_lines(share(self.line, width))
        side = min(self.heading + 40, 200, 0.45 * width)
        parts = pieces(len(self.names), (width - side) / SCORE.least)
        room = min((width - side) / len(parts[0]), 190)
        return Column(*(self._in_columns(classes, width - room * len(parts[0]), room) for classes in parts), gap=12)

    def _in_lines(self, widths: list[float]) -> Block:
        example, cells = self.example, self._cells(widths[1] - 2, 22)
        names = [Label(example.name(feature), font.SMALLEST, GREY) for feature in self.ask]
        values = [example.with_unit(feature, value) for feature, value in self.ask.items()]
        rows = (
            [] if all(map(example.unit, self.ask)) else [_line(NOTHING, [*names, NOTHING, NOTHING])]
        )  # "160 cm" says it
        rows.append(_line(NOTHING, [Label(text, 19, GREY) for text in [*values, _("prior"), _("score")]]))
        for k, ink in enumerate(example.colours):
            rows.append(
                _line(Label(self.names[k], 24, ink, "start"), [*cells[k], Number(self.scores[k], 24, ink)], signs=True)
            )
        return Table(rows, (0, 0), columns=[Span(width, width) for width in widths])

    def _in_columns(self, classes: range, side: float, room: float) -> Block:
        example, cells = self.example, self._cells(room - 8, 17)
        headings: list[Block] = [
            Column(
                Label(example.name(feature), font.SMALLEST, GREY, "start"),
                Label(example.with_unit(feature, value), 19, INK, "start"),
                gap=0,
            )
            for feature, value in self.ask.items()
        ]
        headings += [Label(_("prior"), 19, INK, "start"), Label(_("score"), 19, INK, "start")]
        heights = [Space(38, 38), *[Space(51, 51)] * len(self.fractions), Space(32, 32)]
        signs = [NOTHING, NOTHING, *[Label("×")] * len(self.ask), Label("=")]
        columns: list[Sequence[Block]] = [heights, signs, [NOTHING, *headings]]
        for k in classes:
            ink = example.colours[k]
            columns.append([Label(self.names[k], 22, ink), *cells[k], Number(self.scores[k], 22, ink)])
        widths = [0, 24, min(side, 300) - 24, *[room] * len(classes)]
        rows = list(zip(*columns, strict=True))
        striped, ruled = range(1, len(rows) - 1, 2), [len(rows) - 1]
        return Table(rows, (0, 0), striped=striped, ruled=ruled, columns=[Span(width, width) for width in widths])

    def _cells(self, room: float, largest: int) -> list[list[Block]]:
        """By [class, factor], in one size of type. If they are too long, m × p is written as one number."""
        classes, fractions = range(len(self.names)), self.fractions
        parts = [[fraction and fraction.parts(k) for fraction in fractions] for k in classes]
        if font.widest([*each for line in parts for each in line if each]) > room:
            parts = [[fraction and _short(fraction, k).parts(k) for fraction in fractions] for k in classes]
        size = min(largest, max(int(room / font.widest([*each for line in parts for each in line if each], 1)), 16))

        def cell(fraction: factor.Fraction | None, written: tuple[str, str] | None, logs: Any, k: int) -> Block:
            ink = self.example.colours[k]
            if logs is not None:
                return Centred(Label(_("density"), font.SMALLEST, GREY), Number(number(logs[k]), size, ink), gap=0)
            if not (fraction and written):
                return Label(_("left out"), 18, GREY)
            if fraction.m == fraction.totals[k] == 0:  # no row of this class has a value here: there is only the guess
                return Number(exact(fraction.guess(k), 3), size, ink)
            return Fraction(*written, size, ink, room_for=largest)

        return [[cell(*each, k) for each in zip(fractions, parts[k], self.densities, strict=True)] for k in classes]


def _line(name: Block, cells: list[Block], signs: bool = False) -> list[Block]:
    """The factors with × between them, then = and the score."""
    times, equals = (Label(sign, 22) for sign in "×=") if signs else (NOTHING, NOTHING)
    line = [name, *(block for cell in cells[:-1] for block in (cell, times))]
    return [*line[:-1], equals, cells[-1]]


def _short(fraction: factor.Fraction, k: int) -> factor.Fraction:
    m, imaginary = (float(f"{number:.3g}") for number in (fraction.m, fraction.m * fraction.guess(k)))
    return fraction._replace(m=m, alpha=imaginary)
