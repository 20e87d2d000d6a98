"""Notebook 7: continuous values, and features that depend on each other."""

from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from nbcore.display.messages import _
from nbcore.display.notation import GOLD, INDIGO, SPAM_COLOURS, colours, exact
from nbcore.drawing import charts
from nbcore.drawing.axes import PERCENT, Axes
from nbcore.drawing.picture import GREY, Picture, corners, tint
from nbcore.model.classifier import NaiveBayes
from nbcore.model.scores import log_posterior, verdicts
from nbcore.panels.common import FEATURES, class_legend, slider
from nbcore.panels.panel import Panel
from nbcore.spam import Trial

HEIGHTS, WEIGHTS = (140, 200), (40, 140)


def bins(train: pd.DataFrame, test: pd.DataFrame) -> Panel:
    """Decision regions from counting in bins of any width, beside those from one Gaussian per class."""
    gaussian = NaiveBayes(kinds=dict.fromkeys(FEATURES, "gaussian")).fit(train[FEATURES], train["sex"])
    inks, truth = colours(gaussian.classes_), (test["sex"] == gaussian.classes_[1]).to_numpy()
    known, unknown = train[FEATURES].to_numpy(), test[FEATURES].to_numpy()
    inside = train[train["height"].between(*HEIGHTS) & train["weight"].between(*WEIGHTS)]
    groups = [rows[FEATURES].to_numpy().T for _sex, rows in inside.groupby("sex")]

    def plane(picture: Picture, left: float) -> Axes:
        return Axes(picture, left, 50, left + 440, 335, HEIGHTS, WEIGHTS)

    def finish(axes: Axes, title: str) -> None:
        for group, ink in zip(groups, inks, strict=True):
            axes.picture.dots(axes.points(*group), ink, 6)
        axes.frame(title, _("height (cm)"), range(140, 201, 20), _("weight (kg)"), range(40, 141, 20), grid=False)

    def mesh(xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)

    backdrop, xs, ys = Picture(), np.linspace(*HEIGHTS, 40), np.linspace(*WEIGHTS, 40)
    lead = np.diff(gaussian.predict_joint_log_proba(mesh(xs, ys))).reshape(len(ys), len(xs))
    plane(backdrop, 640).regions(xs, ys, lead, inks)
    smooth = _("Gaussian: {share:.1%} right", share=gaussian.score(test[FEATURES], test["sex"]))
    finish(plane(backdrop, 640), smooth)
    charts.legend(backdrop, 570, 405, class_legend(gaussian.classes_))

    def draw(width: float) -> Picture:
        picture = Picture(422)
        model = NaiveBayes(kinds={0: "category", 1: "category"}).fit((known // width).astype(int), train["sex"].array)
        xs, ys = (np.arange(low // width, np.ceil(high / width), dtype=int) for low, high in (HEIGHTS, WEIGHTS))
        called = verdicts(model.predict_joint_log_proba(np.vstack([(unknown // width).astype(int), mesh(xs, ys)])))
        axes, boxes = plane(picture, 90), []
        across = axes.x(np.clip(np.append(xs, xs[-1] + 1) * width, *HEIGHTS)).tolist()
        up = axes.y(np.clip(np.append(ys, ys[-1] + 1) * width, *WEIGHTS)).tolist()
        for y, row in enumerate(called[len(test) :].reshape(len(ys), len(xs)).tolist()):
            x = 0
            for k, run in groupby(row):
                x, start = x + len(list(run)), x
                boxes += [corners(across[start], up[y + 1], across[x], up[y])] * k
        axes.bar(*HEIGHTS, *WEIGHTS, tint(inks[0], 0.25))
        picture.shape(boxes, fill=tint(inks[1], 0.25))
        right = np.mean(called[: len(test)] == truth)
        title = _("Bins of {width}: {share:.1%} right", width=exact(width), share=right)
        finish(axes, title)
        picture.marks += backdrop.marks
        picture.summary = f"{title}. {smooth}"
        return picture

    return Panel(draw, {"width": slider(_("bin width"), 10, 1, 40, 0.5)})


def copies(train: pd.DataFrame, test: pd.DataFrame) -> Panel:
    """Give the model k copies of the height, and compare how sure it is with how often it is right."""
    model = NaiveBayes().fit(train[["height"]], train["sex"])
    once = model.predict_joint_log_proba(test[["height"]])
    height = once - model.predict_joint_log_proba([[None]])  # less the prior: the factor that each copy adds again
    ks, truth = np.arange(1, 41), (test["sex"] == model.classes_[1]).to_numpy()
    posteriors = np.array([np.exp(log_posterior(once + (k - 1) * height)) for k in ks])
    sure, right = posteriors.max(axis=2).mean(axis=1), (posteriors.argmax(axis=2) == truth).mean(axis=1)

    def draw(k: float) -> Picture:
        picture, at = Picture(410), int(k) - 1
        spread = Axes(picture, 70, 50, 520, 315, ylim=(0, 0.6))
        ticks = {share: f"{share:.0%}" for share in (0, 0.2, 0.4, 0.6)}
        spread.frame(_("The posteriors of the test adults"), _("P(male | height)"), [0, 0.5, 1], yticks=ticks)
        for tenth, share in enumerate(np.histogram(posteriors[at, :, 1], 10, (0, 1))[0] / len(test)):
            spread.bar(tenth / 10 + 0.005, tenth / 10 + 0.095, 0, share, colours(model.classes_)[tenth >= 5])
            picture.text(spread.x(tenth / 10 + 0.05), spread.y(share) - 12, f"{share:.0%}", 17)
        axes = Axes(picture, 630, 50, 1075, 315, (1, 40), (0.5, 1), log_x=True)
        ticks = {share: label for share, label in PERCENT.items() if share >= 0.5}
        axes.frame(_("How sure, and how often right?"), _("copies of height"), [1, 2, 5, 10, 20, 40], yticks=ticks)
        axes.upright(k, GREY)
        entries = [(_("sure {share:.1%}", share=sure[at]), GOLD), (_("right {share:.1%}", share=right[at]), INDIGO)]
        for shares, (_name, ink) in zip((sure, right), entries, strict=True):
            axes.curve(ks, shares, ink)
            axes.marker(k, shares[at], ink)
        charts.legend(picture, 850, 392, entries)
        picture.summary = f"k = {k:g}: " + ", ".join(name for name, _ink in entries)
        return picture

    return Panel(draw, {"k": slider(_("copies of height"), 1, 1, 40, 1)})


def reliability(model: NaiveBayes, test: pd.DataFrame, spam: Any = None) -> Picture:
    """Group the test e-mails by the P(spam) that the filter gives them, and compare that with the truth."""
    picture, ink, readings = Picture(420), SPAM_COLOURS[1], []
    trial = Trial(model, test, spam)
    said = model.predict_proba(trial.rows)[:, trial.spam]
    edges = [0.01, 0.5, 0.99]
    names = [_("under 1%"), _("1% to 50%"), _("50% to 99%"), _("over 99%")]
    axes = Axes(picture, 80, 65, 1070, 305, charts.slots(len(names)))
    axes.frame("", xticks=charts.slot_ticks(names), yticks=PERCENT)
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
