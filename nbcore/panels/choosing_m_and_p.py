"""Notebook 6: what leave-one-out makes of each m and p."""

from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.colours import CLASS_COLOURS, GOLD, GREY, INDIGO, INK, tint
from nbcore.display.glossary import class_legend
from nbcore.display.messages import _
from nbcore.display.notation import as_written, exact
from nbcore.drawing import charts, legends
from nbcore.drawing.axes import Axes, plot, round_ticks
from nbcore.drawing.marks import Box
from nbcore.drawing.picture import Picture, per_width, redrawable
from nbcore.drawing.slots import slot_ticks, slots
from nbcore.model import training
from nbcore.model.arguments import Smoothing
from nbcore.model.leave_one_out import HeldOut
from nbcore.panels.common import in_order, mail_controls
from nbcore.panels.needs import require, require_texts
from nbcore.panels.panel import Panel
from nbcore.panels.thresholds import confusion_table

CURVE_COLOURS = [GOLD, INDIGO, *CLASS_COLOURS[:4], GREY, INK]


def tuning(train: pd.DataFrame, scores: pd.DataFrame) -> Panel:
    """Maps of the leave-one-out `scores`, with the exact result for any m and p between their cells."""
    require_texts("tuning", train)
    require(train["label"].nunique() == 2, "tuning", _("two classes"))
    held_out = HeldOut(training.train(train[["text"]], train["label"], None))
    ms, ps, classes = in_order(scores["m"]), in_order(scores["p"]), held_out.learnt.classes
    best = {
        "log_loss": scores.loc[scores["log_loss"].idxmin(), ["m", "p"]].to_dict(),
        "accuracy": scores.loc[scores["accuracy"].idxmax(), ["m", "p"]].to_dict(),
    }
    sliders, presets = mail_controls(2, 0.5, ms, ps)
    laplace = presets[_("Laplace")]

    def outline(axes: Axes, m: float, p: Any, half: float, ink: str, width: float) -> None:
        x, y = _place(m, ms), _place(p, ps)
        if x is not None and y is not None:
            axes.bar(x - half, x + half, y - half, y + half, None, stroke=ink, width=width)

    def parts(picture: Picture) -> tuple[list[Axes], Box]:
        """The two maps, and the place for the results."""
        *maps, results = picture.split(380, [455, 360, 285], [290, 290, 250], last_first=True)
        scales = slots(len(ms)), slots(len(ps))
        return [Axes(picture, *box.inset(10 if box.left else 100, 50, 4, 58), *scales) for box in maps], results

    @per_width
    def backdrop() -> Picture:
        picture = Picture()
        for axes, measure in zip(parts(picture)[0], ["log_loss", "accuracy"], strict=True):
            cells = scores.set_index(["m", "p"])[measure].to_dict()
            table = np.array([[cells[m, p] for m in ms] for p in ps])
            loss = measure == "log_loss"
            with np.errstate(all="ignore"):
                merit = np.sqrt(table.min() / table) if loss else (1 - (table.max() - table) / 0.075).clip(0, 1) ** 2
            for (y, x), value in np.ndenumerate(table):
                fill = tint("#3aa6d0", 0.05 + 0.65 * np.nan_to_num(merit[y, x]))
                charts.cell(axes, x, y, _cell(value) if loss else f"{100 * value:.1f}", fill, picture.either(17, 16))
            title = _("Log-loss: lower is better") if loss else _("Accuracy (%)")
            across = slot_ticks([f"{m / 1000:g}k" if m >= 1000 else f"{m:g}" for m in ms])
            if loss or picture.narrow:
                axes.frame(title, "m", across, "p", slot_ticks([*map(as_written, ps)]), grid=False)
            else:  # it shares its neighbour's axis
                axes.frame(title, "m", across)
            for ink, setting in [(GOLD, laplace), (INDIGO, best[measure])]:
                outline(axes, setting["m"], setting["p"], 0.46, ink, 5)
        entries = [(_("Laplace"), GOLD), (_("best cell"), INDIGO), (_("your m and p"), INK)]
        legends.legend(picture, picture.width / 2, picture.grow(32).top + 14, entries)
        return picture

    def draw(m: float, p: Any) -> Picture:
        picture, log_scores = Picture(), held_out.log_scores([Smoothing(m, p)])
        maps, results = parts(picture)
        picture.add(backdrop())
        for axes in maps:
            outline(axes, m, p, 0.5, INK, 2.5)
        accuracy, loss, undecided = held_out.measure(log_scores)[0]
        lines = [_("log-loss {loss}", loss=_cell(loss)), _("accuracy {share:.1%}", share=accuracy)]
        lines.append(_("no answer {share:.1%}", share=undecided))
        pitch = picture.either(36, 26)
        for position, line in enumerate(lines):
            picture.text(
                results.middle, pitch * (position + 0.75), line, picture.either(25, 21), room=results.width - 20
            )
        counts = held_out.confusion(log_scores).tolist()
        names = [*(name for name, _ink in class_legend(classes)), _("none")]
        picture.text(results.middle, 4 * pitch, _("Confusion table"), 22)
        confusion_table(picture, results.inset(12, 4 * pitch + 20), counts, names)
        picture.summary = (
            f"m = {as_written(m)}, p = {as_written(p)}: {', '.join(lines)}. {_('Confusion table')} {counts}"
        )
        return picture

    return Panel(
        draw,
        sliders,
        {**presets, _("Cell with the lowest log-loss"): best["log_loss"], _("Most accurate cell"): best["accuracy"]},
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


@redrawable
def sweep(scores: pd.DataFrame) -> Picture:
    """Leave-one-out log-loss against m, with a curve for each choice of p."""
    curves = [(p, rows.sort_values("m")) for p, rows in scores.groupby("p", sort=False)]
    if len(curves) > len(CURVE_COLOURS):
        raise ValueError(_("sweep can show up to {most} values of p. Pass fewer.", most=len(CURVE_COLOURS)))
    picture, entries = Picture(), []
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
    axes = plot(
        picture,
        picture.grow(346).inset(right=12),
        xlim=(min(first, *xticks), last),
        ylim=(losses[0], max(yticks)),
        log_x=True,
    )

    dips = all(0 < rows["log_loss"].argmin() < len(rows) - 1 for _p, rows in curves)
    title = _("Too little smoothing hurts, and so does too much") if dips else _("Log-loss: lower is better")
    axes.frame(title, "m", xticks, _("log-loss"), yticks)
    for (p, rows), ink in zip(curves, CURVE_COLOURS, strict=False):
        xs, ys = rows["m"].replace(0, zero).to_numpy(), rows["log_loss"].clip(upper=infinity).to_numpy()
        joined, best = (xs > zero) & (ys < infinity), ys.argmin()
        if joined.any():
            axes.curve(xs[joined], ys[joined], ink)
        picture.dots(axes.points(xs[~joined], ys[~joined]), ink, 9)
        if ys[best] < infinity:
            axes.marker(xs[best], ys[best], ink)
            m = exact(rows["m"].iloc[best], 3)
            entries.append((_("{p}: lowest {loss:.3f} at m = {m}", p=as_written(p), loss=ys[best], m=m), ink))
        else:
            entries.append((_("{p}: log-loss ∞ at every m", p=as_written(p)), ink))
    for line in range(0, len(entries), 2):
        legends.legend_under(picture, entries[line : line + 2])
    picture.summary = "; ".join(text for text, _ink in entries)
    return picture
