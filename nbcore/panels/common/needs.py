"""What a panel needs of its data, and the error if it does not get it."""

from typing import Any

import pandas as pd

from nbcore.display.messages import _
from nbcore.model.classifier import NaiveBayes
from nbcore.model.inputs import as_table, require_known


def require(holds: bool, panel: str, needs: str) -> None:
    if not holds:
        raise ValueError(_("panels.{panel} needs {needs}.", panel=panel, needs=needs))


def require_texts(panel: str, *tables: pd.DataFrame) -> None:
    for table in tables:
        fits = isinstance(table, pd.DataFrame) and {"text", "label"} <= set(table) and table["text"].count() >= 4
        require(fits, panel, _("a table of four rows or more, with columns called text and label"))


def features_and_label(table: pd.DataFrame, label: Any) -> tuple[list[Any], Any]:
    """Unless it is named, the label is the column that is called so, or else the last one."""
    if not isinstance(table, pd.DataFrame) or table.empty:
        raise ValueError(_("This panel needs a DataFrame with a row for each example. read_table makes one of a file."))
    columns = list(as_table(table))
    if label is None and table.attrs.get("label") in columns:
        label = table.attrs["label"]
    if label is None:
        label = next((name for name in columns if str(name).casefold() in ("label", "레이블", "라벨")), columns[-1])
    require_known("label", [label], columns)
    return [column for column in columns if column != label], label


def require_filter(panel: str, model: NaiveBayes) -> None:
    fits = len(model.prior()) == 2 and list(model.kinds_.values()) in (["words"], ["counts"])
    require(fits, panel, _("a model of one column of texts, with two classes"))
