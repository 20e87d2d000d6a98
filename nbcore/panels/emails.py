"""Notebooks 4 to 6: zeros and smoothing on the real e-mails."""

from typing import Any

import numpy as np
import pandas as pd

from nbcore.drawing import charts
from nbcore.drawing.axes import Axes
from nbcore.drawing.picture import GREY, INK, Picture, tint
from nbcore.messages import _
from nbcore.model.classifier import NaiveBayes
from nbcore.model.leave_one_out import HeldOut
from nbcore.model.scores import verdicts
from nbcore.notation import GOLD, INDIGO, SPAM_COLOURS, ZERO, term
from nbcore.panels.common import decades, in_order, outcome, posterior_bar
from nbcore.panels.curves import learning_curves
from nbcore.panels.panel import Panel
from nbcore.panels.slider import Slider
from nbcore.spam import filter_rates


def zero_shares(train: pd.DataFrame, test: pd.DataFrame) -> Panel:
    """How many test e-mails meet a zero, as the training set grows."""
    train = train.sample(frac=1, random_state=0)
    sizes = np.geomspace(20, len(train), 36).round().astype(int).tolist()

    def measure(size: int) -> np.ndarray:
        model = NaiveBayes(m=0).fit(train[["text"]][:size], train["label"][:size])
        zeros = np.isinf(model.predict_joint_log_proba(test[["text"]])).sum(axis=1)
        return np.array([[np.mean(zeros >= 1), np.mean(zeros >= 2)]])

    titles = [_("Test e-mails that meet a zero")]
    series = [(_("a class scores 0:"), ZERO), (_("both do, so no answer:"), INK)]
    return learning_curves(_("training e-mails"), sizes, sizes[-1], titles, series, measure)


def _controls(m: float, p: Any, ms: Any = (), ps: Any = ()) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    """Sliders that start at m and p and also stop at `ms` and `ps`, and their presets."""
    sliders = {
        "m": Slider("m", m, in_order([0, *decades(0.1, 10_000), *ms])),
        "p": Slider("p", p, in_order(["pooled", *decades(0.0001, 0.5), *ps])),
    }
    return sliders, {_("No smoothing"): {"m": 0}, _("Laplace"): {"m": 2, "p": 0.5}}


def smoothing(model: NaiveBayes, test: pd.DataFrame, email: str) -> Panel:
    """Drag m and p, and see the filter's results on the test e-mails, and its verdict on one of them."""
    rows, spam = model.encode(test[["text"]]), (test["label"] == "spam").to_numpy()
    inks = [INK, *reversed(SPAM_COLOURS), ZERO]
    unsmoothed = filter_rates(verdicts(model.smoothed(m=0).predict_joint_log_proba(rows)), spam)
    before = model.smoothed(m=0).explain(email)

    def draw(m: float, p: Any) -> Picture:
        picture, smoothed = Picture(380), model.smoothed(m, p)
        rates, why = filter_rates(verdicts(smoothed.predict_joint_log_proba(rows)), spam), smoothed.explain(email)
        axes = Axes(picture, 200, 50, 650, 335, ylim=(3.5, -0.5))
        axes.frame(_("On {count:,} test e-mails", count=len(test)))
        for line, (name, rate) in enumerate(rates.items()):
            picture.text(188, axes.y(line), name, 21, anchor="end", room=180)
            axes.bar(0, rate, line + 0.15, line - 0.38, inks[line])
            axes.bar(0, unsmoothed[name], line + 0.36, line + 0.2, tint(GREY, 0.5))
            picture.text(axes.x(rate) + 8, axes.y(line - 0.11), f"{rate:.1%}", 24, inks[line], "start")
        charts.legend(picture, 425, 360, [(_("no smoothing"), tint(GREY, 0.5))])
        picture.text(935, 26, _("The e-mail that fooled the filter"), 22, room=320)
        posterior_bar(picture, 780, 1090, 105, _("smoothed"), why)
        posterior_bar(picture, 780, 1090, 225, _("no smoothing"), before)
        picture.summary = f"m = {term(m)}, p = {term(p)}: " + ", ".join(
            f"{name} {rate:.1%}" for name, rate in rates.items()
        )
        picture.summary += f". {outcome(why)}"
        return picture

    return Panel(draw, *_controls(1, "pooled"))


def tuning(train: pd.DataFrame, scores: pd.DataFrame) -> Panel:
    """Maps of the leave-one-out `scores`, with the exact result for any m and p between their cells."""
    held_out = HeldOut(train[["text"]], train["label"])
    ms, ps, classes = in_order(scores["m"]), in_order(scores["p"]), held_out.counts.classes
    best = {
        "log_loss": scores.loc[scores["log_loss"].idxmin(), ["m", "p"]].to_dict(),
        "accuracy": scores.loc[scores["accuracy"].idxmax(), ["m", "p"]].to_dict(),
    }
    sliders, presets = _controls(2, 0.5, ms, ps)

    def outline(axes: Axes, m: float, p: Any, half: float, ink: str, width: float) -> None:
        x, y = _place(m, ms), _place(p, ps)
        if x is not None and y is not None:
            axes.bar(x - half, x + half, y - half, y + half, None, stroke=ink, width=width)

    def maps(picture: Picture) -> list[Axes]:
        return [Axes(picture, x, 50, x + 350, 320, charts.slots(len(ms)), charts.slots(len(ps))) for x in (100, 470)]

    backdrop = Picture()
    for axes, measure in zip(maps(backdrop), ["log_loss", "accuracy"], strict=True):
        cells = scores.set_index(["m", "p"])[measure].to_dict()
        table = np.array([[cells[m, p] for m in ms] for p in ps])
        loss = measure == "log_loss"
        with np.errstate(all="ignore"):
            merit = np.sqrt(table.min() / table) if loss else (1 - (table.max() - table) / 0.075).clip(0, 1) ** 2
        texts = [[_cell(value) if loss else f"{100 * value:.1f}" for value in row] for row in table]
        fills = [[tint("#3aa6d0", 0.05 + 0.65 * share) for share in row] for row in np.nan_to_num(merit)]
        charts.grid(axes, [list(zip(*row, strict=True)) for row in zip(texts, fills, strict=True)], 17)
        title = _("Log-loss: lower is better") if loss else _("Accuracy (%)")
        ticks = (
            charts.slot_ticks([f"{m / 1000:g}k" if m >= 1000 else f"{m:g}" for m in ms]),
            charts.slot_ticks([*map(term, ps)] * loss),
        )
        axes.frame(title, "m", ticks[0], "p" * loss, ticks[1], grid=False)
        for ink, setting in [(GOLD, presets[_("Laplace")]), (INDIGO, best[measure])]:
            outline(axes, setting["m"], setting["p"], 0.46, ink, 5)
    charts.legend(backdrop, 460, 395, [(_("Laplace"), GOLD), (_("best cell"), INDIGO), (_("your m and p"), INK)])

    def draw(m: float, p: Any) -> Picture:
        picture, log_scores = Picture(412), held_out.log_scores([(m, p)])
        picture.marks += backdrop.marks
        for axes in maps(picture):
            outline(axes, m, p, 0.5, INK, 2.5)
        accuracy, loss, undecided = held_out.measure(log_scores)[0]
        lines = [_("log-loss {loss}", loss=_cell(loss)), _("accuracy {share:.1%}", share=accuracy)]
        lines.append(_("no answer {share:.1%}", share=undecided))
        for position, line in enumerate(lines):
            picture.text(965, 30 + 36 * position, line, 25, room=250)
        called = verdicts(log_scores)[:, 0]
        counts = [[int(((held_out.labels == true) & (called == k)).sum()) for k in (0, 1)] for true in (0, 1)]
        axes = Axes(picture, 925, 190, 1095, 320, charts.slots(2), charts.slots(2)[::-1])
        charts.grid(axes, [[(f" {n:,} ", tint(GREY, 0.15)) for n in row] for row in counts], 22)
        names = charts.slot_ticks([*map(term, classes)])
        axes.frame(_("Confusion table"), _("verdict"), names, _("truth"), names, grid=False)
        picture.summary = f"m = {term(m)}, p = {term(p)}: {', '.join(lines)}. {_('Confusion table')} {counts}"
        return picture

    return Panel(
        draw, sliders, {**presets, _("Lowest log-loss"): best["log_loss"], _("Most accurate"): best["accuracy"]}
    )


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
