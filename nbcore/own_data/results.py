"""Notebook 8: the score, one row's explanation and one column's table, for any m and p."""

from functools import lru_cache
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.board import Board
from nbcore.display.explanation import Explanation
from nbcore.display.messages import _
from nbcore.display.notation import ZERO, as_html, colours, number, shorten, term
from nbcore.drawing import font
from nbcore.drawing.picture import GREY, INK, SMALLEST_TYPE, WIDTH, Picture
from nbcore.model.classifier import NaiveBayes
from nbcore.model.leave_one_out import Setting
from nbcore.own_data.analysis import Analysis

MOST_VALUES = 30


class Results:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.zeros = analysis, analysis.zeros()
        held_out = analysis.held_out
        self.score = lru_cache(maxsize=64)(lambda m, p: held_out.measure(held_out.log_scores([Setting(m, p)]))[0])
        self.unsmoothed = self.score(0, "pooled")[0]

    def draw(self, column: str, m: float, p: Any, row: int) -> tuple[Picture, str]:
        analysis, picture = self.analysis, Picture(425)
        model, cells = analysis.model.smoothed(m, p), analysis.X.iloc[row - 1 : row].astype(object).iloc[0].to_dict()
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
            base=why.prior.max(),
            zeros=self.zeros[0],
            cells=self.zeros[1],
        )
        picture.text(10, 22, score, 26, anchor="start", room=WIDTH - 20)
        picture.text(10, 54, context, 19, GREY, "start", room=WIDTH - 20)
        board = why.board(most_factors=6, most_classes=3)
        heading = _("Row {row}: {label}", row=analysis.y.index[row - 1] + 1, label=analysis.y.iloc[row - 1])
        board.lines[0] = board.lines[0]._replace(name=(heading, ""))
        _draw_board(picture, board)
        picture.summary = f"m = {term(m)}, p = {term(p)}. {score}. {heading}. "
        picture.summary += f"{' '.join(board.lines[-1].texts())}. {board.verdict}"
        return picture, _table(model, column, cells.get(column), why)


def _draw_board(picture: Picture, board: Board) -> None:
    room = (WIDTH - 270) / len(board.colours)
    for position, line in enumerate(board.lines):
        y, (subject, value), name = 100 + 27 * position, line.name, line.texts()[0]
        if line.ruled:
            picture.line((10, y - 13.5), (WIDTH - 10, y - 13.5), colour=GREY, width=1.5)
        if value and font.width(name, SMALLEST_TYPE) > 250:  # cut the two apart, or the value would be lost
            picture.text(10, y, subject, SMALLEST_TYPE, INK, "start", room=145)
            picture.text(160, y, value, SMALLEST_TYPE, INK, "start", room=100)
        else:
            picture.text(10, y, name, 19, INK, "start", room=250)
        for k, cell in enumerate(line.cells):
            text = str(cell) if font.width(str(cell), SMALLEST_TYPE) <= room - 12 else cell.result
            picture.text(270 + k * room, y, text, 19, ZERO if cell.zero else board.colours[k], "start", room=room - 12)
    picture.text(10, y + 36, board.verdict, 24, INK, "start", room=WIDTH - 20)
    picture.text(10, y + 66, " ".join(board.notes), 18, GREY, "start", room=WIDTH - 20)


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
        return f'<th style="color:{ink}" title="{escape(str(label))}">{as_html(shorten(label, length))}</th>'

    rows = [heading(title, length=40) + "".join(map(heading, why.classes, colours(why.classes)))]
    for value, shares in zip(table.index[:MOST_VALUES], table.to_numpy()[:MOST_VALUES].tolist(), strict=True):
        rows.append(heading(value) + "".join(map(cell, shares)))
    if len(table) > MOST_VALUES:
        rows.append(heading(_("and {count:,} more", count=len(table) - MOST_VALUES)))
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"
