"""The sliders that the panels have in common, and their stops."""

from collections.abc import Iterable
from typing import Any

from nbcore.display.messages import _
from nbcore.panels.panel.controls import Slider


def steps(low: float, high: float, step: float) -> list[float]:
    return [round(low + step * n, 10) for n in range(round((high - low) / step) + 1)]


def slider(label: str, value: float, low: float, high: float, step: float) -> Slider:
    """A slider with even steps."""
    return Slider(label, value, steps(low, high, step))


def decades(low: float, high: float) -> list[float]:
    """Round numbers from low to high, ten to each power of ten."""
    steps = (float(f"{step}e{power}") for power in range(-5, 6) for step in (1, 1.25, 1.6, 2, 2.5, 3, 4, 5, 6, 8))
    return [step for step in steps if low <= step <= high]


def in_order(values: Iterable[Any]) -> list[Any]:
    """The distinct values as a slider stops at them: names first, then numbers."""
    return sorted(set(values), key=lambda value: (not isinstance(value, str), value))


def mail_controls(m: float, p: Any, ms: Any = (), ps: Any = ()) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    """Sliders for the e-mails that start at m and p and also stop at `ms` and `ps`, and their presets."""
    sliders = {
        "m": Slider("m", m, in_order([0, *decades(0.1, 10_000), *ms])),
        "p": Slider("p", p, in_order(["pooled", *decades(0.0001, 0.5), *ps])),
    }
    return sliders, {_("No smoothing"): {"m": 0}, _("Laplace"): {"m": 2, "p": 0.5}}
