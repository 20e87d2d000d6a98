"""The classifier, with scikit-learn's conventions."""

import copy
from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from nbcore.messages import _
from nbcore.model.counts import Counts, Encoded, count
from nbcore.model.estimate import Setting, require_known, settings
from nbcore.model.explanation import Explanation
from nbcore.model.feature import Feature
from nbcore.model.inputs import as_labels, as_table, factorize
from nbcore.model.scores import add_column, log_posterior, verdicts

PICKLE_FORMAT = 1


class Rows(NamedTuple):
    """Rows that a model has read once, so that it and its `smoothed` copies can score them again and again."""

    counts: Counts
    columns: list[Encoded]


class NaiveBayes:
    """Naive Bayes with the m-estimate, for any mix of categories, texts and measurements.

    m: the weight of the prior guess, in imaginary rows: a number, or {column: number}.
    p: the prior guess: "pooled", "uniform", a number, or {column: {value: prior}}.
    kinds: {column: "category" | "words" | "gaussian"}; the columns not named are guessed.
    """

    def __init__(self, m: Any = 1, p: Any = "pooled", kinds: Mapping[Any, str] | None = None) -> None:
        self.m = m
        self.p = p
        self.kinds = kinds

    def fit(self, X: Any, y: Any) -> Self:
        """Count. Smoothing waits until a question is asked."""
        counts = count(X, y, self.kinds)[0]
        self._check(counts)
        self.counts_ = counts
        self.classes_ = counts.classes
        self.kinds_ = {feature.name: feature.kind for feature in counts.features}
        self.n_features_in_ = len(counts.features)
        return self

    def smoothed(self, m: Any = None, p: Any = None) -> Self:
        """A new model on the same counts, with another m or p."""
        model = copy.copy(self).set_params(m=self.m if m is None else m, p=self.p if p is None else p)
        model._check(self._fitted())
        return model

    def encode(self, X: Any) -> Rows:
        """Read rows once. The `predict` methods and `score` take the result in place of X."""
        counts = self._fitted()
        if isinstance(X, Rows):
            if X.counts is not counts:
                raise ValueError(_("X was encoded by a model with other counts. Encode it again."))
            return X
        table = self._named(X)
        if missing := [name for name in self.kinds_ if name not in table]:
            raise ValueError(_("X lacks the column {name!r}. Add it; its cells may be blank.", name=missing[0]))
        columns = ((feature, factorize(table[feature.name])) for feature in counts.features)
        return Rows(counts, [Encoded(column.codes, feature.encode(column.values)) for feature, column in columns])

    def predict_joint_log_proba(self, X: Any) -> np.ndarray:
        """log(prior * likelihood) by [row, class]; -inf for a true zero."""
        counts, columns = self.encode(X)
        log_scores = np.tile(np.log(counts.sizes / counts.sizes.sum()), (len(columns[0].codes), 1))
        for (feature, setting), column in zip(self._smoothing(counts), columns, strict=True):
            add_column(log_scores, feature.log_likelihood(column.values, [setting])[..., 0], column.codes)
        return log_scores

    def predict_log_proba(self, X: Any) -> np.ndarray:
        return log_posterior(self.predict_joint_log_proba(X))

    def predict_proba(self, X: Any) -> np.ndarray:
        """The posterior by [row, class]; NaN where every class scores 0."""
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: Any) -> np.ndarray:
        """Each row's class: the first one in a tie, and None where every class scores 0."""
        best = verdicts(self.predict_joint_log_proba(X))
        return self.classes_[best] if (best >= 0).all() else np.append(self.classes_.astype(object), [None])[best]

    def score(self, X: Any, y: Any) -> float:
        """Accuracy. A row with no verdict counts as wrong."""
        classes, labels = as_labels(y, X.columns[0].codes if isinstance(X, Rows) else X)
        return float(np.mean(self.predict(X) == classes[labels]))

    def table(self, column: Hashable, asked: Any = None) -> pd.DataFrame:
        """P(value | class), with values down and classes across. A number for p belongs to the value `asked`."""
        smoothing = {feature.name: (feature, setting) for feature, setting in self._smoothing(self._fitted())}
        require_known("column", [column], list(smoothing))
        feature, setting = smoothing[column]
        return feature.table(setting, asked).set_axis(self.classes_, axis="columns")

    def explain(self, row: Any) -> Explanation:
        """The worked calculation for one row: a mapping, a Series, a list of cells, or a lone text."""
        counts = self._fitted()
        if isinstance(row, pd.DataFrame):
            if len(row) != 1:
                raise ValueError(_("explain takes one row. Pick one, as in X.iloc[0]."))
            row = row.astype(object).iloc[0]
        if not isinstance(row, Mapping | pd.Series):
            row = self._named([list(row) if pd.api.types.is_list_like(row) else [row]]).astype(object).iloc[0]
        require_known("row", list(row.keys()), list(self.kinds_))
        why = Explanation(counts.classes, counts.sizes, [], [])
        for feature, setting in self._smoothing(counts):
            if pd.api.types.is_list_like(value := row.get(feature.name)):
                raise ValueError(_("explain takes one row. Pick one, as in X.iloc[0]."))
            if pd.isna(value):
                why.left_out.append(_("{name} is blank.", name=feature.name))
            else:
                factors, notes = feature.explain(value, setting)
                why.factors += factors
                why.left_out += notes
        return why

    def _named(self, X: Any) -> pd.DataFrame:
        """Columns match by name; where either side has no names, they match by position."""
        table = as_table(X)
        numbered = list(range(len(self.kinds_)))
        unnamed = not isinstance(X, pd.DataFrame) and list(table) == list(range(table.shape[1]))
        if not unnamed and (list(self.kinds_) != numbered or set(table) <= set(numbered)):
            require_known("X", list(table), list(self.kinds_))
            return table
        if table.shape[1] != len(self.kinds_):
            raise ValueError(
                _(
                    "X must be a list of rows, as in [[...], [...]], each with one cell for each of {columns}.",
                    columns=list(self.kinds_),
                )
            )
        return table.set_axis(list(self.kinds_), axis="columns")

    def _fitted(self) -> Counts:
        if not hasattr(self, "counts_"):
            raise ValueError(_("This model has counted nothing yet. Call fit(X, y) first."))
        return self.counts_

    def _smoothing(self, counts: Counts) -> list[tuple[Feature, Setting]]:
        names = [feature.name for feature in counts.features]
        return list(zip(counts.features, settings(self.m, self.p, names), strict=True))

    def _check(self, counts: Counts) -> None:
        """Raise now, not at the first prediction, if m or p does not suit the columns."""
        for feature, setting in self._smoothing(counts):
            if isinstance(setting.p, Mapping):
                feature.table(setting, None)

    def __repr__(self) -> str:
        kinds = getattr(self, "kinds_", self.kinds)
        return f"NaiveBayes(m={self.m!r}, p={self.p!r}, kinds={kinds!r})"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "format": PICKLE_FORMAT}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state.pop("format", 1) > PICKLE_FORMAT:
            raise ValueError(_("This model was saved by a newer version of nbcore. Upgrade nbcore to open it."))
        vars(self).update(state)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {"m": self.m, "p": self.p, "kinds": self.kinds}

    def set_params(self, **params: Any) -> Self:
        if unknown := params.keys() - self.get_params().keys():
            raise ValueError(_("NaiveBayes has no parameter {name!r}. Use m, p or kinds.", name=min(unknown)))
        vars(self).update(params)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags  # only scikit-learn calls this

        inputs = InputTags(categorical=True, string=True, allow_nan=True)
        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags(), input_tags=inputs)
