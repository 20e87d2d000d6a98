"""Notebook 2: two features, counted together or one at a time."""

from collections import Counter
from collections.abc import Hashable
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from nbcore.bayes import m_estimate
from nbcore.display.colours import FAINT, GOLD, GREY, INDIGO, INK, STRIPE, WHITE, tint
from nbcore.display.glossary import class_legend, translated
from nbcore.display.messages import _
from nbcore.drawing.axes import Axes
from nbcore.drawing.graph import Graph
from nbcore.drawing.layout import NOTHING, Centred, Column, FirstThatFits, Row, Space, Table, show
from nbcore.drawing.picture import WIDTH, Block, Picture, Span
from nbcore.drawing.plots import Grid, Plot, Scale, Slots, twins
from nbcore.drawing.words import Fraction, Label, Number, Sentence, legend
from nbcore.model.classifier import NaiveBayes
from nbcore.panels.common.asking import first_features, footnote, on_two_features, question, row_edits
from nbcore.panels.common.bars import charts
from nbcore.panels.common.cards import cards
from nbcore.panels.common.crowds import CELL_WIDTH, crowd_grid, sorted_into_cells
from nbcore.panels.common.curves import learning_curves
from nbcore.panels.common.example import Ask, Example, Rows
from nbcore.panels.common.needs import features_and_label, require, require_filter
from nbcore.panels.common.posteriors import Posterior, outcome
from nbcore.panels.common.sliders import slider
from nbcore.panels.common.working import Working
from nbcore.panels.panel import Panel
from nbcore.panels.panel.controls import Menu


def on_a_grid(
    table: pd.DataFrame, /, label: Any = None, ask: Ask | None = None, borrow: bool = True, **values: Any
) -> Panel:
    """The rows by two features, and the cell that is asked about. Naive Bayes can `borrow` from its row and column."""
    example = Example.of_table(table, label)
    require(len(example.features) > 1, "on_a_grid", _("two features or more"))
    asked = example.asked(ask, values, "factors")
    down, across = first_features(example, asked)[:2]
    cells, columns, rows = (
        sorted_into_cells(example, across, down),
        example.slots(across, CELL_WIDTH),
        example.slots(down, Span(62, 95)),
    )
    sizes = Counter(figure.ink for figure in chain(*cells.values()))

    def draw(ask: Ask) -> Picture:
        x, y = (example.values[feature].position(ask[feature]) for feature in (across, down))
        lit = [(i, y) for i in range(len(columns.names))] + [(x, j) for j in range(len(rows.names))] if borrow else []

        def mark(axes: Axes) -> None:
            axes.outline(x, y, INK, 4)
            if x in axes.columns() and not cells.get((x, y)):
                axes.picture.write(axes.cell(x, y), "?", 44)

        grid, cell = crowd_grid(columns, rows, cells, example.outline, lit, over=mark), example.listed(ask.values())
        if borrow:
            why = example.model.explain(ask)
            beside = Centred(Working(example, ask, why, 58), Posterior(_("posterior"), why), gap=20).sized(410, 500)
            return show(Row(grid, beside, gap=24), summary=f"{cell}: {outcome(why)}", why=why)
        inside, lines, said = Counter(figure.ink for figure in cells.get((x, y), [])), [], []
        for name, ink in class_legend(example.classes):
            lines.append(
                [Label(name, 26, ink, "start"), Fraction(str(inside[ink]), str(sizes[ink]), 28, ink, room_for=28)]
            )
            said.append(f"{name} {inside[ink]}/{sizes[ink]}")
        beside = Centred(Sentence(_("Each class's share in this cell"), 20, GREY), Table(lines, (24, 6)))
        return show(Row(grid, beside, gap=24), summary=f"{cell}: {', '.join(said)}")

    return Panel(draw, {"ask": question(example, asked, [down, across])})


def children() -> Panel:
    """Made-up children, whose shoe size and reading both grow with age, and have no other link."""
    random, ages = np.random.RandomState(0), np.repeat(np.arange(6, 12), 70)
    shoes = (28 + 1.6 * (ages - 6) + random.normal(0, 1.1, len(ages))).clip(24, 40)
    marks = (24 + 11 * (ages - 6) + random.normal(0, 8, len(ages))).clip(0, 100)
    graph = Centred(Graph(_("age"), [_("shoe size"), _("reading")], "crossed")).sized(400, 420)

    def draw(age: int | None) -> Picture:
        chosen = ages == age if age else ages > 0
        ends, line = np.array([shoes[chosen].min(), shoes[chosen].max()]), np.polyfit(shoes[chosen], marks[chosen], 1)

        def dots(axes: Axes) -> None:
            axes.picture.dots(axes.points(shoes[~chosen], marks[~chosen]), FAINT, 7)
            axes.picture.dots(axes.points(shoes[chosen], marks[chosen]), tint(INDIGO, 0.7), 7)
            axes.curve(ends, np.polyval(line, ends), GOLD, 6)

        title = _("Marks gained with each shoe size: {slope}", slope=f"{line[0]:+.1f}".replace("-", "−"))
        plot = Plot(title, Scale(_("shoe size"), range(24, 41, 4)), Scale(_("reading"), [0, 50, 100]), dots)
        return show(Row(plot, graph, gap=30), summary=title)

    names = [_("all ages"), *(_("only age {age}", age=age) for age in range(6, 12))]
    return Panel(draw, {"age": Menu(_("look at"), None, [None, *range(6, 12)], names)}, whole={"age": 8})


def graph(table: pd.DataFrame | NaiveBayes, /, label: Any = None, ignored: bool = False) -> Picture:
    """The assumption, for a table or for a filter's words. `ignored` draws the link between features that it denies."""
    if isinstance(table, NaiveBayes):
        require_filter("graph", table)
        parent = " / ".join(name for name, _ink in class_legend(table.classes_))
        names, link = [f"“{word}”" for word in table.table(next(iter(table.kinds_))).index[:8]], ""
    else:
        features, label = features_and_label(table, label)
        parent, *names = (
            translated(name, sorted(set(table[label].dropna()), key=str)) for name in [label, *features[:8]]
        )
        link = "arrow" if ignored else "crossed"
    caption = _("The gold arrow is real, and naive Bayes ignores it") if ignored else _("The class is the only link")
    return show(
        Graph(parent, names, link), Sentence(caption, 22, GREY), summary=f"{parent} → {', '.join(names)}. {caption}"
    )


def holes(rows: int = 10) -> Panel:
    """The joint table of more and more features, of four values each, and the cells that some made-up rows fill."""
    require(0 < rows <= 1000, "holes", _("1 to 1,000 rows"))
    values = np.random.RandomState(0).randint(4, size=(rows, 6))

    def draw(d: int) -> Picture:
        side = 2**d  # each feature halves every cell, across and down
        filled = {
            *zip(*((part[:, :d] @ 2 ** np.arange(d)[::-1]).tolist() for part in np.divmod(values, 2)), strict=True)
        }

        def cells(axes: Axes) -> None:
            square, edges = axes.box.narrowed(axes.box.height), np.linspace(0, 1, side + 1)
            axes = Axes(axes.picture, *square)
            axes.picture.box(square, STRIPE)
            lines = [*(axes.points([at, at], [0, 1]) for at in edges), *(axes.points([0, 1], [at, at]) for at in edges)]
            axes.picture.shape(lines, stroke=tint(GREY, 0.4), width=0.7)
            axes.picture.shape(
                [axes.area(*edges[x : x + 2], *edges[y : y + 2]).corners for x, y in sorted(filled)],
                fill=INDIGO,
                stroke=WHITE if d < 4 else None,
            )

        lines = [
            _("The joint table has {cells:,} cells", cells=4**d),
            _("{rows} rows fill {filled} of them", rows=rows, filled=len(filled)),
            _("A table for each feature: only {cells} cells in all", cells=4 * d),
        ]
        table = Grid("", Slots("", [""], Span(400, 430)), Slots("", [""], Span(380, 400)), cells)
        said = Centred(*(Sentence(line, 28, ink) for line, ink in zip(lines, [INK, INDIGO, GOLD], strict=True)), gap=24)
        return show(Row(table, said.sized(400, 600), last_first=True), summary=". ".join(lines))

    return Panel(draw, {"d": slider(_("features"), 2, 1, 6, 1)}, whole={"d": 5})


def joint_tables(table: pd.DataFrame, /, label: Any = None, ask: Ask | None = None, **values: Any) -> Picture | Panel:
    """Each class's counted joint table of two features, beside the product of its margins."""
    example = Example.of_table(table, label)
    asked = example.asked(ask, values, "joint_tables")

    def grid(title: str, shares: np.ndarray, ink: str, down: Hashable, across: Hashable) -> Grid:
        def cells(axes: Axes) -> None:
            for x, y in axes.cells():
                text = "0" if shares[y, x] == 0 else "<.01" if shares[y, x] < 0.005 else f"{shares[y, x]:.2f}"
                axes.tile(
                    x,
                    y,
                    tint(ink, min(0.06 + 1.4 * shares[y, x], 0.48)),
                    Number(text, 18 if axes.cell(x, y).width > 44 else 16),
                )
            if asked.get(across) is not None and asked.get(down) is not None:
                axes.outline(*(example.values[feature].position(asked[feature]) for feature in (across, down)))

        return Grid(title, example.slots(across, Span(40, 150)), example.slots(down, Span(34, 64)), cells)

    def draw(down: Hashable, across: Hashable) -> Picture:
        features = ", ".join(example.name(feature) for feature in (down, across) if feature is not None)
        classes, holes = [], []
        for k, (name, ink) in enumerate(class_legend(example.classes)):
            tables = _joint(example, k, down, across)
            pair = twins(*(grid(title, shares, ink, down, across) for title, shares in tables.items()))
            classes.append(Column(Sentence(f"P({features} | {name})", 24, ink), pair).sized(*pair.ways[0].widths))
            holes += [f"{name}, {title}: {(shares == 0).sum()}" for title, shares in tables.items()]
        return show(Row(*classes, gap=24), summary=_("Cells at zero. {counts}", counts="; ".join(holes)))

    return on_two_features(example, asked, draw)


def _joint(example: Example, k: int, down: Hashable, across: Hashable) -> dict[str, np.ndarray]:
    """By [value of `down`, value of `across`], from class k's rows that have both."""
    counts = np.zeros((len(example.names(down)), len(example.names(across))))
    for *cells, label in example.rows:
        row = dict(zip(example.features, cells, strict=True))
        if label == example.classes[k] and row[across] is not None and row.get(down, "") is not None:
            y = 0 if down is None else example.values[down].position(row[down])
            counts[y, example.values[across].position(row[across])] += 1
    counted = counts / max(counts.sum(), 1)
    return {_("counted"): counted, _("margins multiplied"): np.outer(counted.sum(axis=1), counted.sum(axis=0))}


def factors(table: pd.DataFrame, /, label: Any = None, ask: Ask | None = None, **values: Any) -> Panel:
    """Ask any question, see the rows behind each factor, and add or remove rows."""
    example = Example.of_table(table, label, bells=True)
    few_cards = not example.outline or cards(example, example.first_values(), example.rows).heights(WIDTH).least <= 300

    def behind(ask: Ask, rows: Rows) -> Block:
        """A small table's rows are cards. A large one's shares, and any bell curves, are charts."""
        charted = {name: value for name, value in ask.items() if name in example.measured or not example.outline}
        drawn = Row(*charts(example, example.fitted(rows), charted)) if charted else NOTHING
        if not example.outline:
            return Column(drawn, legend(class_legend(example.classes)))
        caption = Sentence(_("Each card is one row. Filled parts match the question."))
        return Column(
            caption, Row(cards(example, ask, rows).sized(760, WIDTH), drawn) if charted else cards(example, ask, rows)
        )

    def draw(ask: Ask, rows: Rows = example.rows) -> Picture:
        why, (note, changes) = example.fitted(rows).explain(ask), footnote(example, rows)
        posterior = Column(Space(0, 40), Posterior(_("posterior"), why), gap=0)
        result, sources = Row(Working(example, ask, why, 58), posterior, last_first=True), behind(ask, rows)
        verdict_first = Column(result, sources, gap=12)  # or else the cards would hide it
        both = FirstThatFits(Column(sources, result, gap=12), verdict_first) if few_cards else verdict_first
        return show(both, note, summary=f"{example.listed(ask.values())}: {outcome(why)}{changes}", why=why)

    asked = example.asked(ask, values, "factors")
    return Panel(draw, {"ask": question(example, asked), **row_edits(example, on_the_web=True)}, {})


def sample_size(table: pd.DataFrame, label: Any = None) -> Panel:
    """Train the joint table and naive Bayes on N rows, and test both on the others (30 draws of each N)."""
    features, label = features_and_label(table, label)
    fits = len(features) == 2 and len(table) >= 50 and table.notna().all(axis=None) and table.nunique().max() <= 100
    require(fits, "sample_size", _("50 rows or more, with two features of categories, a label and no blanks"))
    codes = [pd.factorize(table[name])[0] for name in [*features, label]]
    shape = tuple(column.max() + 1 for column in codes)
    cells = np.ravel_multi_index(codes, shape)
    sizes = sorted({20, *np.geomspace(5, min(2000, len(table) // 2), 56).round().astype(int).tolist()})
    orders = [np.random.RandomState(seed).permutation(cells) for seed in range(30)]

    def trial(order: np.ndarray, size: int) -> list[np.ndarray]:
        train, test = (np.bincount(part, minlength=np.prod(shape)).reshape(shape) for part in np.split(order, [size]))
        totals = train.sum(axis=(0, 1))
        heights, weights = (m_estimate(train.sum(axis=axis, keepdims=True), totals, 0, 0) for axis in (1, 0))
        shares = []
        for scores in (train, heights * weights * totals):
            answered = scores.any(axis=2)
            leading = np.isclose(scores, scores.max(axis=2, keepdims=True), atol=0)  # with no answer, all of them
            right = (test * leading).sum(axis=2) / leading.sum(axis=2)  # a guess among the leaders, on average
            shares.append(np.array([test[~answered].sum(), right[answered].sum(), right.sum()]) / test.sum())
        return shares

    def measure(size: int) -> np.ndarray:
        return np.mean([trial(order, size) for order in orders], axis=0).T

    titles = [_("No answer"), _("Right (no answer = wrong)"), _("Right (no answer = a guess)")]
    methods = [(_("joint table"), GOLD), (_("naive Bayes"), INDIGO)]
    return learning_curves(_("training rows"), sizes, 20, titles, methods, measure)
