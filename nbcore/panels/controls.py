"""What any panel needs of its widgets: a button, and a way to walk and to free them."""

from collections.abc import Callable, Iterator
from typing import Any

import ipywidgets as widgets


class Button(widgets.ToggleButton):
    """Stays down until Python has answered. Unlike a plain button's click, that is a move which the watchdog sees."""

    def __init__(self, label: str, action: Callable[[], object]) -> None:
        super().__init__(description=label)
        self.observe(lambda change: self._pressed(action) if change.new else None, "value")

    def _pressed(self, action: Callable[[], object]) -> None:
        self.value = False
        action()

    def click(self) -> None:
        self.value = True


def parts(widget: Any) -> Iterator[Any]:
    """A widget, and all that it holds."""
    for child in getattr(widget, "children", ()):
        yield from parts(child)
    yield widget


def close(widget: Any) -> None:
    for part in parts(widget):
        part.unobserve_all()
        for model in (part.layout, getattr(part, "style", None), part):
            if model is not None:
                model.close()
