"""Notebook 1: a crowd that becomes a table, its rows and columns, and a prior that moves."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.colours import GREY, INK, LIKELIHOOD, PRIOR, WHITE, tint
from nbcore.display.explanation import Explanation
from nbcore.display.glossary import class_legend
from nbcore.display.messages import _
from nbcore.display.notation import exact, number, scores
from nbcore.drawing import font
from nbcore.drawing.axes import Axes
from nbcore.drawing.figures import Figure, crowd_of
from nbcore.drawing.layout import NOTHING, Centred, Column, OneOf, Row, Space, Table, show
from nbcore.drawing.picture import Block, Picture, Span
from nbcore.drawing.plots import Plot, Scale
from nbcore.drawing.words import Label, Number, Sentence, legend
from nbcore.model.inputs import require_known
from nbcore.panels.common.asking import first_features, menu_of, question
from nbcore.panels.common.bars import charts
from nbcore.panels.common.crowds import CELL_WIDTH, class_slots, crowd_grid, reading, sorted_into_cells
from nbcore.panels.common.example import Ask, Example
from nbcore.panels.common.posteriors import Posterior, outcome
from nbcore.panels.common.sliders import slider
from nbcore.panels.panel import Panel
from nbcore.panels.panel.controls import Control, Menu


def crowd(table: pd.DataFrame, /, label: Any = None, feature: Any = None, sorted_by: int = 0) -> Panel:
    """The rows as figures. They are `sorted_by` nothing (0), the class (1), or the class and one feature (2)."""
    example = Example.of_table(table, label)
    feature = example.features[0] if feature is None else feature
    require_known("feature", [feature], example.features)
    at, inks = example.features.index(feature), dict(zip(example.classes, example.colours, strict=True))
    figures = [Figure(inks[row[-1]], caption=example.name(row[at]) if example.outline else "") for row in example.rows]
    mixed = [figures[n] for n in np.random.RandomState(3).permutation(len(figures))]
    groups = [[figure for figure in figures if figure.ink == ink] for ink in example.colours]
    cells, names = sorted_into_cells(example, feature), class_slots(example).names

    counts = {
        (x, y): str(len(cells.get((x, y), []))) for x in range(len(example.values[feature])) for y in range(len(names))
    }
    key, lines = class_legend(example.classes), []
    caption: Block = Sentence(_("Under each: {feature}", feature=example.heading(feature)), 19, GREY)
    if not example.outline:
        mixed, caption = [*group for group in groups], Sentence(_("{count} rows", count=len(figures)), 19, GREY)
        key = [(f"{name} {len(group) / len(figures):.0%}", ink) for (name, ink), group in zip(key, groups, strict=True)]
    for (name, ink), group in zip(key, groups, strict=True):
        line = crowd_of(group, example.outline, max(map(len, groups)), Span(36, 76), from_left=True).sized(400, 800)
        lines.append(Row(Label(name, 24, ink).sized(130, 170), line))
    stages = [
        Column(crowd_of(mixed, example.outline, 0, Span(56, 86)), legend(key), caption),
        Column(*lines, caption),
        crowd_grid(example.slots(feature, CELL_WIDTH), class_slots(example), cells, example.outline, captions=counts),
    ]
    ways = [_("nothing"), example.name(example.label), f"{example.name(example.label)}, {example.name(feature)}"]
    summaries = [
        _("{count} rows", count=len(figures)),
        ", ".join(f"{name} {len(group)}" for name, group in zip(names, groups, strict=True)),
        "; ".join(
            f"{name} {', '.join(count for at, count in counts.items() if at[1] == y)}" for y, name in enumerate(names)
        ),
    ]
    menu = Menu(_("sort by"), sorted_by, range(3), ways)
    return Panel(lambda sorted_by: show(OneOf(stages, sorted_by), summary=summaries[sorted_by]), {"sorted_by": menu})


def row_and_column(
    table: pd.DataFrame, /, label: Any = None, ask: Ask | None = None, column: bool = True, **values: Any
) -> Panel:
    """The same figures as a share of their row, the likelihood, and of their `column`, the posterior."""
    example = Example.of_table(table, label)
    asked = example.asked(ask, values, "prior")
    feature = first_features(example, asked)[0]
    cells, xs, ys = (
        sorted_into_cells(example, feature),
        range(len(example.values[feature])),
        range(len(example.classes)),
    )
    counts = np.array([[len(cells.get((x, y), [])) for x in xs] for y in ys])

    def draw(ask: Ask, whose: Any) -> Picture:
        x, y = example.values[feature].position(ask[feature]), example.classes.index(whose)
        value, name, ink = example.name(ask[feature]), example.name(whose), example.colours[y]
        shares = [(_("likelihood: out of the dashed row"), f"P({value} | {name})", counts[y].sum())]
        if column:
            shares.append((_("posterior: out of the yellow column"), f"P({name} | {value})", counts[:, x].sum()))
        lit = [(x, k) for k in ys if column or k == y]
        grid = crowd_grid(
            example.slots(feature, CELL_WIDTH),
            class_slots(example),
            cells,
            example.outline,
            lit,
            y,
        )
        readings = Centred(
            *(reading(title, formula, counts[y, x], total, ink) for title, formula, total in shares), gap=20
        )
        return show(
            Row(grid, readings),
            summary=", ".join(f"{formula} = {counts[y, x]}/{total}" for _title, formula, total in shares),
        )

    controls = question(example, asked, [feature])
    most = counts[:, example.values[feature].position(controls.start[feature])].argmax()
    return Panel(draw, {"ask": controls, "whose": menu_of(_("class"), example, example.classes, example.classes[most])})


def area(table: pd.DataFrame, /, label: Any = None, ask: Ask | None = None, **values: Any) -> Panel:
    """Bayes' theorem as area. Each class is a strip as wide as its prior, filled as high as its likelihood."""
    example = Example.of_table(table, label)

    def square(cell: Ask, why: Explanation) -> Block:
        likelihoods = np.exp(why.factors[0].log) if why.factors else np.ones(len(why.classes))

        def strips(axes: Axes) -> None:
            for k, (left, right) in enumerate(pairwise(np.cumsum([0, *why.prior]).clip(0, 1).tolist())):
                ink, strip = example.colours[k], axes.area(left, right, 0, 1)
                filled = strip._replace(top=axes.y(float(likelihoods[k])))
                axes.picture.box(strip, tint(ink, 0.14), stroke=WHITE)
                axes.picture.box(filled, ink, stroke=WHITE)
                if strip.width >= 90:  # the table beside it has the number too
                    inside = filled.height >= 32
                    place = filled if inside else filled._replace(top=filled.top - 32, bottom=filled.top)
                    axes.picture.write(place, scores(why.logs.tolist())[k], 26, WHITE if inside else INK)

        title = _("Dark: {value}. Its area is the score", value=example.with_unit(*next(iter(cell.items()))))
        x, y = Scale(_("width: the prior"), [0, 0.5, 1]), Scale(_("fill: the likelihood"), [0, 0.5, 1])
        return Plot(title, x, y, strips, grid=False)

    return _with_a_prior(example, example.asked(ask, values, "prior"), square)


def prior(table: pd.DataFrame, /, label: Any = None, ask: Ask | None = None, **values: Any) -> Panel:
    """Pick one feature's value, and move one class's prior. The other classes share the rest by their sizes."""
    example = Example.of_table(table, label, bells=True)

    def bars(cell: Ask, _why: Explanation) -> Block:
        title, key = Sentence(_("The likelihoods stay put")), legend(class_legend(example.classes))
        return Column(title, *charts(example, example.model, cell), key)

    return _with_a_prior(example, example.asked(ask, values, "prior"), bars)


def _with_a_prior(example: Example, asked: Ask, picture_of: Callable[[Ask, Explanation], Block]) -> Panel:
    raw = example.model
    short_names = font.widest(map(example.name, example.classes)) <= 80  # or else the verdict needs the room
    heading = _("posterior: each score's share of their sum") if short_names else _("posterior")

    def draw(
        ask: Ask, prior: float, feature: Hashable = example.features[0], whose: Any = example.classes[0]
    ) -> Picture:
        k, cell = example.classes.index(whose), {feature: ask[feature]}
        shares = raw.prior() / (1 - raw.prior()[k]) * (1 - prior)
        shares[k] = prior
        why = raw.smoothed(priors=dict(zip(example.classes, shares.clip(0, 1), strict=True))).explain(cell)
        results = Column(Sentence(_("The prior moves the scores")), _products(why), Posterior(heading, why), gap=14)
        summary = f"{example.name(feature)} {example.name(ask[feature])}, P({example.name(whose)}) = {exact(prior)}"
        return show(
            Row(picture_of(cell, why).sized(400, 560), results, gap=30, last_first=True),
            summary=f"{summary}: {outcome(why)}",
            why=why,
        )

    controls: dict[str, Control] = {"ask": question(example, asked)}
    if len(example.features) > 1:
        feature = menu_of(_("feature"), example, example.features, first_features(example, asked)[0])
        controls = {
            "feature": feature,
            "ask": replace(question(example, asked), label=_("its value"), shown_by="feature"),
        }
    name = f"P({example.name(example.classes[0])})"
    if len(example.classes) > 2:
        controls["whose"], name = menu_of(_("class"), example, example.classes, example.classes[0]), _("prior")
    return Panel(draw, controls | {"prior": slider(name, raw.prior()[0], 0, 1, 0.01)})


def _products(why: Explanation) -> Block:
    """Likelihood × prior = score, for each class."""
    likelihoods = why.factors[0].log if why.factors else np.zeros(len(why.classes))  # a factor that is left out is 1
    headings = [NOTHING, Label(_("likelihood"), 20, LIKELIHOOD), NOTHING, Label(_("prior"), 20, PRIOR), NOTHING]
    rows: list[list[Block]] = [[Space(25, 40), *headings, Label(_("score"), 20, GREY)]]
    for k, (name, ink) in enumerate(class_legend(why.classes)):
        texts = [number(likelihoods[k]), "×", exact(why.prior[k], 4), "=", scores(why.logs.tolist())[k]]
        rows.append(
            [
                Space(40, 80),
                Label(name, 26, ink, "start"),
                *(Number(text, 28, INK if text in "×=" else ink) for text in texts),
            ]
        )
    sign, figure = Span(18, 28), Span(84, 110)
    return Table(rows, (0, 0), columns=[Span(0, 0), Span(100, 130), figure, sign, figure, sign, Span(100, 140)])
