"""Notebook 8: the score, one row's explanation and one column's table, for any m and p."""

from functools import lru_cache
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from nbcore.drawing import font
from nbcore.drawing.picture import GREY, INK, SMALLEST_TYPE, WIDTH, Picture
from nbcore.messages import _
from nbcore.model import board
from nbcore.model.classifier import NaiveBayes
from nbcore.model.explanation import Explanation
from nbcore.notation import ZERO, colours, number, shorten, term
from nbcore.study import Study

MOST_VALUES = 30


class View:
    def __init__(self, study: Study) -> None:
        self.study, self.zeros = study, study.zeros()
        held_out = study.held_out
        self.score = lru_cache(maxsize=64)(lambda m, p: held_out.measure(held_out.log_scores([(m, p)]))[0])
        self.unsmoothed = self.score(0, "pooled")[0]

    def draw(self, column: str, m: float, p: Any, row: int) -> tuple[Picture, str]:
        study, picture = self.study, Picture(425)
        model, cells = study.model.smoothed(m, p), study.X.iloc[row - 1 : row].astype(object).iloc[0].to_dict()
        why, (accuracy, loss, undecided) = model.explain(cells), self.score(m, p)
        score = _(
            "Leave-one-out: {accuracy:.1%} right, log-loss {loss}, no answer {undecided:.1%}",
            accuracy=accuracy,
            loss=f"{loss:.3f}".replace("inf", "∞"),
            undecided=undecided,
        )
        context = _(
            "With no smoothing {raw:.1%}; always the largest class {base:.1%}. Counts at zero: {zeros:,} of {cells:,}.",
            raw=self.unsmoothed,
            base=why.sizes.max() / why.sizes.sum(),
            zeros=self.zeros[0],
            cells=self.zeros[1],
        )
        picture.text(10, 22, score, 26, anchor="start", room=WIDTH - 20)
        picture.text(10, 54, context, 19, GREY, "start", room=WIDTH - 20)
        written = board.write(why, most_factors=6, most_classes=3)
        written.lines[0][0] = _("Row {row}: {label}", row=study.y.index[row - 1] + 1, label=study.y.iloc[row - 1])
        _draw_board(picture, written)
        picture.summary = f"m = {term(m)}, p = {term(p)}. {score}. {written.lines[0][0]}. "
        picture.summary += f"{' '.join(written.lines[-1])}. {written.verdict}"
        return picture, _table(model, column, cells.get(column), why)


def _draw_board(picture: Picture, written: board.Board) -> None:
    room = (WIDTH - 270) / len(written.colours)
    for position, (name, *cells) in enumerate(written.lines):
        y = 100 + 27 * position
        if position in (1, len(written.lines) - 2):
            picture.line((10, y - 13.5), (WIDTH - 10, y - 13.5), colour=GREY, width=1.5)
        column, equals, value = name.partition(" = ")
        if equals and font.width(name, SMALLEST_TYPE) > 250:  # cut the two apart, or the value would be lost
            picture.text(10, y, column, SMALLEST_TYPE, INK, "start", room=145)
            picture.text(160, y, "= " + value, SMALLEST_TYPE, INK, "start", room=100)
        else:
            picture.text(10, y, name, 19, INK, "start", room=250)
        for k, cell in enumerate(cells):
            if position and font.width(cell, SMALLEST_TYPE) > room - 12:
                cell = cell.rpartition("= ")[2]  # no room for the fraction
            ink = ZERO if position and board.is_zero(cell) else written.colours[k]
            picture.text(270 + k * room, y, cell, 19, ink, "start", room=room - 12)
    picture.text(10, y + 36, written.verdict, 24, INK, "start", room=WIDTH - 20)
    picture.text(10, y + 66, " ".join(written.notes), 18, GREY, "start", room=WIDTH - 20)


def _table(model: NaiveBayes, column: str, asked: Any, why: Explanation) -> str:
    """The selected column's table, as HTML that scrolls."""
    kind = model.kinds_.get(column)
    if kind is None:
        return _("This column is left out.")
    if kind == "words":
        present = {f.value: np.exp(f.log) for f in why.factors if f.column == column and f.kind == "present"}
        table, title = pd.DataFrame.from_dict(present, orient="index"), _("P(word | class), for this row's words")
    elif kind == "gaussian":
        table, title = model.table(column).set_axis([_("mean"), _("standard deviation")]), _("Gaussian")
    elif pd.isna(asked) and not isinstance(model.p, str):
        return _("A number for p belongs to the value asked about, and this row's is blank.")
    else:
        table, title = model.table(column, asked), _("P(value | class)")

    def cell(x: float) -> str:
        if kind == "gaussian":
            return f"<td>{x:.4g}</td>"
        return f"<td>{number(np.log(x))}</td>" if x else f'<td style="color:#fff;background:{ZERO}">0</td>'

    def heading(label: object, ink: str = INK, length: int = 18) -> str:
        return f'<th style="color:{ink}" title="{escape(str(label))}">{board.as_html(shorten(label, length))}</th>'

    rows = [heading(title, length=40) + "".join(map(heading, why.classes, colours(why.classes)))]
    for value, shares in zip(table.index[:MOST_VALUES], table.to_numpy()[:MOST_VALUES].tolist(), strict=True):
        rows.append(heading(value) + "".join(map(cell, shares)))
    if len(table) > MOST_VALUES:
        rows.append(heading(_("and {count:,} more", count=len(table) - MOST_VALUES)))
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"
