"""Notebook 7: features that depend on each other, and posteriors that are too sure."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nbcore.display.glossary import colours, translated
from nbcore.display.messages import _
from nbcore.display.notation import GOLD, INDIGO, SPAM_COLOURS, ZERO, shorten
from nbcore.drawing import charts
from nbcore.drawing.axes import PERCENT, Axes
from nbcore.drawing.picture import GREY, INK, Picture, redrawable, tint
from nbcore.drawing.slots import slot_ticks, slots
from nbcore.model.classifier import NaiveBayes
from nbcore.model.scores import log_posterior
from nbcore.panels.common import require, slider
from nbcore.panels.example import features_and_label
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
    posteriors = np.array([np.exp(log_posterior(once + (k - 1) * factor)) for k in ks])
    sure, right = posteriors.max(axis=2).mean(axis=1), (posteriors.argmax(axis=2) == truth).mean(axis=1)
    tenths = np.array([np.histogram(posterior[:, 1], 10, (0, 1))[0] / len(test) for posterior in posteriors])
    second, feature = (shorten(translated(name, model.classes_), 16) for name in (model.classes_[1], features[0]))
    heading = _("copies of {feature}", feature=feature)

    def draw(k: float) -> Picture:
        picture, at = Picture(410, 550), int(k) - 1
        spread = Axes(picture, *picture.either((70, 50, 520, 315), (58, 340, 420, 490)), ylim=(0, 1.1 * tenths.max()))
        ticks = {share: text for share, text in PERCENT.items() if share <= spread.ylim[1]}
        spread.frame(_("The posteriors of the test rows"), f"P({second} | {feature})", [0, 0.5, 1], yticks=ticks)
        for tenth, share in enumerate(tenths[at]):
            spread.bar(tenth / 10 + 0.005, tenth / 10 + 0.095, 0, share, colours(model.classes_)[tenth >= 5])
            picture.text(spread.x(tenth / 10 + 0.05), spread.y(share) - 12, f"{share:.0%}", picture.either(17, 16))
        box = picture.either((630, 50, 1075, 315), (58, 44, 410, 200))
        axes = Axes(picture, *box, (1, 40), (0.5 if right.min() >= 0.5 else 0, 1), log_x=True)
        ticks = {share: text for share, text in PERCENT.items() if share >= axes.ylim[0]}
        axes.frame(_("How sure, and how often right?"), heading, [1, 2, 5, 10, 20, 40], yticks=ticks)
        axes.upright(k, GREY)
        entries = [(_("sure {share:.1%}", share=sure[at]), GOLD), (_("right {share:.1%}", share=right[at]), INDIGO)]
        for shares, (_name, ink) in zip((sure, right), entries, strict=True):
            axes.curve(ks[: at + 1], shares[: at + 1], ink)
            axes.marker(k, shares[at], ink)
        charts.legend(picture, *picture.either((850, 392), (225, 272)), entries)
        picture.summary = f"k = {k:g}: " + ", ".join(name for name, _ink in entries)
        return picture

    return Panel(draw, {"k": slider(heading, 1, 1, 40, 1)})


class Group(NamedTuple):
    """Test e-mails with a like P(spam)."""

    name: str
    size: str  # in words
    few: bool
    bars: list[tuple[float, str, str]]  # a share, its label and its colour


@redrawable
def reliability(model: NaiveBayes, test: pd.DataFrame, spam: Any = None) -> Picture:
    """Group the test e-mails by the P(spam) that the filter gives them, and compare that with the truth."""
    picture, inks, groups, readings = Picture(424), (tint(GREY, 0.6), SPAM_COLOURS[1]), [], []
    trial = Trial(model, test, spam)
    said = model.predict_proba(trial.rows)[:, trial.spam]
    edges = [0.01, 0.5, 0.99]
    for position, name in enumerate([_("under 1%"), _("1% to 50%"), _("50% to 99%"), _("over 99%")]):
        members = (np.digitize(said, edges) == position) & ~np.isnan(said)
        size = _("{spam:,} spam in {count:,} e-mails", spam=trial.is_spam[members].sum(), count=members.sum())
        few, bars = members.sum() < 30, []
        if members.any():
            shares = said[members].mean(), trial.is_spam[members].mean()
            for share, ink in zip(shares, inks, strict=True):
                bars.append(
                    (share, "< 0.01%" if 0 < share < 0.0001 else f"{share:.2%}", tint(ink, 0.35) if few else ink)
                )
            readings.append(f"{name} ({members.sum()}): {shares[0]:.2%} / {shares[1]:.2%}")
        groups.append(Group(name, size, few, bars))
    picture.text(picture.either(575, 215), 18, _("Is the filter as right as it is sure?"), 22, room=picture.width - 20)
    y = picture.either(_standing_bars, _lying_bars)(picture, groups)
    entries = [(_("P(spam) that the filter gave, on average"), inks[0]), (_("share that really was spam"), inks[1])]
    charts.long_legend(picture, 575, y, entries)
    picture.summary = " / ".join(text for text, _ink in entries) + ". " + "; ".join(readings)
    return picture


def _standing_bars(picture: Picture, groups: list[Group]) -> float:
    """Returns where the legend goes."""
    axes = Axes(picture, 80, 65, 1070, 305, slots(len(groups)))
    axes.frame("", xticks=slot_ticks([group.name for group in groups]), yticks=PERCENT)
    for position, group in enumerate(groups):
        picture.text(axes.x(position), 347, group.size, 20, room=240)
        if group.few:
            picture.text(axes.x(position), 371, _("a small group"), 19, ZERO)
        for left, (share, label, fill) in zip((position - 0.36, position + 0.01), group.bars, strict=False):
            axes.bar(left, left + 0.35, 0, share, fill)
            picture.text(axes.x(left + 0.175), axes.y(share) - 14, label, 20)
    return 405


def _lying_bars(picture: Picture, groups: list[Group]) -> float:
    """Returns where the legend goes."""
    y = 58
    for group in groups:
        picture.text(10, y, group.name, 20, INK, "start", 140)
        picture.text(picture.width - 10, y, group.size, 18, GREY, "end", 260)
        if group.few:
            y += 22
            picture.text(picture.width - 10, y, _("a small group"), 18, ZERO, "end")
        axes = Axes(picture, 10, y + 15, picture.width - 95, y + 65, ylim=(1.5, -0.5))
        for line, (share, label, fill) in enumerate(group.bars):
            axes.bar(0, share, line - 0.45, line + 0.45, fill)
            picture.text(axes.x(share) + 6, axes.y(line), label, 19, anchor="start")
        axes.curve([0, 0], axes.ylim, GREY, 1.5)
        y += 92
    return y
