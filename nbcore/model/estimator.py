"""What scikit-learn, `repr` and `pickle` expect of a model. There is no naive Bayes here."""

from typing import Any, Self

import pandas as pd
lazy from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags  # only scikit-learn asks for these

from nbcore.display.messages import _
from nbcore.model import pickles

PARAMETERS = ("m", "p", "kinds", "alpha", "priors")


class Estimator:
    search_: pd.DataFrame  # set by `tune`

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in PARAMETERS}

    def set_params(self, **params: Any) -> Self:
        for name in params:
            if name not in PARAMETERS:
                message = _("NaiveBayes has no parameter {name!r}.", name=name)
                raise ValueError(message + " " + _("Use only these: {columns}.", columns=list(PARAMETERS)))
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        params = self.get_params()
        params["kinds"] = getattr(self, "kinds_", params["kinds"])
        shown = ["m", "p", "kinds"] if params["alpha"] is None else ["alpha", "kinds"]
        if params["priors"] is not None:
            shown.append("priors")
        return f"NaiveBayes({', '.join(f'{name}={params[name]!r}' for name in shown)})"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "format": pickles.FORMAT}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(pickles.upgraded(state))

    def __sklearn_tags__(self) -> Tags:
        inputs = InputTags(categorical=True, string=True, allow_nan=True)
        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags(), input_tags=inputs)
