"""The parts that panels are made of."""

from nbcore.panels.common.sliders import slider

__all__ = ["slider"]
