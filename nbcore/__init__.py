"""The helper behind the naive Bayes lecture."""

# Lazy, because the Jupyter server loads this package too, and has no use for pandas.
lazy from nbcore.display.messages import set_language
lazy from nbcore.model.classifier import NaiveBayes
lazy from nbcore.model.leave_one_out import leave_one_out
lazy from nbcore.model.tuning import tune
lazy from nbcore.reading import read_table
lazy from nbcore.spam import report

__all__ = ["NaiveBayes", "leave_one_out", "read_table", "report", "set_language", "tune"]
