"""Getting a lecturer's table and question ready for notebook 10."""

from pathlib import Path
from typing import Any

import pandas as pd

from nbcore.display.messages import _
from nbcore.model.inputs import require_known
from nbcore.panels.common.columns import can_be_shown
from nbcore.panels.common.example import MOST_FEATURES, Ask, Example
from nbcore.panels.common.needs import features_and_label
from nbcore.reading import read_table


def prepare(source: pd.DataFrame | str | Path, question: Ask, label: Any = None) -> tuple[pd.DataFrame, Ask, Ask]:
    """The part of a table that the pictures can show; the question, made whole; and a question that meets a zero.

    If the table has no zero, the last is the question again.
    """
    whole = source if isinstance(source, pd.DataFrame) else read_table(source)
    features, label = features_and_label(whole, label)
    require_known("question", list(question), features)
    shown = [name for name in features if name in question or can_be_shown(name, whole[name])]
    if len(shown) > MOST_FEATURES:
        shown = [name for name in shown if name in question] or shown[:MOST_FEATURES]
    if others := [str(name) for name in features if name not in shown]:
        print(_("Left out: {reasons}", reasons="; ".join(others)))
    table = whole.loc[whole[label].notna(), [*shown, label]]
    table.attrs["label"] = label

    example = Example.of_table(table, label, bells=True)
    ask = example.first_values() | example.checked(question)
    return table, ask, example.meeting_a_zero(ask) or ask
