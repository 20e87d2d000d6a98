"""Opening a model that an earlier version pickled. It goes on predicting what it did then.

A pickle names the classes NaiveBayes, Counts, Vocabulary, Values and each kind of column, and the functions that split
texts, by their modules, so those must stay importable from there. When their attributes change, or the words that
a function finds, raise FORMAT and add a step here.
"""

from typing import Any

import numpy as np

from nbcore.display.messages import _
from nbcore.model.gaussian import VARIANCE_FLOOR, Spread, bells
from nbcore.model.tokens import runs
from nbcore.model.values import Values
from nbcore.model.vocabulary import Vocabulary

FORMAT = 2


def upgraded(state: dict[str, Any]) -> dict[str, Any]:
    version = state.pop("format", 1)
    if version > FORMAT:
        raise ValueError(_("This model was saved by a newer version of nbcore. Upgrade nbcore to open it."))
    if version == 1:
        state |= {"alpha": None, "priors": None}
        for feature in state["counts_"].features if "counts_" in state else ():
            if "sizes" in vars(feature):  # otherwise a smoothed copy in the same pickle has upgraded it
                feature.__dict__ = {"name": feature.name, **_from_format_1(feature.kind, vars(feature))}
    return state


def _from_format_1(kind: str, old: dict[str, Any]) -> dict[str, Any]:
    if kind == "category":
        values = Values(old["values"])
        return {"values": values, "number_of_values": len(values), "counts": old["counts"], "totals": old["totals"]}
    if kind == "words":
        numbers = {word: number for word, number in old["vocabulary"].items() if number > 0}
        counts = old["counts"][old["pattern"][list(numbers.values())]]
        return {"vocabulary": Vocabulary(numbers, runs), "counts": counts, "totals": old["totals"]}
    by_class = Spread(*old["moments"][:, None, :-1])
    mean, variance = bells(by_class)
    all_equal = (by_class.size > 1) & (by_class.squares == 0)  # such a class had the floor, not the column's variance
    return {"mean": mean[0], "variance": np.where(all_equal, VARIANCE_FLOOR * variance, variance)[0]}
