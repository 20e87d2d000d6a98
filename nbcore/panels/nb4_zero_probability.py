"""Notebook 4: where the zeros are."""

from collections.abc import Hashable, Sequence
from itertools import batched, product
from typing import Any

import numpy as np
import pandas as pd

from nbcore import bayes
from nbcore.display.colours import CLASS_COLOURS, FAINT, GREY, INK, STRIPE, WHITE, ZERO, tint
from nbcore.display.explanation import Explanation
from nbcore.display.factor import Factor, name_the_rest
from nbcore.display.glossary import class_legend, colours
from nbcore.display.messages import _
from nbcore.display.notation import number, scores
from nbcore.drawing import font
from nbcore.drawing.axes import Axes
from nbcore.drawing.figures import PERSON, Figure, Figures
from nbcore.drawing.layout import NOTHING, Column, FirstThatFits, Framed, Row, Space, Table, show
from nbcore.drawing.picture import MARGIN, WIDTH, Picture, Span
from nbcore.drawing.plots import Bar, Grid
from nbcore.drawing.words import Label, Number, Sentence
from nbcore.model.classifier import NaiveBayes
from nbcore.model.inputs import as_labels
from nbcore.model.vocabulary import Vocabulary
from nbcore.panels.common.asking import on_two_features, question
from nbcore.panels.common.curves import learning_curves
from nbcore.panels.common.example import Ask, Example
from nbcore.panels.common.needs import require_texts
from nbcore.panels.common.posteriors import Posterior, class_names, outcome, verdict
from nbcore.panels.common.sliders import slider
from nbcore.panels.panel import Panel


def shrinking(
    table: pd.DataFrame | NaiveBayes, /, label: Any = None, ask: Any = None, **values: Any
) -> Picture | Panel:
    """Each class's score as a bar that every factor shrinks. It also takes a fitted model, and a row as `ask`."""
    if isinstance(table, NaiveBayes):
        why = table.explain(ask)
        return _shrinking(why, [(factor.name(why.classes), factor) for factor in why.factors[:8]], why.factors[8:])
    example = Example.of_table(table, label, bells=True)
    asked = example.asked(ask, values, "robust")
    return Panel(lambda ask: _asked(example, ask), {"ask": question(example, asked)})


def zero(table: pd.DataFrame, /, label: Any = None, ask: Ask | None = None, **values: Any) -> Picture:
    """The scores for a question that meets a zero: this one, or one with a value changed. Or it says there is none."""
    example = Example.of_table(table, label, bells=True)
    ask = example.first_values() | example.asked(ask, values, "robust")
    found = example.meeting_a_zero(ask)
    if found is None:
        said = _("No count in this table is 0, so no question meets a zero.")
    elif changes := [example.cell(*each) for each in found.items() if each not in ask.items()]:
        said = _("Our question meets no zero. With {change}, it does.", change=changes[0])
    else:
        said = _("Our question meets a zero.")
    return _asked(example, found or ask, said)


def _asked(example: Example, ask: Ask, heading: str = "") -> Picture:
    why = example.model.explain(ask)
    found = {factor.column: factor for factor in why.factors}
    return _shrinking(why, [(example.cell(*each), found.get(each[0])) for each in ask.items()], heading=heading)


def _shrinking(
    why: Explanation, steps: Sequence[tuple[str, Factor | None]], rest: Sequence[Factor] = (), heading: str = ""
) -> Picture:
    if rest:
        others = Factor("", "", "category", np.sum([each.log for each in rest], axis=0))
        steps = [*steps, (name_the_rest(list(rest)), others)]
    logs = np.array([bayes.log(why.prior), *(factor.log if factor else 0 * why.prior for _name, factor in steps)])
    half = (WIDTH - 2 * MARGIN - 24) / 2
    so_far, classes, tall = logs.cumsum(axis=0), [], Span(36, 76)
    lengths = np.exp(so_far - so_far.max())  # a density above 1 makes a bar grow
    times = Span(126, 150) if any(factor and factor.bell for _name, factor in steps) else Span(84, 130)
    for k, (name, ink) in enumerate(class_legend(why.classes)):
        rows = [[Label(_("prior"), 20, GREY, "end"), NOTHING, Bar(lengths[0, k], ink, number(logs[0, k]), ink, tall)]]
        for n, (step, factor) in enumerate(steps, 1):
            fraction, dead = factor and factor.fraction, so_far[n, k] == -np.inf
            written = fraction.written(k) if fraction and fraction.totals[k] and not fraction.m else number(logs[n, k])
            multiplier = Number(f"× {written}", 24, ZERO if logs[n, k] == -np.inf else ink, "start")
            left = _("0: nothing is left") if dead else number(so_far[n, k])
            rows.append(
                [Label(step, 20, GREY, "end"), multiplier, Bar(lengths[n, k], ink, left, ZERO if dead else ink, tall)]
            )
        bars = Table(rows, (8, 10), columns=[Span(116, 170), times, Span(274 - times.least, 600)])
        classes.append(Table([[Column(Label(name, 26, ink), bars).sized(410, half)]]))  # a third gets the same scale
    posterior = Table([[Posterior(_("posterior"), why).sized(290, 560)]])
    said = ", ".join(map(" ".join, zip(class_names(why), scores(why.logs.tolist()), strict=True)))
    summary = f"{heading} {_('score')}: {said}. {outcome(why)}".strip()
    top = Sentence(heading, 24) if heading else NOTHING
    return show(top, Row(*classes, gap=24), Space(8, 8), posterior, summary=summary, why=why)


def samples(share: float = 0.1) -> Panel:
    """Twenty random samples of ten rows, from a class in which a `share` of the rows have some value."""
    draws, ink = np.random.RandomState(2).rand(20, 10), CLASS_COLOURS[0]

    def draw(share: float) -> Picture:
        cards, has, chance = [], draws < share, (1 - share) ** 10
        for sample in has:
            figures = Figures([Figure(ink, filled=int(each)) for each in sample], PERSON, size=Span(17, 28))
            cards.append(
                Framed(figures.sized(86, 150), STRIPE if sample.any() else WHITE, None if sample.any() else ZERO, 5)
            )
        title = _(
            "{count} of these 20 samples have none. In the long run: {chance}",
            count=int((~has.any(axis=1)).sum()),
            chance=f"{chance:.{int(chance < 0.01)}%}",
        )
        wide, narrow = (Table(list(batched(cards, count, strict=True)), (10, 10)) for count in (5, 4))
        return show(Sentence(title, 24), FirstThatFits(wide, narrow), summary=title)

    return Panel(draw, {"share": slider(_("true share"), share, 0.01, 0.5, 0.01)})


def verdict_map(
    table: pd.DataFrame | NaiveBayes, /, label: Any = None, ask: Ask | None = None, **values: Any
) -> Picture | Panel:
    """The verdict for every pair of two features' values, and where a zero decided it.

    A table is counted with no smoothing, and a fitted model is shown as it is.
    """
    example = Example.of_model(table, "y", {}) if isinstance(table, NaiveBayes) else Example.of_table(table, label)
    asked = example.asked(ask, values, "verdict_map")

    def draw(down: Hashable, across: Hashable) -> Picture:
        others = {name: value for name, value in asked.items() if name not in (down, across) and value is not None}
        whys = {}
        for y, x in product(range(len(example.names(down))), range(len(example.names(across)))):
            row = {name: example.values[name].values[at] for name, at in [(down, y), (across, x)] if name is not None}
            whys[x, y] = example.model.explain(others | row)
        zeros = [int(np.isinf(why.logs).sum()) for why in whys.values()]
        summary = _(
            "A class scores 0 in {some} of {cells} cells, and every class in {every}",
            some=np.count_nonzero(zeros),
            cells=len(zeros),
            every=zeros.count(len(example.classes)),
        )
        given = [f"{example.name(name)} = {example.name(value)}" for name, value in others.items()]
        if len(others) < len(example.features) - 2:
            given.append(_("other features are left out"))

        def cells(axes: Axes) -> None:
            for x, y in axes.cells():
                _paint_verdict(axes, x, y, whys[x, y])

        grid = Grid("", example.slots(across, Span(84, 215)), example.slots(down, Span(62, 76)), cells)
        return show(Sentence(summary), Sentence(", ".join(given), 19, GREY), grid, summary=summary)

    return on_two_features(example, asked, draw)


def _paint_verdict(axes: Axes, x: int, y: int, why: Explanation) -> None:
    """One cell: the winner, over the classes that score 0."""
    fill = tint(colours(why.classes)[list(why.classes).index(why.winners[0])], 0.2) if len(why.winners) == 1 else FAINT
    lines = [Label(verdict(why), 23)]
    if dead := [name for name, log_score in zip(class_names(why), why.logs, strict=True) if log_score == -np.inf]:
        text = " = ".join([*dead, "0"])
        fits = font.widest([text]) <= axes.cell(x, y).width - 6
        lines.append(Label(text if fits else _("zeros: {count}", count=len(dead)), 19, ZERO))
    axes.tile(x, y, fill, *lines)


def zero_shares(train: pd.DataFrame, test: pd.DataFrame, start: int | None = None) -> Panel:
    """How many test e-mails meet a zero, as the training set grows from `start` rows, or shrinks from them all."""
    require_texts("zero_shares", train, test)
    train, test = train.dropna(subset="text").sample(frac=1, random_state=0), test.dropna(subset="text")
    sizes = sorted(set(np.geomspace(min(20, len(train) // 2), len(train), 36).round().astype(int).tolist()))
    vocabulary = Vocabulary()  # the texts are read once, and counted for each size
    known, asked = vocabulary.learn(train["text"].to_numpy()), vocabulary.occurrences(test["text"].to_numpy()).sign()
    _classes, labels = as_labels(train["label"], train, len(train))

    def measure(size: int) -> np.ndarray:
        seen = np.flatnonzero(known[:size].sum(axis=0))
        classes, own = np.unique(labels[:size], return_inverse=True)
        table = bayes.count_presence(known[:size][:, seen], own, len(classes))
        present, absent = (bayes.log_likelihoods(side, 0, 0) for side in (table, bayes.absences(table)))
        zeros = np.isinf(bayes.score_presence(present, absent, asked[:, seen], np.ones(len(seen))))
        return np.array([[zeros.any(axis=0).mean(), zeros.all(axis=0).mean()]])

    titles = [_("Test e-mails that meet a zero")]
    series = [(_("a class scores 0:"), ZERO), (_("every class does, so no answer:"), INK)]
    return learning_curves(_("training e-mails"), sizes, start or sizes[-1], titles, series, measure)
