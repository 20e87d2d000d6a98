"""Pictures with no controls, for notebooks 6 and 7."""

import numpy as np
import pandas as pd

from nbcore.drawing import charts
from nbcore.drawing.axes import PERCENT, Axes, round_ticks
from nbcore.drawing.picture import GREY, INK, Picture, tint
from nbcore.messages import _
from nbcore.model.classifier import NaiveBayes
from nbcore.notation import GOLD, INDIGO, SPAM_COLOURS, exact, term

CURVE_COLOURS = [GOLD, INDIGO, "#00805d", "#c8500a", "#0072b2", "#7d2a68", GREY, INK]


def sweep(scores: pd.DataFrame) -> Picture:
    """Leave-one-out log-loss against m, with a curve for each choice of p."""
    curves = [(p, rows.sort_values("m")) for p, rows in scores.groupby("p", sort=False)]
    if len(curves) > len(CURVE_COLOURS):
        raise ValueError(_("sweep can show up to {most} values of p. Pass fewer.", most=len(CURVE_COLOURS)))
    picture, entries = Picture(354 + 28 * ((len(curves) + 1) // 2)), []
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
    axes = Axes(picture, 110, 50, 1050, 285, (min(first, *xticks), last), (losses[0], max(yticks)), log_x=True)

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
            entries.append((_("{p}: lowest {loss:.3f} at m = {m}", p=term(p), loss=ys[best], m=m), ink))
        else:
            entries.append((_("{p}: log-loss ∞ at every m", p=term(p)), ink))
    for line in range(0, len(entries), 2):
        charts.legend(picture, 570, 362 + 14 * line, entries[line : line + 2])
    picture.summary = "; ".join(text for text, _ink in entries)
    return picture


def reliability(model: NaiveBayes, test: pd.DataFrame) -> Picture:
    """Group the test e-mails by the P(spam) that the filter gives them, and compare that with the truth."""
    picture, ink, readings = Picture(420), SPAM_COLOURS[1], []
    said, spam = model.predict_proba(test[["text"]])[:, 1], (test["label"] == "spam").to_numpy()
    edges = [0.01, 0.5, 0.99]
    names = [_("under 1%"), _("1% to 50%"), _("50% to 99%"), _("over 99%")]
    axes = Axes(picture, 80, 65, 1070, 305, charts.slots(len(names)))
    axes.frame("", xticks=charts.slot_ticks(names), yticks=PERCENT)
    picture.text(575, 18, _("Is the filter as right as it is sure?"), 22)
    for position, name in enumerate(names):
        group = np.digitize(said, edges) == position
        picture.text(axes.x(position), 347, _("{count:,} e-mails", count=group.sum()), 20)
        if group.any():
            shares = said[group].mean(), spam[group].mean()
            for left, share, fill in zip(
                (position - 0.36, position + 0.01), shares, (tint(GREY, 0.6), ink), strict=True
            ):
                axes.bar(left, left + 0.35, 0, share, fill)
                label = "< 0.01%" if 0 < share < 0.0001 else f"{share:.2%}"
                picture.text(axes.x(left + 0.175), axes.y(share) - 14, label, 20)
            readings.append(f"{name} ({group.sum()}): {shares[0]:.2%} / {shares[1]:.2%}")
    entries = [(_("P(spam) that the filter gave, on average"), tint(GREY, 0.6)), (_("share that really was spam"), ink)]
    charts.legend(picture, 575, 395, entries)
    picture.summary = " / ".join(text for text, _ink in entries) + ". " + "; ".join(readings)
    return picture
