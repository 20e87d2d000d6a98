"""The tables of notebook 8, as HTML that wraps, so that no question or answer is cut short."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from nbcore import bayes
from nbcore.display.glossary import colours
from nbcore.display.messages import _
from nbcore.display.notation import as_written, number
from nbcore.display.texts import as_html
from nbcore.model.arguments import guesses
from nbcore.model.cells import measurements
from nbcore.model.training import MEASURED, Counted
from nbcore.model.values import Values, categories_in
from nbcore.own_data.analysis import Analysis, setting
from nbcore.own_data.numerals import typed_number
from nbcore.own_data.order import in_natural_order

MOST_LINES = 100
MOST_WORDS = 20


def kind_names() -> dict[str, str]:
    return {
        "category": _("category"),
        "options": _("tick all that apply"),
        "words": _("words, present or absent"),
        "counts": _("word counts"),
        "gaussian": _("Gaussian"),
        "spike": _("one usual value, or else Gaussian"),
        "ignored": _("left out"),
    }


def paragraph(text: str, look: str = "") -> str:
    return f'<p class="{look}">{as_html(text)}</p>'


def found(analysis: Analysis) -> str:
    """What a search chose, and how it is judged."""
    if analysis.searched is None:
        return ""
    m, p, kinds = analysis.searched.found
    said = [_("The search chose m = {m} and p = {p}.", m=as_written(m), p=as_written(p))]
    if set(analysis.kinds.values()) <= {"gaussian", "ignored"}:
        said = [_("The columns in use are all Gaussian, so m and p play no part.")]
    for kind, words in kind_names().items():
        if names := [name for name in kinds if kinds[name] == kind == analysis.kinds[name]]:
            said.append(f"{words}: {'; '.join(names)}")
    how = _(
        "A search always looks good on the rows that it searched. So it was repeated without each fifth of the rows, "
        "and those rows are scored with what it chose then. That is why the score may lie off the curve, and the curve "
        "may peak at another m."
    )
    return "".join(map(paragraph, [*said, how]))


def confusion(analysis: Analysis, m: float, p: Any) -> str:
    score, order = analysis.score(m, p), _class_order(analysis)
    verdicts = [*order, -1] if score.undecided else order
    lines = []
    for true in order:
        cells = [_cell(f"{score.confusion[true, k]:,}", "nbcore-right" if k == true else "") for k in verdicts]
        lines.append(_heading(analysis.model.classes_[true]) + "".join(cells))
    top = _heading(_("truth ↓, verdict →")) + _classes(analysis)
    top += _heading(_("no answer")) if score.undecided else ""
    html = _table(top, lines)
    below_chance = score.accuracy < analysis.model.prior().max()
    if below_chance and m > analysis.model.learnt_.sizes.min() and score.accuracy < analysis.score(1, p).accuracy:
        warning = _(
            "With m this large, the imaginary rows drown the real ones and little but the prior is left. Hiding a row "
            "tips the prior against its own class, so the score can fall below chance, even to 0%."
        )
        html += paragraph(warning, "nbcore-problem")
    if isinstance(setting(m, p, analysis.kinds).p, dict):
        html += paragraph(_("Word counts take no number for p, so they use the pooled p."))
    return html


def importance(analysis: Analysis) -> str:
    lines, worth = [], analysis.importance
    for name in sorted(analysis.kinds, key=lambda name: worth.get(name, (-1, 0)), reverse=True):
        figures = _cell("") * 2
        if name in worth:
            alone, lost = worth[name]
            bar = f"background:linear-gradient(to right,#d5d0ee {alone:.0%},#fff 0)"
            gained = f"{-100 * lost:+z.1f}".replace("-", "−") if len(worth) > 1 else "–"
            figures = f'<td style="{bar}">{alone:.1%}</td>' + _cell(gained)
        lines.append(_heading(name) + _cell(kind_names()[analysis.kinds[name]], "nbcore-words") + figures)
    top = "".join(map(_heading, [_("column"), _("kind"), _("right with it alone"), _("points gained without it")]))
    method = _("By leave-one-out, at m = 1 with pooled p. A column that says nothing can score far below chance alone.")
    return paragraph(method) + _table(top, lines)


def column(analysis: Analysis, name: str, m: float, p: Any) -> str:
    """One column's conditional-probability table, with its counts."""
    if analysis.kinds[name] == "ignored":
        return f"<p><b>{as_html(name)}</b></p>" + paragraph(_("This column is left out."))
    counts = _counts(analysis, name, m, p) if name in analysis.learnt.counted else ""
    bells = _bells(analysis, name) if name in analysis.learnt.measured else ""
    return f"<p><b>{as_html(name)}</b></p>{counts}{bells}"


def _bells(analysis: Analysis, name: str) -> str:
    (mean, variance), lines = analysis.learnt.bell(name), []
    for label, numbers in [(_("mean"), mean), (_("standard deviation"), np.sqrt(variance))]:
        cells = [_cell(f"{numbers[k]:.4g}".replace("nan", "–")) for k in _class_order(analysis)]
        lines.append(_heading(label) + "".join(cells))
    return _table(_heading("") + _classes(analysis), lines)


def _counts(analysis: Analysis, name: str, m: float, p: Any) -> str:
    counted, smoothing = analysis.learnt.counted[name], analysis.smoothed(m, p).smoothings()[name]
    if counted.kind in ("category", "spike"):
        caption = _("P(value | class), with the count that it comes from.")
        if not isinstance(smoothing.p, str):
            caption += " " + _("Each line takes p as the guess for its own value, so a column need not sum to 1.")
        shown = {str(value): counted.values.position(value) for value in answers(analysis, name)}
    elif counted.kind == "options":
        caption = _("P(ticked | class) for each option, with the count that it comes from.")
        shown = {option: counted.values.numbers[option] for option in answers(analysis, name)}
    else:
        caption = _("P(word | class) for the words that best separate the classes, with their counts.")
        shown = _telling_words(counted)

    (counts, totals), order, lines = counted.table, _class_order(analysis), []
    logs = bayes.log(bayes.m_estimate(counts, totals, smoothing.m, guesses(counted, smoothing.p)))
    for label, at in list(shown.items())[:MOST_LINES]:
        cells = []
        for k in order:
            look = ' class="nbcore-zero"' if logs[k, at] == -np.inf else ""
            cells.append(f"<td{look}>{number(logs[k, at])} <small>({counts[k, at]:,}/{totals[k, 0]:,})</small></td>")
        lines.append(_heading(label) + "".join(cells))
    return paragraph(caption) + _table(_heading("") + _classes(analysis), lines, len(shown))


def answers(analysis: Analysis, name: str) -> list[Any]:
    """A category's values in their natural order, or a question's options from the most ticked down."""
    counted = analysis.learnt.counted[name]
    values = list(counted.values)
    if counted.kind == "options":
        return [values[at] for at in np.argsort(-counted.table.counts.sum(axis=0), kind="stable")]
    if counted.kind == "spike" or analysis.sheet.columns[name].categorical or len(values) > MOST_LINES:
        return values
    return in_natural_order(categories_in(values, keep_order=False))


def worked_row(analysis: Analysis, row: int, m: float, p: Any) -> str:
    cells = {name: analysis.sheet.table[name].iloc[row - 1] for name in [*analysis.used, analysis.label]}
    label = cells.pop(analysis.label)
    heading = _("Row {row}: {label}", row=row, label=_("no label") if pd.isna(label) else label)
    return f"<p><b>{as_html(heading)}</b></p>" + _board(analysis, cells, m, p)


def someone_new(analysis: Analysis, answers: dict[str, Any], m: float, p: Any) -> str:
    if not answers:
        return paragraph(_("Answer any of the questions. Those left blank are left out."))
    numbers = {
        name: typed_number(answer, measurements(analysis.sheet.columns[name].values, name))
        for name, answer in answers.items()
        if analysis.kinds[name] in MEASURED
    }
    return _board(analysis, answers | numbers, m, p)


def _board(analysis: Analysis, cells: dict[str, Any], m: float, p: Any) -> str:
    why = analysis.explain(cells, m, p)
    return why.board(most_factors=15, most_classes=5, longest_name=1000).html(wrap=True)


def predictions(analysis: Analysis, m: float, p: Any) -> str:
    if analysis.labelled.all():
        return paragraph(_("Every row has a label. A row whose label is blank would be classified here."))
    verdicts, lines = analysis.predictions(m, p), []
    for row, verdict, posterior in verdicts[:MOST_LINES].itertuples():
        if pd.isna(posterior):
            lines.append(_heading(row) + _cell(_("no answer"), "nbcore-words") + _cell("0/0"))
        else:
            sure = "> 0.999" if posterior > 0.999 else f"{posterior:.3f}"
            lines.append(_heading(row) + _cell(str(verdict), "nbcore-words") + _cell(sure))
    return _table("".join(map(_heading, [_("row"), _("verdict"), _("posterior")])), lines, len(verdicts))


def _telling_words(counted: Counted) -> dict[str, int]:
    """The words whose counts differ most, by chi-squared, from what they would be if the class made no difference."""
    (counts, totals), words = counted.table, list(counted.values)
    expected = counts.sum(axis=0) * totals / max(totals.sum(), 1)
    surprise = ((counts - expected) ** 2 / np.maximum(expected, 1e-9)).sum(axis=0)
    return {words[line]: line for line in pd.Series(surprise).nlargest(MOST_WORDS).index}


def _class_order(analysis: Analysis) -> list[int]:
    classes = analysis.model.classes_.tolist()
    labels = analysis.sheet.columns[analysis.label]
    in_order = labels.values if labels.categorical else in_natural_order(classes)
    return [k for k in dict.fromkeys(Values(classes).positions(in_order).tolist()) if k >= 0]


def _classes(analysis: Analysis) -> str:
    classes = analysis.model.classes_
    inks = colours(classes)
    return "".join(f'<th style="color:{inks[k]}">{as_html(str(classes[k]))}</th>' for k in _class_order(analysis))


def _heading(text: object) -> str:
    return f"<th>{as_html(str(text))}</th>"


def _cell(text: str, look: str = "") -> str:
    return f'<td class="{look}">{as_html(text)}</td>'


def _table(top: str, lines: Sequence[str], of: int = 0) -> str:
    """`of` is how many lines there would be without a limit."""
    rows: Iterable[str] = (f"<tr>{line}</tr>" for line in lines)
    more = paragraph(_("and {count:,} more", count=of - len(lines))) if of > len(lines) else ""
    return f'<table class="nbcore-table"><thead><tr>{top}</tr></thead><tbody>{"".join(rows)}</tbody></table>{more}'
