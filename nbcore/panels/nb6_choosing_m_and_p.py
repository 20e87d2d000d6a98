"""Notebook 6: what leave-one-out makes of each m and p, and a threshold that trades one mistake for the other."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.colours import CLASS_COLOURS, GOLD, GREY, INDIGO, INK, tint
from nbcore.display.glossary import SPAM_COLOURS, class_legend, translated
from nbcore.display.messages import _
from nbcore.display.notation import as_written, exact, number
from nbcore.drawing import font
from nbcore.drawing.axes import Axes, backdrop, round_ticks
from nbcore.drawing.figures import LETTER, Figure, Figures
from nbcore.drawing.layout import Centred, Column, Row, Table, show
from nbcore.drawing.picture import Picture, Span
from nbcore.drawing.plots import Grid, Plot, Scale, Slots, twins
from nbcore.drawing.words import Fraction, Label, Sentence, legend
from nbcore.model import training
from nbcore.model.arguments import Smoothing
from nbcore.model.classifier import NaiveBayes
from nbcore.model.leave_one_out import HeldOut
from nbcore.panels.common.confusion import confusion_table
from nbcore.panels.common.crowds import crowd_grid, reading
from nbcore.panels.common.example import MOST_FIGURES, Example
from nbcore.panels.common.needs import require, require_texts
from nbcore.panels.common.posteriors import Posterior, outcome
from nbcore.panels.common.sliders import in_order, mail_controls, slider
from nbcore.panels.panel import Panel
from nbcore.panels.panel.controls import Slider, Values
from nbcore.spam import Trial

CURVE_COLOURS = [GOLD, INDIGO, *CLASS_COLOURS[:4], GREY, INK]
REACH, BIN = 40, 2  # in log-odds
COSTS = [*range(1, 20), *range(20, 101, 5)]


def stepping_out(table: pd.DataFrame, /, label: Any = None) -> Panel:
    """Leave-one-out: each row in turn steps out, and is judged by a model of the rest, with Laplace smoothing."""
    example = Example.of_table(table, label, bells=True)
    require(example.outline is not None, "stepping_out", _("a table of up to {rows} rows", rows=MOST_FIGURES))
    rows, inks = example.rows, dict(zip(example.classes, example.colours, strict=True))
    require(min(Counter(row[-1] for row in rows).values()) > 1, "stepping_out", _("two rows or more in each class"))
    whys = [example.fitted(rows[:t] + rows[t + 1 :]).smoothed(alpha=1).explain(row[:-1]) for t, row in enumerate(rows)]
    right = [why.winners[:1] == [row[-1]] for why, row in zip(whys, rows, strict=True)]

    def draw(row: int) -> Picture:
        t, crowd = row - 1, []
        for n, (*_cells, own) in enumerate(rows):
            mark = " " if n > t else "✓" if right[n] else "✗"
            crowd.append(Figure(inks[own], filled=int(n != t), ghost=n == t, caption=mark))
        *cells, own = rows[t]
        who = _("{row}, really {name}", row=example.listed(cells), name=example.name(own))
        tally = _("Right so far: {right} of {count}", right=sum(right[:row]), count=row)
        one = Column(Figures([Figure(inks[own])], example.figure, size=Span(50, 70)), Label(who, 24, inks[own]))
        judged = Centred(one, Posterior(_("the others say"), whys[t]), gap=16).sized(380, 420)
        rest = Column(Figures(crowd, example.figure, size=Span(40, 60)), Sentence(tally, 24)).sized(400, 620)
        return show(Row(rest, judged, gap=30), summary=f"{who}: {outcome(whys[t])}. {tally}", why=whys[t])

    return Panel(draw, {"row": Slider(_("row"), 1, range(1, len(rows) + 1))}, whole={"row": len(rows)})


def precision_and_recall(caught: int, missed: int, blocked: int, delivered: int) -> Picture:
    """The spam that is caught, as a share of its row and of its column. `blocked` and `delivered` count good mail."""
    counts = {(0, 0): delivered, (1, 0): blocked, (0, 1): missed, (1, 1): caught}
    require(all(0 <= count <= 100 for count in counts.values()), "precision_and_recall", _("counts from 0 to 100"))
    cells = {(x, y): [Figure(SPAM_COLOURS[y])] * count for (x, y), count in counts.items()}
    names = [name for name, _ink in class_legend(["good", "spam"])]
    across, down = (
        Slots(_("verdict"), names, Span(130, 280)),
        Slots(_("truth"), names, Span(100, 170), inks=SPAM_COLOURS),
    )
    grid = crowd_grid(across, down, cells, LETTER, [(1, 0), (1, 1)], framed=1)
    shares = [
        (_("out of the dashed row: all the spam"), _("recall"), caught + missed),
        (_("out of the yellow column: all that is blocked"), _("precision"), caught + blocked),
    ]
    readings = Centred(*(reading(title, name, caught, total) for title, name, total in shares), gap=20)
    return show(Row(grid, readings), summary=", ".join(f"{name} {caught}/{total}" for _title, name, total in shares))


def sweep(scores: pd.DataFrame) -> Picture:
    """Leave-one-out log-loss against m, with a curve for each choice of p."""
    curves = [(p, rows.sort_values("m")) for p, rows in scores.groupby("p", sort=False)]
    if len(curves) > len(CURVE_COLOURS):
        raise ValueError(_("sweep can show up to {most} values of p. Pass fewer.", most=len(CURVE_COLOURS)))
    finite = scores[np.isfinite(scores["log_loss"])]

    # A log scale has no place for m = 0, nor any scale for an infinite loss, so each gets a step of its own.
    positive = sorted(scores["m"][scores["m"] > 0]) or [1]
    first, last = (positive[0], positive[-1]) if positive[0] < positive[-1] else (positive[0] / 2, positive[0] * 2)
    zero = first / (last / first) ** 0.12
    xticks = {m: exact(m) for m in 10.0 ** np.arange(-6, 10) if first <= m <= last}
    xticks = xticks if len(xticks) > 1 else {m: exact(m, 3) for m in (positive[0], positive[-1])}
    xticks |= {zero: "0"} if scores["m"].min() == 0 else {}
    losses = round_ticks(finite["log_loss"].min(), finite["log_loss"].max()) if len(finite) else [0, 1]
    infinity = losses[-1] + (losses[-1] - losses[0]) / 5
    yticks = {loss: f"{loss:.4g}" for loss in losses} | ({infinity: "∞"} if len(finite) < len(scores) else {})

    def lines(axes: Axes) -> None:
        for (_p, rows), ink in zip(curves, CURVE_COLOURS, strict=False):
            xs, ys = rows["m"].replace(0, zero).to_numpy(), rows["log_loss"].clip(upper=infinity).to_numpy()
            if (joined := (xs > zero) & (ys < infinity)).any():
                axes.curve(xs[joined], ys[joined], ink)
            axes.picture.dots(axes.points(xs[~joined], ys[~joined]), ink, 9)
            if ys.min() < infinity:
                axes.marker(xs[ys.argmin()], ys.min(), ink)

    dips = all(0 < rows["log_loss"].argmin() < len(rows) - 1 for _p, rows in curves)
    title = _("Too little smoothing hurts, and so does too much") if dips else _("Log-loss: lower is better")
    plot = Plot(title, Scale("m", xticks, (min(first, *xticks), last), log=True), Scale(_("log-loss"), yticks), lines)
    lowest = [_lowest(p, rows) for p, rows in curves]
    return show(plot, legend(zip(lowest, CURVE_COLOURS, strict=False)), summary="; ".join(lowest))


def _lowest(p: Any, rows: pd.DataFrame) -> str:
    best = rows.iloc[rows["log_loss"].argmin()]
    if np.isinf(best["log_loss"]):
        return _("{p}: log-loss ∞ at every m", p=as_written(p))
    return _("{p}: lowest {loss:.3f} at m = {m}", p=as_written(p), loss=best["log_loss"], m=exact(best["m"], 3))


def tuning(train: pd.DataFrame, scores: pd.DataFrame) -> Panel:
    """Maps of the leave-one-out `scores`, with the exact result for any m and p between their cells."""
    require_texts("tuning", train)
    require(train["label"].nunique() == 2, "tuning", _("two classes"))
    held_out = HeldOut(training.train(train[["text"]], train["label"], None))
    ms, ps = in_order(scores["m"]), in_order(scores["p"])
    best = {
        "log_loss": scores.loc[scores["log_loss"].idxmin(), ["m", "p"]].to_dict(),
        "accuracy": scores.loc[scores["accuracy"].idxmax(), ["m", "p"]].to_dict(),
    }
    sliders, presets = mail_controls(2, 0.5, ms, ps)
    across = Slots("m", [f"{m / 1000:g}k" if m >= 1000 else f"{m:g}" for m in ms], Span(44, 70))
    down = Slots("p", [*map(as_written, ps)], Span(32, 56), rising=True)
    names = [*(name for name, _ink in class_legend(held_out.learnt.classes)), _("none")]
    key = legend([(_("Laplace"), GOLD), (_("best cell"), INDIGO), (_("your m and p"), INK)])

    def outline(axes: Axes, setting: Values, ink: str, width: float) -> None:
        x, y = _place(setting["m"], ms), _place(setting["p"], ps)
        if x is not None and y is not None:
            axes.outline(x, y, ink, width)

    @backdrop
    def cells(axes: Axes, measure: str) -> None:
        found = scores.set_index(["m", "p"])[measure].to_dict()
        table, loss = np.array([[found[m, p] for p in ps] for m in ms]), measure == "log_loss"
        with np.errstate(all="ignore"):
            merit = np.sqrt(table.min() / table) if loss else (1 - (table.max() - table) / 0.075).clip(0, 1) ** 2
        for x, y in axes.cells():
            text = _cell(table[x, y]) if loss else f"{100 * table[x, y]:.1f}"
            axes.tile(x, y, tint("#3aa6d0", 0.05 + 0.65 * np.nan_to_num(merit[x, y])), Label(text, 17))
        outline(axes, presets[_("Laplace")], GOLD, 6)
        outline(axes, best[measure], INDIGO, 6)

    def draw(m: float, p: Any) -> Picture:
        def grid(title: str, measure: str) -> Grid:
            def inside(axes: Axes) -> None:
                cells(axes, measure)
                outline(axes, {"m": m, "p": p}, INK, 2.5)

            return Grid(title, across, down, inside)

        log_scores = held_out.log_scores([Smoothing(m, p)])
        (accuracy, loss, undecided), counts = held_out.measure(log_scores)[0], held_out.confusion(log_scores).tolist()
        lines = [_("log-loss {loss}", loss=_cell(loss)), _("accuracy {share:.1%}", share=accuracy)]
        lines.append(_("no answer {share:.1%}", share=undecided))
        maps = twins(grid(_("Log-loss: lower is better"), "log_loss"), grid(_("Accuracy (%)"), "accuracy"))
        results = Column(*(Sentence(line, 25) for line in lines), confusion_table(_("Confusion table"), counts, names))
        summary = f"m = {as_written(m)}, p = {as_written(p)}: {', '.join(lines)}. {_('Confusion table')} {counts}"
        return show(Row(maps.sized(*maps.ways[0].widths), results, last_first=True), key, summary=summary)

    bests = {_("Cell with the lowest log-loss"): best["log_loss"], _("Most accurate cell"): best["accuracy"]}
    return Panel(draw, sliders, presets | bests)


def _place(value: Any, cells: list[Any]) -> float | None:
    """Where a value lies among a map's cells, on a log scale between two of them. None if it is off the map."""
    if value in cells:
        return cells.index(value)
    scale = [cell for cell in cells if not isinstance(cell, str) and cell > 0]
    if isinstance(value, str) or not scale or not scale[0] < value < scale[-1]:
        return None
    return np.interp(np.log(value), np.log(scale), [cells.index(cell) for cell in scale])


def _cell(loss: float) -> str:
    return "∞" if np.isinf(loss) else f"{loss:.2f}" if loss < 10 else f"{loss:.0f}"


def threshold(model: NaiveBayes, test: pd.DataFrame, spam: Any = None) -> Panel:
    """Block an e-mail if its log-odds of spam pass a threshold, and count the cost of the mistakes."""
    trial = Trial(model, test, spam)
    log_posterior = model.predict_log_proba(trial.rows)
    log_odds = np.nan_to_num(log_posterior[:, trial.spam] - log_posterior[:, 1 - trial.spam], nan=-np.inf)
    by_class = [log_odds[~trial.is_spam], log_odds[trial.is_spam]]  # an e-mail with no answer is delivered
    names = [translated(model.classes_[k], model.classes_) for k in (1 - trial.spam, trial.spam)]

    def confusion(threshold: float) -> list[list[int]]:
        return [[int((each <= threshold).sum()), int((each > threshold).sum())] for each in by_class]

    def total_cost(threshold: float, cost: int) -> int:
        (_delivered, blocked), (missed, _caught) = confusion(threshold)
        return cost * blocked + missed

    def draw(threshold: float, cost: int) -> Picture:
        (_delivered, blocked), (missed, caught) = counts = confusion(threshold)
        rows, readings = [], []
        for name, wrong in [(_("precision"), blocked), (_("recall"), missed)]:
            share = f"{caught / (caught + wrong):.1%}" if caught + wrong else "0/0"
            fraction = Fraction(f"{caught:,}", f"{caught:,} + {wrong:,}")
            rows.append([Label(name, 24, INK, "start"), fraction, Label(f"= {share}", 24, INK, "start")])
            readings.append(f"{name} {share}")
        bill = f"{cost} × {blocked:,} + {missed:,} = {total_cost(threshold, cost):,}"
        side = Span(110, 110)
        shares = Table(rows, columns=[side, Span(140, 140), Span(110, 110)])
        total = Table(
            [[Label(_("cost"), 24, INK, "start"), Label(bill, 24, INK, "start")]], columns=[side, Span(258, 258)]
        )
        results = Column(confusion_table("", counts, names), shares, total, gap=10)
        summary = f"{_('threshold')} {exact(threshold)}: {counts}, {', '.join(readings)}, {_('cost')} {bill}"
        return show(Row(_histogram(by_class, names, threshold), results, gap=24), summary=summary)

    def cheapest(values: Values) -> Values:
        stops = sorted(thresholds.stops, key=abs)  # among equals, the nearest to 0
        return {"threshold": min(stops, key=lambda stop: total_cost(stop, values["cost"]))}

    thresholds, costs = (
        slider(_("threshold"), 0, -REACH, REACH, 0.5),
        Slider(_("cost of a blocked good mail"), 1, COSTS),
    )
    return Panel(draw, {"threshold": thresholds, "cost": costs}, {_("Cheapest on these e-mails"): cheapest})


def _histogram(by_class: list[np.ndarray], names: list[str], threshold: float) -> Plot:
    """Good mail stands on the axis and spam hangs from it. What lies on the wrong side of the threshold is black."""
    edges = list(range(-REACH, REACH + BIN, BIN))
    tallest = 1.45 * np.max([np.histogram(each, edges)[0] for each in by_class], initial=1)

    def bars(axes: Axes) -> None:
        axes.bar(threshold, REACH, -tallest, tallest, tint(GREY, 0.1))
        for each, sign, name, ink in zip(by_class, (1, -1), names, SPAM_COLOURS, strict=True):
            wrong = each[each > threshold] if sign > 0 else each[each <= threshold]
            for shown, fill in [(each, tint(ink, 0.6)), (wrong, INK)]:
                heights = zip(edges, np.histogram(shown, edges)[0].tolist(), strict=False)
                axes.picture.shape(
                    [axes.area(x + 0.1, x + BIN - 0.1, 0, sign * n).corners for x, n in heights if n], fill=fill
                )
            y = (0.88 * sign - 0.08) * tallest
            beyond = _("{name}: {count:,} more", name=font.cut(name, 19, 130), count=(each < -REACH).sum())
            axes.label(-REACH, y, f"← {beyond}", 19, ink, "start")
            axes.label(REACH - 1, y, _("{count:,} more", count=(each > REACH).sum()) + " →", 19, ink, "end")
        axes.curve([-REACH, REACH], [0, 0], GREY, 1)
        axes.curve([threshold, threshold], [-0.75 * tallest, 0.75 * tallest], GOLD, 4)

    title = _("Blocked (grey): odds of {spam} above {odds}", spam=names[1], odds=number(threshold))
    x = Scale(_("log-odds that the filter gives each test e-mail"), range(-REACH, REACH + 1, 10))
    return Plot(title, x, Scale("", (), (-tallest, tallest)), bars)
