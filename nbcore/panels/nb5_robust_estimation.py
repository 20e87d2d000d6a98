"""Notebook 5: the m-estimate on a small table, as data grows, on the e-mails, and as a posterior mean."""

import math
from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import batched
from typing import Any

import numpy as np
import pandas as pd

from nbcore import bayes
from nbcore.bayes import m_estimate
from nbcore.display import factor
from nbcore.display.colours import GOLD, GREY, INDIGO, INK, LIKELIHOOD, ZERO, tint
from nbcore.display.glossary import SPAM_COLOURS, class_legend
from nbcore.display.messages import _
from nbcore.display.notation import as_written, exact, number
from nbcore.drawing import figures
from nbcore.drawing.axes import QUARTERS, Axes
from nbcore.drawing.figures import PERSON, Figure, Figures, crowd_of
from nbcore.drawing.layout import Column, FirstThatFits, Row, Space, Table, show
from nbcore.drawing.picture import Block, Picture, Span
from nbcore.drawing.plots import Bar, Plot, Scale
from nbcore.drawing.words import Fraction, Label, Number, Sentence, legend
from nbcore.model.arguments import by_class
from nbcore.model.classifier import NaiveBayes
from nbcore.model.inputs import require_known
from nbcore.panels.common.asking import footnote, question, row_edits
from nbcore.panels.common.bars import charts
from nbcore.panels.common.crowds import CELL_WIDTH, class_slots, crowd_grid, sorted_into_cells
from nbcore.panels.common.example import Ask, Example, Rows
from nbcore.panels.common.needs import require
from nbcore.panels.common.posteriors import Posterior, class_names, outcome
from nbcore.panels.common.sliders import decades, mail_controls, slider, steps
from nbcore.panels.common.who_wins import who_wins
from nbcore.panels.common.working import Working
from nbcore.panels.panel import Panel
from nbcore.panels.panel.controls import Control, Slider, Values
from nbcore.spam import Trial

M_STOPS = [*steps(0, 4, 0.05), *steps(4.25, 10, 0.25), *steps(11, 30, 1.0), *steps(35, 100, 5.0)]
M_STOPS += [*steps(125, 200, 25.0), *steps(300, 1000, 100.0)]
MOST_GHOSTS = 8
NAMED_GUESSES = ["uniform", "pooled"]
EACH_COLUMNS_OWN = "V"  # as m: each feature's number of values


def ghosts(
    table: pd.DataFrame, /, label: Any = None, ask: Ask | None = None, m: float = 0, p: Any = None, **values: Any
) -> Panel | Picture:
    """Imaginary rows walk in as m is dragged, and fill as p is. It shows the factor with the smallest count."""
    example = Example.of_table(table, label, bells=True)
    ask = example.first_values() | example.asked(ask, values, "robust")
    counted = [factor for factor in example.model.explain(ask).factors if factor.fraction]
    if not counted:
        said = _("This question has no count to smooth. A bell curve is never 0, and m and p leave it alone.")
        bells = Row(*charts(example, example.model, ask))
        return show(Sentence(said, 24), bells, legend(class_legend(example.classes)), summary=said)
    rarest = min(counted, key=lambda each: each.log.min())
    assert rarest.fraction
    counts, totals = rarest.fraction.counts, rarest.fraction.totals
    value = example.with_unit(rarest.column, ask[rarest.column])
    filled, real = _("filled: {value}", value=example.cell(rarest.column, ask[rarest.column])), []
    for count, total, ink in zip(counts, totals, example.colours, strict=True):
        own = [Figure(ink, filled=0)] * (total - count) + [Figure(ink)] * count
        real.append(crowd_of(own, example.outline, totals.max(), Span(36, 40), from_left=True))

    def draw(m: float, p: float) -> Picture:
        why, rows, said = example.model.smoothed(m, p).explain(ask), [], []
        for k, (name, ink) in enumerate(class_legend(example.classes)):
            imaginary = Figures(figures.ghosts(m, m * p, ink), example.figure, MOST_GHOSTS, Span(36, 40), True)
            crowd = Row(real[k], imaginary, gap=12)
            above, below = (f"{counts[k]} + {m * p:.4g}", f"{totals[k]} + {m:.3g}")
            said.append(estimate := number(float(bayes.log(m_estimate(counts[k], totals[k], m, p)))))
            label = Label(name, 26, ink, "start").sized(100, 100)
            cells = [Fraction(above, below, 28, ink, room_for=28), Label("=", 28), Number(estimate, 28, ink)]
            fraction = Table([cells], columns=[Span(125, 125), Span(20, 20), Span(90, 90)])
            rows.append(
                FirstThatFits(
                    Row(label, crowd.sized(700, 720), fraction, gap=8), Column(Row(label, fraction), crowd, gap=0)
                )
            )
        title = _(
            "Dashed: m = {m} imaginary rows in each class, of which m p = {count} are filled",
            m=f"{m:.3g}",
            count=f"{m * p:.4g}",
        )
        posterior = Table([[Posterior(example.listed(ask.values()), why).sized(290, 640)]])
        estimates = ", ".join(f"{name} {each}" for name, each in zip(class_names(why), said, strict=True))
        summary = (
            f"m = {exact(m)}, p = {exact(p)}. {value}: {estimates}. {example.listed(ask.values())}: {outcome(why)}"
        )
        headings = Column(Label(filled, 24), Sentence(title, 21, GREY), gap=0)
        return show(Column(headings, *rows, posterior, gap=22), summary=summary, why=why)

    guess = 1 / len(example.values[rarest.column]) if p is None else p
    controls = {"m": slider("m", m, 0, MOST_GHOSTS, 0.25), "p": slider("p", guess, 0, 1, 0.05)}
    return Panel(draw, controls, whole={"m": m or 4})


def add_one(table: pd.DataFrame, /, feature: Any, label: Any = None) -> Picture:
    """Laplace smoothing: one ghost in every cell of a feature's table."""
    example = Example.of_table(table, label)
    require_known("feature", [feature], example.features)
    real, xs = sorted_into_cells(example, feature), range(len(example.values[feature]))
    cells = {
        (x, k): [*real.get((x, k), []), *figures.ghosts(1, 1, ink)] for x in xs for k, ink in enumerate(example.colours)
    }
    shares = {(x, k): f"{len(cell)}/{sum(len(cells[each, k]) for each in xs)}" for (x, k), cell in cells.items()}
    grid = crowd_grid(example.slots(feature, CELL_WIDTH), class_slots(example), cells, example.outline, captions=shares)
    said = [f"{example.name(label)} {', '.join(shares[x, k] for x in xs)}" for k, label in enumerate(example.classes)]
    return show(grid, summary="; ".join(said))


def balance(count: int, total: int) -> Panel:
    """The m-estimate as a see-saw. The real rows stand at their own share, and the imaginary ones at p."""
    require(
        0 <= count <= total and 0 < total <= 30, "balance", _("a total from 1 to 30, and a count from 0 to the total")
    )

    def draw(m: float, p: float) -> Picture:
        estimate = float(m_estimate(count, total, m, p))
        piles = [(count / total, [Figure(INDIGO)] * total), (p, figures.ghosts(m, m, GOLD))]

        def see_saw(axes: Axes) -> None:
            for x, pile in piles:
                for line, some in enumerate(batched(pile, 5, strict=False)):
                    place = axes.area(x - 0.1, x + 0.1, 0.18 + 0.8 * line / lines, 0.18 + 0.8 * (line + 1) / lines)
                    Figures(some, PERSON, 5, Span(8, 38)).paint(axes.picture, place)
            axes.curve([-0.1, 1.1], [0.16, 0.16], INK, 6)
            axes.picture.shape([axes.points(estimate + np.array([0, -0.025, 0.025]), [0.15, 0, 0])], fill=LIKELIHOOD)

        whole = exact(total + m, 3)
        title = f"{total}/{whole} × {exact(count / total, 3)} + {exact(m, 3)}/{whole} × {exact(p, 3)} = {estimate:.3f}"
        key = legend([(_("real rows"), INDIGO), (_("imaginary rows"), tint(GOLD, 0.45)), (_("estimate"), LIKELIHOOD)])
        return show(Plot(title, Scale("", QUARTERS, (-0.11, 1.11)), Scale("", (), (0, 1)), see_saw), key, summary=title)

    lines = max(math.ceil(total / 5), 4)
    return Panel(draw, {"m": slider("m", 4, 0, 20, 1.0), "p": slider("p", 0.25, 0, 1, 0.05)})


def robust(
    table: pd.DataFrame, /, label: Any = None, ask: Ask | None = None, m: Any = 2, p: Any = None, **values: Any
) -> Panel:
    """The main panel: drag m and p, and watch the tables, the formula and the verdict. p may be {class: number}."""
    example = Example.of_table(table, label, bells=True)
    map_of = who_wins(example, M_STOPS)
    unsmoothed = lru_cache(maxsize=16)(lambda asked, rows: example.fitted(rows).explain(dict(asked)))
    kinds = [(_("real rows"), GREY), (_("imaginary rows"), tint(GREY, 0.35)), ("p", None)]
    key = legend(class_legend(example.classes), kinds)

    def draw(ask: Ask, m: Any, p: Any, rows: Rows = example.rows) -> Picture:
        model, (note, changes) = _smoothed(example.fitted(rows), m, p), footnote(example, rows)
        why, before = model.explain(ask), unsmoothed(tuple(ask.items()), rows)
        both_numbers = isinstance(m, float) and isinstance(p, float)
        heading = f"m p = {exact(m * p, 4)}" if both_numbers else f"m = {as_written(m)}"
        posteriors = Column(Posterior(heading, why), Posterior(_("no smoothing"), before)).sized(290, 320)
        bars, plane = charts(example, model, ask), map_of(ask, rows, m, p)
        working = Working(example, ask, why, 95)

        def with_the_map(count: int) -> Block:
            """That many charts beside the map, and any others at the foot."""
            top = Row(Column(Row(*bars[:count], gap=12), key, working, gap=2), Column(plane, posteriors, gap=2))
            return Column(top, Row(*bars[count:]).sized(0, 0))

        stacked = Column(posteriors, Row(*bars), key, working, plane)
        layout = FirstThatFits(*map(with_the_map, range(len(bars), -1, -1)), stacked)
        summary = f"{example.listed(ask.values())}, m = {as_written(m)}, p = {as_written(p)}: {outcome(why)}. "
        return show(layout, note, summary=f"{summary}{_('no smoothing')}: {outcome(before)}{changes}", why=why)

    def laplace(values: Values) -> Values:
        sizes = {column.V for column in example.fitted(values.get("rows", example.rows)).learnt_.counted.values()}
        if len(sizes) != 1 or sizes == {0}:
            return {"m": EACH_COLUMNS_OWN, "p": "uniform"}
        return {"m": max(sizes), "p": 1 / max(sizes)}

    guess, check = laplace({})["p"] if p is None else p, partial(by_class, example.model.learnt_)
    controls: dict[str, Control] = {
        "ask": question(example, example.asked(ask, values, "robust")),
        **row_edits(example, on_the_web=False),  # with the sliders, that would be too many frames
        "m": Slider("m", m, M_STOPS, [EACH_COLUMNS_OWN]),
        "p": Slider("p", guess, steps(0, 1, 0.01), NAMED_GUESSES, buttons=True, by_class=check),
    }
    hers = {f"p {as_written(p)}": {"p": frozendict(p)}} if isinstance(p, Mapping) else {}
    return Panel(draw, controls, {_("No smoothing"): {"m": 0}, _("Laplace"): laplace, **hers})


def _smoothed(raw: NaiveBayes, m: Any, p: Any) -> NaiveBayes:
    if m != EACH_COLUMNS_OWN:
        return raw.smoothed(m, p)
    add_one = raw.smoothed(alpha=1)
    return add_one if p == "uniform" else add_one.smoothed(p=p)


def washout(share: float) -> Panel:
    """Three people guess p differently, and all see data in which the value has the same `share`."""
    require(0 <= share <= 1, "washout", _("a share from 0 to 1"))

    x, y = Scale(_("real rows N"), [1, 10, 100, 1000, 10_000], log=True), Scale(_("estimate"), QUARTERS)
    guesses = {0.05: GOLD, 0.25: GREY, 0.95: INDIGO}

    def curves(size: float, m: float, axes: Axes) -> None:
        axes.upright(size)
        so_far = np.geomspace(1, size, 50)  # the curves end at the slider, so that a class can guess where they go
        for p, ink in guesses.items():
            axes.curve(so_far, estimates := m_estimate(share * so_far, so_far, m, p), ink)
            axes.marker(size, estimates[-1], ink)

    def draw(size: float, m: float) -> Picture:
        title = _("Weight on the guess: m / (N + m) = {weight:.1%}", weight=m / (size + m))
        entries = [(f"p = {p} → {m_estimate(share * size, size, m, p):.3f}", ink) for p, ink in guesses.items()]
        summary = f"N = {size:g}, m = {exact(m)}. {title}. " + ", ".join(text for text, _ink in entries)
        return show(Plot(title, x, y, partial(curves, size, m)), legend(entries), summary=summary)

    rungs = [int(size) for size in decades(1, 10_000) if size.is_integer()]
    return Panel(draw, {"size": Slider("N", 10, rungs), "m": slider("m", 10, 0, 100, 1.0)}, whole={"size": rungs[-1]})


def smoothing(model: NaiveBayes, test: pd.DataFrame, email: str, spam: Any = None) -> Panel:
    """Drag m and p, and see the filter's results on the test e-mails, and its verdict on one of them."""
    trial, inks = Trial(model, test, spam), [INK, *reversed(SPAM_COLOURS), ZERO]
    unsmoothed = trial.rates(model.smoothed(m=0))
    fair = trial.rates(model.smoothed(m=0), deliver=True)[_("right")]
    note = _(
        "no smoothing: {strict:.1%} right, or {fair:.1%} if no answer = good", strict=unsmoothed[_("right")], fair=fair
    )
    before = model.smoothed(m=0).explain(email)

    def draw(m: float, p: Any) -> Picture:
        smoothed = model.smoothed(m, p)
        rates, why, rows = trial.rates(smoothed), smoothed.explain(email), []
        for (name, rate), ink in zip(rates.items(), inks, strict=True):
            now, then = Bar(rate, ink, f"{rate:.1%}", ink), Bar(unsmoothed[name], tint(GREY, 0.5), tall=Span(8, 12))
            rows.append([Label(name, 21, INK, "end"), Column(now, then, gap=3)])
        title = Sentence(_("On {count:,} test e-mails", count=len(test)))
        results = Column(title, Table(rows, (10, 14), fill=True), legend([(note, tint(GREY, 0.5))]), gap=12)
        posteriors = [Space(0, 40), Posterior(_("smoothed"), why), Space(0, 40), Posterior(_("no smoothing"), before)]
        one_email = Column(Sentence(_("The e-mail that fooled the filter")), *posteriors)
        readings = ", ".join(f"{name} {rate:.1%}" for name, rate in rates.items())
        summary = f"m = {as_written(m)}, p = {as_written(p)}: {readings}. {outcome(why)}"
        return show(Row(results, one_email, gap=24), summary=summary, why=why)

    return Panel(draw, *mail_controls(1, "pooled"))


def belief(count: int, total: int) -> Panel:
    """The Beta prior that m and p stand for, and the posterior after `count` hits in `total` rows."""
    require(0 <= count <= total and total > 0, "belief", _("a total above 0, and a count from 0 to the total"))
    xs = (1 - np.cos(np.linspace(0.01, np.pi - 0.01, 120))) / 2  # dense at the ends, where the curves are steep

    def beta(a: float, b: float) -> np.ndarray:
        log_area = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
        return np.exp((a - 1) * np.log(xs) + (b - 1) * np.log1p(-xs) - log_area)

    def draw(m: float, p: float) -> Picture:
        betas = [
            (_("prior curve"), GOLD, m * p, m * (1 - p)),
            (_("posterior curve"), INDIGO, count + m * p, total - count + m * (1 - p)),
        ]

        def curves(axes: Axes) -> None:
            for _name, ink, a, b in betas:
                density = beta(a, b)
                in_view = np.flatnonzero(np.convolve(density < 10, [1, 1, 1], "same"))  # and a point beyond each side
                for run in np.split(in_view, np.flatnonzero(np.diff(in_view) > 1) + 1):  # it may leave and come back
                    axes.curve(xs[run], np.minimum(density[run], 10), ink)
                axes.upright(a / (a + b), ink)
            axes.marker(count / total, 0)

        working = factor.Fraction(np.array([count]), np.array([total]), m, p).written(0)
        title = _("Posterior mean") + f" = {working} = {m_estimate(count, total, m, p):.3g}"
        entries = [(f"{name} Beta({a:.3g}, {b:.3g})", ink) for name, ink, a, b in betas]
        entries.append((_("the data alone: {count}/{total}", count=count, total=total), INK))
        plot = Plot(title, Scale(_("the unknown probability"), QUARTERS), Scale(_("density"), [0, 5, 10]), curves)
        return show(plot, legend(entries), summary=title)

    return Panel(draw, {"m": slider("m", 8, 0.5, 40, 0.5), "p": slider("p", 0.25, 0.01, 0.99, 0.01)})
