"""A spam filter's results, in the terms that its owner cares about."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from nbcore.messages import _
from nbcore.model.classifier import NaiveBayes
from nbcore.model.scores import verdicts
from nbcore.notation import term


def filter_rates(called: np.ndarray, spam: np.ndarray) -> dict[str, float]:
    """`called` is 1 for spam, 0 for good and -1 for no answer; `spam` is the truth."""
    return {
        _("right"): np.mean(called == spam),
        _("spam caught"): np.mean(called[spam] == 1),
        _("good mail blocked"): np.mean(called[~spam] == 1),
        _("no answer"): np.mean(called < 0),
    }


def report(test: pd.DataFrame, *models: NaiveBayes) -> pd.DataFrame:
    """Each model's results on the test e-mails, under those of calling everything good."""
    spam = (test["label"] == "spam").to_numpy()
    lines: dict[str, Mapping[str, Any]] = {_("call everything good"): filter_rates(np.zeros(len(test)), spam)}
    for model in models:
        name = f"m = {term(model.m)}, p = {term(model.p)}" if model.m else _("no smoothing")
        lines[name] = filter_rates(verdicts(model.predict_joint_log_proba(test[["text"]])), spam)
    return pd.DataFrame(lines).T.map("{:.1%}".format)
