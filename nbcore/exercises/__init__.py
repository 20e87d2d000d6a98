"""Self-checking exercises, and endless practice."""

from nbcore.exercises.generator import Practice
from nbcore.exercises.problems import check

__all__ = ["Practice", "check"]
