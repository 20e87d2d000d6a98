"""Naive Bayes in three steps: count once (`counts`), smooth (`estimate`), score (`classifier`)."""
