"""`NaiveBayes`: bayes.py for tables and labels, in the manner of scikit-learn."""

import copy
from collections.abc import Hashable, Iterator, Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
lazy from sklearn.exceptions import NotFittedError  # scikit-learn is slow to import, and seldom needed
lazy from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

from nbcore import bayes
from nbcore.display.explanation import Explanation
from nbcore.display.messages import _
from nbcore.model import arguments, explaining, pickles
from nbcore.model.arguments import Smoothing, guesses
from nbcore.model.inputs import TEXTS, as_labels, matching_columns, one_row, require_known
from nbcore.model.training import PRESENCE, Learnt, Rows, read_rows, train
from nbcore.model.values import Values

PARAMETERS = ["m", "p", "kinds", "alpha", "priors"]
_AT_A_TIME = 100_000  # measurements. So few stay in the processor's cache


class NaiveBayes:
    """Naive Bayes with the m-estimate, for any mix of categories, texts and measurements.

    m: the weight of the prior guess, in imaginary rows: a number, or {column: number}.
    p: the prior guess: "pooled", "uniform", a number, {class: number}, or {column: {value: prior}}.
    kinds: {column: "category" | "words" | "counts" | "options" | "gaussian" | "spike" | "ignored"}; others are guessed.
    alpha: in place of m and p, a number to add to every count.
    priors: {class: probability}, in place of the classes' shares of the rows.
    """

    search_: pd.DataFrame  # set by `tune`

    def __init__(
        self,
        m: Any = 1,
        p: Any = "pooled",
        kinds: Mapping[Any, str] | None = None,
        alpha: Any = None,
        priors: Mapping[Any, float] | None = None,
    ) -> None:
        self.m, self.p, self.kinds, self.alpha, self.priors = m, p, kinds, alpha, priors

    def fit(self, X: Any, y: Any) -> Self:
        """Count. Smoothing waits until a question is asked."""
        return self.use(train(X, y, self.kinds).learnt)

    def use(self, learnt: Learnt) -> Self:
        """Become the model of rows that have been counted already."""
        arguments.smoothings(learnt, self.m, self.p, self.alpha)  # so that a bad argument raises now, and not later
        arguments.prior(learnt, self.priors)
        self.learnt_, self.classes_, self.kinds_ = learnt, learnt.classes, learnt.kinds
        self.n_features_in_ = len(learnt.kinds)
        vars(self).pop("search_", None)  # what `tune` found was for other counts or arguments
        return self

    def smoothed(self, m: Any = None, p: Any = None, alpha: Any = None, priors: Any = None) -> Self:
        """A new model on the same counts. An argument that is not given stays as it is."""
        model = copy.copy(self)
        if alpha is not None:
            model.set_params(m=1, p="pooled", alpha=alpha)
        elif self.alpha is not None and (m is not None or p is not None):  # spell out what alpha stood for
            model.set_params(m={name: each.m for name, each in self.smoothings().items()}, p="uniform", alpha=None)
        given = {"m": m, "p": p, "priors": priors}
        model.set_params(**{name: value for name, value in given.items() if value is not None})
        return model.use(self._learnt())

    def smoothings(self) -> dict[Hashable, Smoothing]:
        """The m and p of each column that is counted."""
        return arguments.smoothings(self._learnt(), self.m, self.p, self.alpha)

    def prior(self) -> np.ndarray:
        """P(class): each class's share of the training rows, unless `priors` were given."""
        return arguments.prior(self._learnt(), self.priors)

    def predict_joint_log_proba(self, X: Any) -> np.ndarray:
        """The log of each score by [row, class]. A true zero is -inf."""
        return self._log_scores(X).T

    def predict_log_proba(self, X: Any) -> np.ndarray:
        return bayes.log_posterior(self._log_scores(X)).T

    def predict_proba(self, X: Any) -> np.ndarray:
        """The posterior by [row, class]; NaN where every class scores 0."""
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: Any) -> np.ndarray:
        """Each row's class: the first one in a tie, and None where every class scores 0."""
        best = bayes.verdicts(self._log_scores(X))
        if (best >= 0).all():
            return self.classes_[best]
        return np.where(best >= 0, self.classes_.astype(object)[best], np.array(None))

    def score(self, X: Any, y: Any) -> float:
        """Accuracy. A row with no verdict counts as wrong."""
        best = bayes.verdicts(self._log_scores(X))
        names, labels = as_labels(y, X, len(best))
        truth = Values(self.classes_).positions(names)[labels]
        return float(np.mean((best == truth) & (best >= 0)))

    def explain(self, row: Any) -> Explanation:
        """The worked calculation for one row: a mapping, a Series, a list of cells, or a lone text."""
        learnt = self._learnt()
        cells = dict.fromkeys(learnt.kinds) | one_row(row, learnt.kinds)
        return explaining.explain(cells, learnt, self.smoothings(), self.priors)

    def table(self, column: Hashable, asked: Any = None) -> pd.DataFrame:
        """P(value | class), with values down and classes across. A number for p belongs to the value `asked`."""
        require_known("column", [column], self._learnt().kinds)
        return explaining.table(column, asked, self.learnt_, self.smoothings())

    def encode(self, X: Any) -> Rows:
        """Read rows once. The `predict` methods and `score` take the result in place of X."""
        rows = self._read(X)
        return rows._replace(x=rows.x.copy())  # X may change later

    def _read(self, X: Any) -> Rows:
        learnt = self._learnt()
        if not isinstance(X, Rows):
            return read_rows(matching_columns(X, learnt.kinds), learnt)
        if X.learnt is not learnt:
            raise ValueError(_("X was encoded by a model with other counts. Encode it again."))
        return X

    def _log_scores(self, X: Any) -> np.ndarray:
        rows = self._read(X)
        return bayes.log_scores(self.prior(), _log_likelihoods(rows, self.smoothings()), rows.x.shape[1])

    def _learnt(self) -> Learnt:
        if not hasattr(self, "learnt_"):
            raise NotFittedError(_("This model has counted nothing yet. Call fit(X, y) first."))
        return self.learnt_

    # What scikit-learn, `repr` and `pickle` expect of a model.

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in PARAMETERS}

    def set_params(self, **params: Any) -> Self:
        for name in params.keys() - PARAMETERS:
            message = _("NaiveBayes has no parameter {name!r}.", name=name)
            raise ValueError(message + " " + _("Use only these: {columns}.", columns=PARAMETERS))
        vars(self).update(params)
        return self

    def __sklearn_tags__(self) -> Tags:
        inputs = InputTags(categorical=True, string=True, allow_nan=True)
        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags(), input_tags=inputs)

    def __repr__(self) -> str:
        params = self.get_params() | {"kinds": getattr(self, "kinds_", self.kinds)}
        shown = ["m", "p", "kinds"] if self.alpha is None else ["alpha", "kinds"]
        shown += [] if self.priors is None else ["priors"]
        return f"NaiveBayes({', '.join(f'{name}={params[name]!r}' for name in shown)})"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "format": pickles.FORMAT}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(pickles.upgraded(state))


def _log_likelihoods(rows: Rows, smoothings: Mapping[Hashable, Smoothing]) -> Iterator[np.ndarray]:
    """Each column's, by [class, row]. The measurements' come as one."""
    learnt, x = rows.learnt, rows.x
    for name, column in learnt.counted.items():
        cells, m, p = rows.counted[name], smoothings[name].m, guesses(column, smoothings[name].p)
        logs = bayes.log_likelihoods(column.table, m, p)
        if column.kind not in TEXTS:
            yield bayes.score_categories(logs, cells)
            continue
        scores = np.zeros((len(logs), x.shape[1]))  # a blank is left out
        if column.kind in PRESENCE:
            absent = bayes.log_likelihoods(bayes.absences(column.table), m, 1 - p)
            scores[:, cells.filled] = bayes.score_presence(logs, absent, cells.bags.sign(), np.ones(p.shape[-1]))
        else:
            scores[:, cells.filled] = bayes.score_words(logs, cells.bags)
        yield scores
    if learnt.measured:
        blocks = np.array_split(x, x.size // _AT_A_TIME + 1, axis=1)
        yield np.hstack([bayes.score_measurements(learnt.bells, block) for block in blocks])
