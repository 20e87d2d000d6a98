"""Notebook 8: from the rows of someone's file to a label, features and results."""
