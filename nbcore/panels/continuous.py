"""Notebook 7: continuous values, under bell curves or in bins."""

import math
from collections import defaultdict
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from nbcore.bayes import verdicts
from nbcore.display.colours import tint
from nbcore.display.glossary import class_legend, colours, with_its_unit
from nbcore.display.messages import _
from nbcore.display.notation import exact, number
from nbcore.drawing import legends, regions
from nbcore.drawing.axes import Axes, plot, round_ticks
from nbcore.drawing.marks import corners
from nbcore.drawing.picture import Picture, per_width
from nbcore.model.classifier import NaiveBayes
from nbcore.panels.common import slider, steps
from nbcore.panels.needs import features_and_label, require
from nbcore.panels.panel import Panel
from nbcore.panels.slider import Slider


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
    levels, legend = round_ticks(0, max(curves.max(), np.max(bars))), class_legend(model.classes_)
    heading = with_its_unit(feature, model.classes_, train.attrs)

    def draw(value: float) -> Picture:
        picture, entries = Picture(), []
        picture.why = why = model.explain([value])
        axes = plot(picture, picture.grow(368), 100, xlim=(ticks[0], ticks[-1]), ylim=(0, levels[-1]))
        axes.frame(_("Bars are the data, and curves the fitted Gaussians"), heading, ticks, _("density"), levels)
        for k, (_name, ink) in enumerate(legend):
            lefts = edges[:-1] + step * (0.05 + 0.9 * k / len(bars))
            for left, height in zip(lefts, bars[k], strict=True):
                axes.bar(left, left + 0.9 * step / len(bars), 0, height, tint(ink, 0.3))
        axes.upright(value)
        for k, (name, ink) in enumerate(legend):
            axes.curve(xs, curves[:, k], ink)
            axes.marker(value, min(np.exp(why.factors[0].log[k]), levels[-1]), ink)
            entries.append((f"f({exact(value)} | {name}) = {number(why.factors[0].log[k])}", ink))
        legends.legend_under(picture, entries)
        picture.summary = ", ".join(text for text, _ink in entries)
        return picture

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
    names = [with_its_unit(feature, classes, train.attrs) for feature in features]
    inks = colours(classes)

    def planes(picture: Picture) -> list[Axes]:
        boxes = picture.split(390, [1, 1], [310, 310])
        return [plot(picture, box, 80, xlim=(left, right), ylim=(low, high)) for box in boxes]

    def finish(axes: Axes, title: str) -> None:
        for group, ink in zip(groups, inks, strict=True):
            axes.picture.dots(axes.points(*group), ink, 6)
        axes.frame(title, names[0], ticks[0], names[1], ticks[1], grid=False)

    def mesh(xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)

    smooth = _("Gaussian: {share:.1%} right", share=gaussian.score(test[features], test[label]))

    @per_width
    def backdrop() -> Picture:
        picture, xs, ys = Picture(), np.linspace(left, right, 40), np.linspace(low, high, 40)
        lead = regions.leads(gaussian.predict_joint_log_proba(mesh(xs, ys)).reshape(len(ys), len(xs), -1))
        axes = planes(picture)[1]
        regions.colour_regions(axes, xs, ys, lead, inks)
        finish(axes, smooth)
        legends.legend_under(picture, class_legend(classes))
        return picture

    def draw(width: float) -> Picture:
        picture = Picture()
        model = NaiveBayes(kinds={0: "category", 1: "category"}).fit((known // width).astype(int), train[label].array)
        xs, ys = (np.arange(start // width, np.ceil(end / width), dtype=int) for start, end in limits)
        called = verdicts(model.predict_joint_log_proba(np.vstack([(unknown // width).astype(int), mesh(xs, ys)])).T)
        axes, boxes = planes(picture)[0], defaultdict(list)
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
        picture.add(backdrop())
        picture.summary = f"{title}. {smooth}"
        return picture

    return Panel(draw, {"width": slider(_("bin width"), 10 * unit, unit, 40 * unit, unit / 2)})
