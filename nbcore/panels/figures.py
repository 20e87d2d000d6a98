"""Pictures with no controls, for notebooks 6 and 7."""

import numpy as np
import pandas as pd

from nbcore.drawing import charts
from nbcore.drawing.axes import PERCENT, Axes
from nbcore.drawing.picture import GREY, Picture, tint
from nbcore.messages import _
from nbcore.model.classifier import NaiveBayes
from nbcore.notation import GOLD, INDIGO, SPAM_COLOURS, term


def sweep(scores: pd.DataFrame) -> Picture:
    """Leave-one-out log-loss against m > 0, with a curve for each of two choices of p."""
    picture, entries = Picture(380), []
    low, high = np.floor(10 * scores["log_loss"].min()), np.ceil(10 * scores["log_loss"].max())
    axes = Axes(picture, 90, 50, 1060, 285, (scores["m"].min(), scores["m"].max()), (low / 10, high / 10), log_x=True)
    ticks = [m for m in 10.0 ** np.arange(-3, 5) if axes.xlim[0] <= m <= axes.xlim[1]]
    axes.frame(
        _("Too little smoothing hurts, and so does too much"), "m", ticks, _("log-loss"), np.arange(low, high + 1) / 10
    )
    for (p, rows), ink in zip(scores.groupby("p", sort=False), (GOLD, INDIGO), strict=True):
        best = rows.loc[rows["log_loss"].idxmin()]
        axes.curve(rows["m"], rows["log_loss"], ink)
        axes.marker(best["m"], best["log_loss"], ink)
        entries.append((_("{p}: lowest {loss:.3f} at m = {m:.2g}", p=term(p), loss=best["log_loss"], m=best["m"]), ink))
    charts.legend(picture, 570, 362, entries)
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
