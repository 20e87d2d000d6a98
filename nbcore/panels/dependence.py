"""Notebook 7: features that depend on each other, and posteriors that are too sure."""

from typing import Any

import numpy as np
import pandas as pd

from nbcore.bayes import log_posterior
from nbcore.display.colours import GOLD, GREY, INDIGO, INK, SPAM_COLOURS, ZERO, tint
from nbcore.display.glossary import colours, translated
from nbcore.display.messages import _
from nbcore.display.texts import shorten
from nbcore.drawing import legends
from nbcore.drawing.axes import PERCENT, Axes, plot
from nbcore.drawing.picture import Picture, redrawable
from nbcore.model.classifier import NaiveBayes
from nbcore.panels.common import slider
from nbcore.panels.needs import features_and_label, require
from nbcore.panels.panel import Panel
from nbcore.spam import Trial


def copies(train: pd.DataFrame, test: pd.DataFrame, label: Any = None) -> Panel:
    """Give the model k copies of the first feature, and compare how sure it is with how often it is right."""
    features, label = features_and_label(train, label)
    require(len(features) > 0 and train[label].nunique() == 2, "copies", _("a feature, and a label with two classes"))
    model = NaiveBayes().fit(train[features[:1]], train[label])
    once = model.predict_joint_log_proba(test[features[:1]])
    factor = once - np.log(model.prior())  # what each copy adds again
    ks, truth = np.arange(1, 41), (test[label] == model.classes_[1]).to_numpy()
    posteriors = np.array([np.exp(log_posterior((once + (k - 1) * factor).T)).T for k in ks])
    sure, right = posteriors.max(axis=2).mean(axis=1), (posteriors.argmax(axis=2) == truth).mean(axis=1)
    tenths = np.array([np.histogram(posterior[:, 1], 10, (0, 1))[0] / len(test) for posterior in posteriors])
    second, feature = (shorten(translated(name, model.classes_), 16) for name in (model.classes_[1], features[0]))
    heading = _("copies of {feature}", feature=feature)

    def draw(k: float) -> Picture:
        picture, at = Picture(), int(k) - 1
        histogram, curves = picture.split(410, [1, 1], [262, 290], last_first=True)
        spread = plot(
            picture, histogram.inset(right=-20, bottom=picture.either(32, 0)), 58, ylim=(0, 1.1 * tenths.max())
        )
        ticks = {share: text for share, text in PERCENT.items() if share <= spread.ylim[1]}
        spread.frame(_("The posteriors of the test rows"), f"P({second} | {feature})", [0, 0.5, 1], yticks=ticks)
        for tenth, share in enumerate(tenths[at]):
            spread.bar(tenth / 10 + 0.005, tenth / 10 + 0.095, 0, share, colours(model.classes_)[tenth >= 5])
            picture.text(spread.x(tenth / 10 + 0.05), spread.y(share) - 12, f"{share:.0%}", picture.either(17, 16))
        lowest = 0.5 if right.min() >= 0.5 else 0
        axes = plot(picture, curves.inset(bottom=32), 70, xlim=(1, 40), ylim=(lowest, 1), log_x=True)
        ticks = {share: text for share, text in PERCENT.items() if share >= lowest}
        axes.frame(_("How sure, and how often right?"), heading, [1, 2, 5, 10, 20, 40], yticks=ticks)
        axes.upright(k, GREY)
        entries = [(_("sure {share:.1%}", share=sure[at]), GOLD), (_("right {share:.1%}", share=right[at]), INDIGO)]
        for shares, (_name, ink) in zip((sure, right), entries, strict=True):
            axes.curve(ks[: at + 1], shares[: at + 1], ink)
            axes.marker(k, shares[at], ink)
        legends.legend(picture, curves.middle, curves.bottom - 18, entries)
        picture.summary = f"k = {k:g}: " + ", ".join(name for name, _ink in entries)
        return picture

    return Panel(draw, {"k": slider(heading, 1, 1, 40, 1)})


@redrawable
def reliability(model: NaiveBayes, test: pd.DataFrame, spam: Any = None) -> Picture:
    """Group the test e-mails by the P(spam) that the filter gives them, and compare that with the truth."""
    picture, inks, readings = Picture(), (tint(GREY, 0.6), SPAM_COLOURS[1]), []
    trial = Trial(model, test, spam)
    said = model.predict_proba(trial.rows)[:, trial.spam]
    picture.text(picture.grow(44).middle, 20, _("Is the filter as right as it is sure?"), 22, room=picture.width - 20)
    for position, name in enumerate([_("under 1%"), _("1% to 50%"), _("50% to 99%"), _("over 99%")]):
        members = (np.digitize(said, [0.01, 0.5, 0.99]) == position) & ~np.isnan(said)
        heading, bars = picture.split(84, [1, 3], [54, 68])
        size = _("{spam:,} spam in {count:,} e-mails", spam=trial.is_spam[members].sum(), count=members.sum())
        picture.text(10, heading.top + 17, name, 22, INK, "start", 140)
        picture.text(10, heading.top + 42, size, 19, GREY, "start", heading.width - 20)
        if few := members.sum() < 30:
            picture.text(heading.right - 10, heading.top + 17, _("a small group"), 18, ZERO, "end", heading.width - 165)
        if not members.any():
            continue
        shares = said[members].mean(), trial.is_spam[members].mean()
        axes = Axes(picture, *bars.inset(10, 2, 100, picture.either(18, 10)), ylim=(1.5, -0.5))
        for line, (share, ink) in enumerate(zip(shares, inks, strict=True)):
            axes.bar(0, share, line - 0.45, line + 0.45, tint(ink, 0.35) if few else ink)
            label = "< 0.01%" if 0 < share < 0.0001 else f"{share:.2%}"
            picture.text(axes.x(share) + 6, axes.y(line), label, 20, anchor="start")
        axes.curve([0, 0], axes.ylim, GREY, 1.5)
        readings.append(f"{name} ({members.sum()}): {shares[0]:.2%} / {shares[1]:.2%}")
    entries = [(_("P(spam) that the filter gave, on average"), inks[0]), (_("share that really was spam"), inks[1])]
    legends.legend_under(picture, entries)
    picture.summary = " / ".join(text for text, _ink in entries) + ". " + "; ".join(readings)
    return picture
