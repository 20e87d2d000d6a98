"""Covers a panel while the kernel does not answer it.

With a kernel that has stopped or is busy, the controls still move, over a picture that no longer belongs to them.
Only the browser can notice that. So it copies each move into a hidden box's placeholder, Python writes ANSWERED there
when it has dealt with the move, and panel.css shows a notice when anything else stays there for a second.
"""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets

ANSWERED = "nbcore has answered"


class Watchdog(widgets.Text):
    """In Python the placeholder never changes, so sending it is the answer."""

    def __init__(self) -> None:
        self.sources: list[tuple[Any, str]] = []  # a widget, and the name of what moves in it
        self.links: list[Any] = []
        self.last_moved: tuple[Any, str] = (self, "value")
        super().__init__(placeholder=ANSWERED, description=ANSWERED)
        self.add_class("nbcore-watchdog")

    def watch(self, parts: Sequence[Any]) -> None:
        """Watch those of the `parts` that a user can move, and no others."""
        self._unlink()
        movable = widgets.IntSlider | widgets.FloatSlider | widgets.Text | widgets.ToggleButton | widgets.Checkbox
        self.sources = [(part, "index") for part in parts if isinstance(part, widgets.Dropdown)]
        self.sources += [(part, "value") for part in parts if isinstance(part, movable)]
        for part, name in self.sources:
            part.observe(self._moved, name)
        # A new link copies its source at once. The last one copies ANSWERED, so that is how the box starts.
        sources = [*self.sources, (self, "description")]
        self.links = [widgets.jsdlink(source, (self, "placeholder")) for source in sources]

    def _moved(self, change: Any) -> None:
        self.last_moved = change.owner, change.name
        self.send_state("placeholder")

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """The copy of a move has come. That proves nothing: another thread may read it while the move itself waits.

        But a handle that has gone away and come back is no move to Python, and needs its answer here.
        """
        if sync_data.get("placeholder") == getattr(*self.last_moved):
            self.send_state("placeholder")

    def _unlink(self) -> None:
        for link in self.links:
            link.close()

    def close(self) -> None:
        self._unlink()
        super().close()
