"""Notebook 7: continuous values, and features that depend on each other."""

import math
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from nbcore.bayes import log_posterior, verdicts
from nbcore.display.colours import GOLD, GREY, INDIGO, INK, ZERO, tint
from nbcore.display.glossary import SPAM_COLOURS, class_legend, colours, translated, with_its_unit
from nbcore.display.messages import _
from nbcore.display.notation import exact, number
from nbcore.display.texts import shorten
from nbcore.drawing import regions
from nbcore.drawing.axes import QUARTERS, Axes, backdrop, percent, round_ticks
from nbcore.drawing.layout import Column, Row, Table, show
from nbcore.drawing.picture import WIDTH, Picture
from nbcore.drawing.plots import Bar, Plot, Scale
from nbcore.drawing.words import Label, Sentence, legend
from nbcore.model.classifier import NaiveBayes
from nbcore.panels.common.needs import features_and_label, require
from nbcore.panels.common.sliders import slider, steps
from nbcore.panels.panel import Panel
from nbcore.panels.panel.controls import Slider
from nbcore.spam import Trial


def bells(train: pd.DataFrame, value: float, label: Any = None) -> Panel:
    """The first feature's histogram and bell curve in each class, and the curves' heights at a value."""
    features, label = features_and_label(train, label)
    fits = len(features) > 0 and train[features[0]].dtype.kind in "iuf" and train[features[0]].nunique() > 1
    require(fits and train[label].nunique() <= 4, "bells", _("a first column of numbers, and up to 4 classes"))
    feature, rows = features[0], train.dropna(subset=features[:1])
    model = NaiveBayes(kinds={feature: "gaussian"}).fit(rows[[feature]], rows[label])
    ticks = round_ticks(min(rows[feature].min(), value), max(rows[feature].max(), value))
    step = (ticks[1] - ticks[0]) / 4
    xs, edges = np.linspace(ticks[0], ticks[-1], 120), np.array(steps(ticks[0], ticks[-1], step))
    curves = np.exp(model.predict_joint_log_proba(xs[:, None])) / model.prior()
    bars = [np.histogram(rows.loc[rows[label] == name, feature], edges, density=True)[0] for name in model.classes_]
    levels, classes = round_ticks(0, max(curves.max(), np.max(bars))), class_legend(model.classes_)
    heading = with_its_unit(feature, model.classes_, train.attrs)

    letters = 18 + max(len(name) for name, _ink in classes)  # a density may be as long as 5.5 × 10⁻⁵

    def draw(value: float) -> Picture:
        why = model.explain([value])
        logs = why.factors[0].log

        def inside(axes: Axes) -> None:
            for k, (_name, ink) in enumerate(classes):
                lefts, width = edges[:-1] + step * (0.05 + 0.9 * k / len(bars)), 0.9 * step / len(bars)
                areas = [axes.area(left, left + width, 0, height) for left, height in zip(lefts, bars[k], strict=True)]
                axes.picture.shape([area.corners for area in areas], fill=tint(ink, 0.3))
            axes.upright(value)
            for k, (_name, ink) in enumerate(classes):
                axes.curve(xs, curves[:, k], ink)
                axes.marker(value, min(np.exp(logs[k]), levels[-1]), ink)

        title = _("Bars are the data, and curves the fitted Gaussians")
        entries = [(f"f({exact(value)} | {name}) = {number(logs[k])}", ink) for k, (name, ink) in enumerate(classes)]
        plot = Plot(title, Scale(heading, ticks), Scale(_("density"), levels), inside)
        return show(plot, legend(entries, letters=letters), summary=", ".join(text for text, _ink in entries), why=why)

    return Panel(draw, {"value": Slider(heading, value, steps(ticks[0], ticks[-1], step / 10))})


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
    unit = 10.0 ** math.floor(math.log10(max(right - left, high - low) / 30))  # of the bin width
    require(
        min(right - left, high - low) >= 10 * unit, "bins", _("two columns on similar scales, to share a bin width")
    )
    inside = train[train[features[0]].between(left, right) & train[features[1]].between(low, high)]
    groups = [inside.loc[inside[label] == name, features].to_numpy().T for name in classes]
    x, y = (
        Scale(with_its_unit(feature, classes, train.attrs), each) for feature, each in zip(features, ticks, strict=True)
    )
    inks = colours(classes)
    smooth = _("Gaussian: {share:.1%} right", share=gaussian.score(test[features], test[label]))

    @backdrop
    def dots(axes: Axes) -> None:
        for group, ink in zip(groups, inks, strict=True):
            axes.picture.dots(axes.points(*group), ink, 6)

    @backdrop
    def under_bells(axes: Axes) -> None:
        xs, ys = np.linspace(left, right, 40), np.linspace(low, high, 40)
        lead = regions.leads(gaussian.predict_joint_log_proba(_mesh(xs, ys)).reshape(len(ys), len(xs), -1))
        regions.colour_regions(axes, xs, ys, lead, inks)
        dots(axes)

    def draw(width: float) -> Picture:
        model = NaiveBayes(kinds={0: "category", 1: "category"}).fit((known // width).astype(int), train[label].array)
        xs, ys = (np.arange(start // width, np.ceil(end / width), dtype=int) for start, end in limits)
        called = verdicts(model.predict_joint_log_proba(np.vstack([(unknown // width).astype(int), _mesh(xs, ys)])).T)
        across, up = (
            np.clip(np.append(each, each[-1] + 1) * width, *ends) for each, ends in zip((xs, ys), limits, strict=True)
        )

        def in_bins(axes: Axes) -> None:
            regions.colour_cells(axes, across, up, called[len(test) :].reshape(len(ys), len(xs)), inks)
            dots(axes)

        share = np.mean(classes[called[: len(test)]] == test[label].to_numpy())
        title = _("Bins of {width}: {share:.1%} right", width=exact(width), share=share)
        planes = Row(Plot(title, x, y, in_bins, grid=False), Plot(smooth, x, y, under_bells, grid=False))
        return show(planes, legend(class_legend(classes)), summary=f"{title}. {smooth}")

    return Panel(draw, {"width": slider(_("bin width"), 10 * unit, unit, 40 * unit, unit / 2)})


def _mesh(xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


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
    tallest, lowest = 1.15 * tenths.max(), 0.5 if right.min() >= 0.5 else 0
    shares = Scale("", percent([share for share in QUARTERS if share <= tallest]), (0, tallest))
    levels = Scale("", percent([share for share in QUARTERS if share >= lowest]))

    def histogram(k: int, axes: Axes) -> None:
        for tenth, share in enumerate(tenths[k - 1]):
            axes.bar(tenth / 10 + 0.005, tenth / 10 + 0.095, 0, share, colours(model.classes_)[tenth >= 5])
            axes.label(tenth / 10 + 0.05, share, f"{share:.0%}", 16)

    def curves(k: int, axes: Axes) -> None:
        axes.upright(k)
        for curve, ink in [(sure, GOLD), (right, INDIGO)]:
            axes.curve(ks[:k], curve[:k], ink)
            axes.marker(k, curve[k - 1], ink)

    def draw(k: int) -> Picture:
        entries = [
            (_("sure {share:.1%}", share=sure[k - 1]), GOLD),
            (_("right {share:.1%}", share=right[k - 1]), INDIGO),
        ]
        posterior, count = (
            Scale(f"P({second} | {feature})", [0, 0.5, 1]),
            Scale(heading, [1, 2, 5, 10, 20, 40], log=True),
        )
        spread = Plot(_("The posteriors of the test rows"), posterior, shares, partial(histogram, k))
        compared = Plot(_("How sure, and how often right?"), count, levels, partial(curves, k))
        summary = f"k = {k}: " + ", ".join(name for name, _ink in entries)
        return show(Row(spread, Column(compared, legend(entries)), last_first=True), summary=summary)

    return Panel(draw, {"k": slider(heading, 1, 1, 40, 1)}, whole={"k": 40})


def reliability(model: NaiveBayes, test: pd.DataFrame, spam: Any = None) -> Picture:
    """Group the test e-mails by the P(spam) that the filter gives them, and compare that with the truth."""
    trial, inks, groups, readings = Trial(model, test, spam), (tint(GREY, 0.6), SPAM_COLOURS[1]), [], []
    said = model.predict_proba(trial.rows)[:, trial.spam]
    for position, name in enumerate([_("under 1%"), _("1% to 50%"), _("50% to 99%"), _("over 99%")]):
        members = (np.digitize(said, [0.01, 0.5, 0.99]) == position) & ~np.isnan(said)
        few, bars = bool(members.sum() < 30), []
        if members.any():
            shares = said[members].mean(), trial.is_spam[members].mean()
            for share, ink in zip(shares, inks, strict=True):
                label = "< 0.01%" if 0 < share < 0.0001 else f"{share:.2%}"
                bars.append(Bar(share, tint(ink, 0.35) if few else ink, label))
            readings.append(f"{name} ({members.sum()}): {shares[0]:.2%} / {shares[1]:.2%}")
        heading = Table([[Label(name, 22, INK, "start"), Label(_("a small group") * few, 18, ZERO, "end")]], fill=True)
        size = _("{spam:,} spam in {count:,} e-mails", spam=trial.is_spam[members].sum(), count=members.sum())
        about = Column(heading, Label(size, 19, GREY, "start"), gap=0)
        groups.append(Row(about.sized(260, 260), Column(*bars, gap=3).sized(260, WIDTH)))
    entries = [(_("P(spam) that the filter gave, on average"), inks[0]), (_("share that really was spam"), inks[1])]
    summary = " / ".join(text for text, _ink in entries) + ". " + "; ".join(readings)
    title = Sentence(_("Is the filter as right as it is sure?"))
    return show(Column(title, *groups, legend(entries), gap=16), summary=summary)
