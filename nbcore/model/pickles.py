"""Opening a model that an earlier version pickled. It goes on predicting what it did then.

A pickle names its classes and functions by their modules: NaiveBayes, Learnt, Counted, Table, Bells, Values, Vocabulary
and what splits texts. If one of those moves or changes, raise FORMAT and add a step here.
"""

import sys
from collections import namedtuple
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from nbcore import bayes
from nbcore.display.messages import _
from nbcore.model.tokens import runs
from nbcore.model.training import Counted, Learnt
from nbcore.model.values import Values
from nbcore.model.vocabulary import Vocabulary

FORMAT = 3

# Formats 1 and 2 had a class for each kind of column. These stand in for them, so that pickle can read them.
_COLUMNS = ["categories.Categories", "feature.Ignored", "gaussian.Gaussian", "options.Options"]
_COLUMNS += ["words.WordCounts", "words.WordPresence", "words.Words"]
_COUNTS = namedtuple("_COUNTS", ["classes", "sizes", "features"])
for _path, _stand_in in {**dict.fromkeys(_COLUMNS, SimpleNamespace), "counts.Counts": _COUNTS}.items():
    _module, _dot, _name = f"nbcore.model.{_path}".rpartition(".")
    setattr(sys.modules.setdefault(_module, ModuleType(_module)), _name, _stand_in)


def upgraded(state: dict[str, Any]) -> dict[str, Any]:
    version = state.pop("format", 1)
    if version > FORMAT:
        raise ValueError(_("This model was saved by a newer version of nbcore. Upgrade nbcore to open it."))
    if old := state.pop("counts_", None):
        kinds, counted, measured, bells = state["kinds_"], {}, [], []
        for column, (name, kind) in zip(old.features, kinds.items(), strict=True):
            column = _from_format_1(kind, column) if version == 1 else column
            if kind == "gaussian":
                measured.append(name)
                bells.append([column.mean, column.variance])
            elif kind != "ignored":
                table = bayes.Table(np.ascontiguousarray(column.counts.T), column.totals[:, None])
                counted[name] = Counted(kind, column.values if kind == "category" else column.vocabulary, table)
        mean, variance = np.reshape(bells, (-1, 2, len(old.classes))).transpose(1, 2, 0)
        state["learnt_"] = Learnt(old.classes, old.sizes, kinds, counted, measured, bayes.Bells(mean, variance))
    return {"alpha": None, "priors": None} | state


def _from_format_1(kind: str, old: Any) -> Any:
    """As format 2 has it."""
    if kind == "category":
        return SimpleNamespace(values=Values(old.values), counts=old.counts, totals=old.totals)
    if kind == "words":
        numbers = {word: number for word, number in old.vocabulary.items() if number > 0}
        counts = old.counts[old.pattern[list(numbers.values())]]
        return SimpleNamespace(vocabulary=Vocabulary(numbers, runs), counts=counts, totals=old.totals)
    own = bayes.Spread(*old.moments[:, :-1])
    mean, variance = bayes.bells(own, bayes.Spread(*old.moments[:, -1]))
    all_equal = (own.size > 1) & (own.squares == 0)  # such a class had the floor, and not the column's variance
    return SimpleNamespace(mean=mean, variance=np.where(all_equal, 1e-9 * variance, variance))
