"""The helper behind the naive Bayes lecture."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from nbcore.display.messages import set_language

if TYPE_CHECKING:
    from nbcore.model.classifier import NaiveBayes
    from nbcore.model.leave_one_out import leave_one_out
    from nbcore.model.tuning import tune
    from nbcore.reading import read_table
    from nbcore.spam import report

__all__ = ["NaiveBayes", "leave_one_out", "read_table", "report", "set_language", "tune"]

# Imported on first use: the Jupyter server loads this package too, and has no use for pandas.
_HOMES = {
    "NaiveBayes": "model.classifier",
    "leave_one_out": "model.leave_one_out",
    "read_table": "reading",
    "report": "spam",
    "tune": "model.tuning",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'nbcore' has no attribute {name!r}")
    return getattr(import_module(f"nbcore.{_HOMES[name]}"), name)
