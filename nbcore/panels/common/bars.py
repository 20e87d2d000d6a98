"""A feature's likelihoods: bars, solid for the real rows and pale for the imaginary ones; or bell curves."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from nbcore.bayes import log_density, m_estimate
from nbcore.display.colours import GREY, HIGHLIGHT, INK, WHITE, tint
from nbcore.drawing.axes import Axes
from nbcore.drawing.marks import Box
from nbcore.drawing.picture import Block, Span
from nbcore.drawing.plots import Grid, Plot, Scale, Slots, slot_for
from nbcore.drawing.words import Number
from nbcore.model import arguments
from nbcore.model.classifier import NaiveBayes
from nbcore.panels.common.example import Ask, Example

HEADROOM = 30  # pixels, for the number on the tallest bar


class Likelihoods(NamedTuple):
    """The arrays go by [value, class], in the example's order of the values. A value with no rows left has NaN."""

    whole: np.ndarray  # the m-estimate
    real: np.ndarray  # the part of it that is due to real rows
    guesses: np.ndarray  # p
    m: float
    tallest: float  # that any m could make a bar
    asked: int  # the value's position, or -1


def charts(example: Example, model: NaiveBayes, ask: Ask) -> list[Block]:
    """One for each feature in `ask`. The bars' scale leaves room for any m, and changes only if p outgrows them."""
    tables = {name: _likelihoods(example, model, name, value) for name, value in ask.items() if name in example.values}
    tallest, found = max((table.tallest for table in tables.values()), default=1), list[Block]()
    for feature in ask:
        given = f"({example.name(feature)} | {example.name(example.label)})"
        if feature in tables:
            names, classes = example.names(feature), len(example.classes)
            slot = max(min(slot_for(names), 120), 16.5 * classes, min(28 * classes, 66))
            bars = partial(_paint, tables[feature], tallest, example.colours)
            found.append(Grid(f"P{given}", Slots("", names, Span(slot, 200)), Slots("", [""], Span(144, 270)), bars))
        else:
            found.append(_bells(f"f{given}", example, model, feature, ask[feature]))
    return found


def _bells(title: str, example: Example, model: NaiveBayes, feature: Hashable, asked: float | None) -> Block:
    """Each class's curve, with a dot where it meets the number asked about."""
    ticks, (means, variances) = example.ticks(feature), model.learnt_.bell(feature)

    def curves(axes: Axes) -> None:
        tallest = np.exp(log_density(means, means, variances)).max()
        axes = axes._replace(top=axes.top + 12, xlim=(ticks[0], ticks[-1]), ylim=(0, tallest))
        is_in_view = asked is not None and ticks[0] <= asked <= ticks[-1]
        if asked is not None and is_in_view:
            axes.upright(asked)
        for mean, variance, ink in zip(means, variances, example.colours, strict=True):
            xs = np.clip(mean + np.sqrt(variance) * np.linspace(-4, 4, 49), ticks[0], ticks[-1])
            axes.curve(xs, np.exp(log_density(xs, mean, variance)), ink, 3)
            if asked is not None and is_in_view:
                axes.marker(asked, float(np.exp(log_density(asked, mean, variance))), ink)

    return Plot(title, Scale("", ticks), Scale("", (), (0, 1)), curves, widths=Span(220, 420), tall=Span(132, 258))


def _likelihoods(example: Example, model: NaiveBayes, feature: Hashable, asked: Any) -> Likelihoods:
    column, (m, p, _alpha) = model.learnt_.counted[feature], model.smoothings()[feature]
    if arguments.is_for_one_value(column, p):
        at = -1 if asked is None else column.values.position(asked)
        p = arguments.with_the_rest(column, p, at) if at >= 0 else "uniform"
    (counts, totals), order = column.table, column.values.positions(example.values[feature])
    guesses = np.broadcast_to(arguments.guesses(column, p), counts.shape)
    whole, real = m_estimate(counts, totals, m, guesses), counts / np.maximum(totals + m, 1)
    tallest = max(guesses.max(initial=0.1), m_estimate(counts, totals, 0, 0).max(initial=0))
    whole, real, guesses = (np.insert(each.T, column.V, np.nan, axis=0)[order] for each in (whole, real, guesses))
    return Likelihoods(whole, real, guesses, m, float(tallest), example.values[feature].position(asked))


def _paint(table: Likelihoods, tallest: float, colours: Sequence[str], axes: Axes) -> None:
    picture, shown = axes.picture, [x for x in axes.columns() if not np.isnan(table.guesses[x, 0])]
    if table.asked in axes.columns():
        picture.box(axes.cell(table.asked, 0), HIGHLIGHT)
    axes = axes._replace(top=axes.top + HEADROOM, ylim=(0, tallest))
    pitch, dotted = min(0.9 * (axes.x(1) - axes.x(0)) / len(colours), 70), []
    for k, ink in enumerate(colours):
        lefts = [axes.x(x) + (k - len(colours) / 2) * pitch for x in shown]
        for shares, fill in [(table.whole, tint(ink, 0.35)), (table.real, ink)]:
            tops = zip(lefts, axes.y(shares[shown, k]).tolist(), strict=True)
            picture.shape([Box(left + 1, top, left + pitch - 1, axes.bottom).corners for left, top in tops], fill=fill)
        for left, share, guess in zip(
            lefts, table.whole[shown, k].tolist(), table.guesses[shown, k].tolist(), strict=True
        ):
            above = Box(left, axes.y(share) - HEADROOM, left + pitch, axes.y(share))
            _write_share(axes, above, share, ink)
            if table.m and not above.top + 4 < axes.y(guess) < above.bottom - 2:  # there it would strike the number out
                dotted.append([(left + 3, axes.y(guess)), (left + pitch - 3, axes.y(guess))])
    picture.shape(dotted, stroke=WHITE, width=2)  # so that it shows on a dark bar
    picture.shape(dotted, stroke=INK, width=1.5, dashed=True)
    axes.curve(axes.xlim, [0, 0], GREY, 1.5)


def _write_share(axes: Axes, box: Box, share: float, ink: str) -> None:
    """On a thin bar it is ".46" for "0.46", and on a very thin one it stands upright."""
    text = "0" if share == 0 else "<.01" if share < 0.005 else f"{share:.2f}"
    if share and box.width < 38:
        text = "1.0" if text == "1.00" else f"{share:.2f}".removeprefix("0")
    if share and box.width < 25:
        axes.picture.write_upright(box, text, 16, ink)
    else:
        Number(text, 17, ink).paint(axes.picture, box.inset(top=4))
