"""Self-checking exercises: the lecture's, one's own, and endless practice."""

from nbcore.exercises.comparing import SideBySide
from nbcore.exercises.exercise import Exercise
from nbcore.exercises.generator import Practice
from nbcore.exercises.problems import check

__all__ = ["Exercise", "Practice", "SideBySide", "check"]
