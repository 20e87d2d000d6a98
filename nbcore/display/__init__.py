"""Explanations, numbers and messages as people read them. Nothing here knows the model."""
