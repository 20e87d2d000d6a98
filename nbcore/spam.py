"""A spam filter's results, in the terms that its owner cares about."""

from typing import Any

import numpy as np
import pandas as pd

from nbcore.bayes import verdicts
from nbcore.display.messages import _
from nbcore.display.notation import as_written
from nbcore.model.classifier import NaiveBayes
from nbcore.model.values import Values, category


class Trial:
    """A two-class model, read once against test e-mails that have a `label` column.

    `spam` names the class to be caught. It is needed unless one is called spam, or the two are 0 and 1.
    """

    def __init__(self, model: NaiveBayes, test: pd.DataFrame, spam: Any = None) -> None:
        classes = Values(model.classes_)
        self.spam = _spam_position(classes, spam)
        self.is_spam = _is_spam(test, classes, self.spam)
        columns = [name for name, kind in model.kinds_.items() if kind != "ignored"]
        if not set(columns) <= set(test):  # the model may have been fitted on bare texts or arrays
            columns = ["text"] if "text" in test and len(columns) == 1 else test.columns.drop("label").tolist()
        self.rows = model.encode(test[columns])

    def rates(self, model: NaiveBayes, deliver: bool = False) -> dict[str, float]:
        """For the model, or for any of its `smoothed` copies. To `deliver` is to take no answer for "good"."""
        best = verdicts(model.predict_joint_log_proba(self.rows).T)
        return _rates(best == self.spam, (best >= 0) | deliver, self.is_spam)


def report(test: pd.DataFrame, *models: NaiveBayes, spam: Any = None, deliver: bool = False) -> pd.DataFrame:
    """Each model's results on the test e-mails, under those of calling everything good.

    With `deliver`, a model that leaves some unanswered gets a second line, in which it lets those through.
    """
    classes = Values(models[0].classes_ if models else test["label"].unique())
    is_spam = _is_spam(test, classes, _spam_position(classes, spam))
    names = [_("call everything good")]
    lines = [_rates(np.zeros_like(is_spam), np.ones_like(is_spam), is_spam)]
    for position, model in enumerate(models, 1):
        name = _name(model)
        if sum(_name(other) == name for other in models) > 1:
            name = _("model {position}: {name}", position=position, name=name)
        names.append(name)
        trial = Trial(model, test, spam)
        lines.append(trial.rates(model))
        if deliver and lines[-1][_("no answer")]:
            names.append(_("{name} (no answer = good)", name=name))
            lines.append(trial.rates(model, deliver=True))
    return pd.DataFrame(lines, index=names).map("{:.1%}".format).replace("nan%", "–")


def _name(model: NaiveBayes) -> str:
    if model.alpha is not None:
        name = f"alpha = {as_written(model.alpha)}"
    else:
        name = f"m = {as_written(model.m)}, p = {as_written(model.p)}" if model.m else _("no smoothing")
    return _("{name}, word counts", name=name) if "counts" in model.kinds_.values() else name


def _rates(blocked: np.ndarray, answered: np.ndarray, is_spam: np.ndarray) -> dict[str, float]:
    def share(part: np.ndarray) -> float:
        return float(part.mean()) if len(part) else np.nan

    return {
        _("right"): share(answered & (blocked == is_spam)),
        _("spam caught"): share(blocked[is_spam]),
        _("good mail blocked"): share(blocked[~is_spam]),
        _("no answer"): share(~answered),
    }


def _is_spam(test: pd.DataFrame, classes: Values, spam: int) -> np.ndarray:
    codes, labels = pd.factorize(test["label"], use_na_sentinel=False)
    return np.array([classes.require(label, 'test["label"]') == spam for label in labels], dtype=bool)[codes]


def _spam_position(classes: Values, spam: Any) -> int:
    names = [category(name) for name in classes]
    if len(names) != 2:
        raise ValueError(_("A spam filter has two classes, not {count}.", count=len(names)))
    if spam is not None:
        return classes.require(spam, "spam")
    for usual in ("spam", "스팸", "junk"):
        if classes.position(usual) >= 0:
            return classes.position(usual)
    if min(classes.position(False), classes.position(True)) >= 0:  # 0 and 1 match these too
        return classes.position(True)
    raise ValueError(_("Which of {classes} is spam? Say so, as in spam={last!r}.", classes=names, last=names[-1]))
