"""Notebook 7: continuous values, and features that depend on each other."""

from collections import defaultdict
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.glossary import colours, translated
from nbcore.display.messages import _
from nbcore.display.notation import GOLD, INDIGO, SPAM_COLOURS, exact, shorten
from nbcore.drawing import charts, regions
from nbcore.drawing.axes import PERCENT, Axes, round_ticks
from nbcore.drawing.picture import GREY, Picture, corners, tint
from nbcore.drawing.slots import slot_ticks, slots
from nbcore.model.classifier import NaiveBayes
from nbcore.model.scores import log_posterior, verdicts
from nbcore.panels.common import class_legend, require, slider
from nbcore.panels.example import features_and_label, with_its_unit
from nbcore.panels.panel import Panel
from nbcore.spam import Trial


def bins(train: pd.DataFrame, test: pd.DataFrame, label: Any = None) -> Panel:
    """Decision regions from counting in bins of any width, beside those from one Gaussian per class."""
    features, label = features_and_label(train, label)
    both = pd.concat([train, test])
    fits = len(features) == 2 and both[features].select_dtypes("number").notna().sum().sum() == 2 * len(both)
    require(fits and both[label].nunique() <= 6, "bins", _("two columns of numbers with no blanks, and 2 to 6 classes"))
    gaussian = NaiveBayes(kinds=dict.fromkeys(features, "gaussian")).fit(train[features], train[label])
    classes, known, unknown = gaussian.classes_, train[features].to_numpy(), test[features].to_numpy()
    ticks = [round_ticks(*both[feature].quantile([0.01, 0.98])) for feature in features]
    (left, right), (low, high) = limits = [(numbers[0], numbers[-1]) for numbers in ticks]
    unit = 10 ** np.floor(np.log10(max(right - left, high - low) / 30))  # of the bin width
    require(
        min(right - left, high - low) >= 10 * unit, "bins", _("two columns on similar scales, to share a bin width")
    )
    inside = train[train[features[0]].between(left, right) & train[features[1]].between(low, high)]
    groups = [inside.loc[inside[label] == name, features].to_numpy().T for name in classes]
    names = [with_its_unit(feature, classes, train.attrs) for feature in features]
    inks = colours(classes)

    def plane(picture: Picture, x: float) -> Axes:
        return Axes(picture, x, 50, x + 440, 335, (left, right), (low, high))

    def finish(axes: Axes, title: str) -> None:
        for group, ink in zip(groups, inks, strict=True):
            axes.picture.dots(axes.points(*group), ink, 6)
        axes.frame(title, names[0], ticks[0], names[1], ticks[1], grid=False)

    def mesh(xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)

    backdrop, xs, ys = Picture(), np.linspace(left, right, 40), np.linspace(low, high, 40)
    lead = regions.leads(gaussian.predict_joint_log_proba(mesh(xs, ys)).reshape(len(ys), len(xs), -1))
    regions.colour_regions(plane(backdrop, 640), xs, ys, lead, inks)
    smooth = _("Gaussian: {share:.1%} right", share=gaussian.score(test[features], test[label]))
    finish(plane(backdrop, 640), smooth)
    charts.legend(backdrop, 570, 405, class_legend(classes))

    def draw(width: float) -> Picture:
        picture = Picture(422)
        model = NaiveBayes(kinds={0: "category", 1: "category"}).fit((known // width).astype(int), train[label].array)
        xs, ys = (np.arange(start // width, np.ceil(end / width), dtype=int) for start, end in limits)
        called = verdicts(model.predict_joint_log_proba(np.vstack([(unknown // width).astype(int), mesh(xs, ys)])))
        axes, boxes = plane(picture, 90), defaultdict(list)
        across = axes.x(np.clip(np.append(xs, xs[-1] + 1) * width, left, right)).tolist()
        up = axes.y(np.clip(np.append(ys, ys[-1] + 1) * width, low, high)).tolist()
        for y, row in enumerate(called[len(test) :].reshape(len(ys), len(xs)).tolist()):
            x = 0
            for k, run in groupby(row):
                x, start = x + len(list(run)), x
                boxes[k].append(corners(across[start], up[y + 1], across[x], up[y]))
        axes.bar(left, right, low, high, tint(inks[0], 0.25))
        for k in range(1, len(classes)):
            picture.shape(boxes[k], fill=tint(inks[k], 0.25))
        share = np.mean(classes[called[: len(test)]] == test[label].to_numpy())
        title = _("Bins of {width}: {share:.1%} right", width=exact(width), share=share)
        finish(axes, title)
        picture.marks += backdrop.marks
        picture.summary = f"{title}. {smooth}"
        return picture

    return Panel(draw, {"width": slider(_("bin width"), 10 * unit, unit, 40 * unit, unit / 2)})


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
        picture, at = Picture(410), int(k) - 1
        spread = Axes(picture, 70, 50, 520, 315, ylim=(0, 1.1 * tenths.max()))
        ticks = {share: text for share, text in PERCENT.items() if share <= spread.ylim[1]}
        spread.frame(_("The posteriors of the test rows"), f"P({second} | {feature})", [0, 0.5, 1], yticks=ticks)
        for tenth, share in enumerate(tenths[at]):
            spread.bar(tenth / 10 + 0.005, tenth / 10 + 0.095, 0, share, colours(model.classes_)[tenth >= 5])
            picture.text(spread.x(tenth / 10 + 0.05), spread.y(share) - 12, f"{share:.0%}", 17)
        axes = Axes(picture, 630, 50, 1075, 315, (1, 40), (0.5 if right.min() >= 0.5 else 0, 1), log_x=True)
        ticks = {share: text for share, text in PERCENT.items() if share >= axes.ylim[0]}
        axes.frame(_("How sure, and how often right?"), heading, [1, 2, 5, 10, 20, 40], yticks=ticks)
        axes.upright(k, GREY)
        entries = [(_("sure {share:.1%}", share=sure[at]), GOLD), (_("right {share:.1%}", share=right[at]), INDIGO)]
        for shares, (_name, ink) in zip((sure, right), entries, strict=True):
            axes.curve(ks, shares, ink)
            axes.marker(k, shares[at], ink)
        charts.legend(picture, 850, 392, entries)
        picture.summary = f"k = {k:g}: " + ", ".join(name for name, _ink in entries)
        return picture

    return Panel(draw, {"k": slider(heading, 1, 1, 40, 1)})


def reliability(model: NaiveBayes, test: pd.DataFrame, spam: Any = None) -> Picture:
    """Group the test e-mails by the P(spam) that the filter gives them, and compare that with the truth."""
    picture, ink, readings = Picture(420), SPAM_COLOURS[1], []
    trial = Trial(model, test, spam)
    said = model.predict_proba(trial.rows)[:, trial.spam]
    edges = [0.01, 0.5, 0.99]
    names = [_("under 1%"), _("1% to 50%"), _("50% to 99%"), _("over 99%")]
    axes = Axes(picture, 80, 65, 1070, 305, slots(len(names)))
    axes.frame("", xticks=slot_ticks(names), yticks=PERCENT)
    picture.text(575, 18, _("Is the filter as right as it is sure?"), 22)
    for position, name in enumerate(names):
        group = (np.digitize(said, edges) == position) & ~np.isnan(said)
        picture.text(axes.x(position), 347, _("{count:,} e-mails", count=group.sum()), 20)
        if group.any():
            shares = said[group].mean(), trial.is_spam[group].mean()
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
