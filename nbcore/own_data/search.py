"""What the "Find the best" button finds, and what it says of that."""

from typing import Any, NamedTuple

import pandas as pd

from nbcore.display.messages import _
from nbcore.display.notation import as_written
from nbcore.model.tuning import tune
from nbcore.own_data.analysis import Analysis
from nbcore.own_data.tables import kind_names


class Found(NamedTuple):
    m: float
    p: Any
    kinds: dict[str, str]  # those that differ from the guesses
    sentences: list[str]


def find_best(analysis: Analysis) -> Found:
    """The best of `tune`'s settings that is one m and one p."""
    guessed = analysis.sheet.guessed
    fixed = {name: kind for name, kind in guessed.items() if kind == "options"}
    fixed |= dict.fromkeys(analysis.identifiers, "ignored") | analysis.chosen
    model = tune(analysis.X, analysis.y, {name: kind for name, kind in fixed.items() if name in analysis.kinds})
    tried = model.search_.to_dict("records")
    sizes = {column.V for column in model.learnt_.counted.values()} - {0}
    if model.alpha is not None and len(sizes) == 1:  # it is one m, since every column has as many values
        tried[0] |= {"m": model.alpha * sizes.pop(), "p": "uniform"}
    best = next(line for line in tried if isinstance(line["p"], str | float) and pd.notna(line["m"]))
    kinds = {name: kind for name, kind in best["kinds"].items() if kind != (guessed | fixed)[name]}

    m, p = as_written(best["m"]), as_written(best["p"])
    said = [_("tune tried {count} settings. The best: m = {m}, p = {p}.", count=len(tried), m=m, p=p)]
    if set(best["kinds"].values()) <= {"gaussian", "ignored"}:
        said = [_("The columns in use are all Gaussian, so m and p play no part.")]
    said += [f"{name} → {kind_names()[kind]}" for name, kind in kinds.items()]
    if (points := 100 * (tried[0]["accuracy"] - best["accuracy"])) > 0:
        said.append(
            _("Its own choice is {points:.1f} points better, but has another m or p for each column.", points=points)
        )
    return Found(best["m"], best["p"], kinds, said)
