"""Covers a panel while the kernel does not answer it.

With a kernel that has stopped or is busy, the controls still move, over a picture that no longer belongs to them.
Only the browser can notice that. So it copies each move into a hidden box, which Python empties, and panel.css shows
a notice when the box stays full for a second.
"""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets
import traitlets


class Watchdog(widgets.Text):
    value = traitlets.Any("").tag(sync=True, echo_update=False)

    def __init__(self) -> None:
        self.links: list[Any] = []
        super().__init__()
        self.add_class("nbcore-watchdog")

    def watch(self, parts: Sequence[Any]) -> None:
        """Watch those of the `parts` that a user can move, and no others."""
        self._unlink()
        sources = [(part, "index") for part in parts if isinstance(part, widgets.Dropdown)]
        movable = widgets.IntSlider | widgets.FloatSlider | widgets.Text | widgets.ToggleButton | widgets.Checkbox
        sources += [(part, "value") for part in parts if isinstance(part, movable)]
        # A new link copies its source at once. The last one copies an empty text, so the box starts empty.
        self.links = [widgets.jsdlink(source, (self, "value")) for source in [*sources, (self, "description")]]

    @traitlets.observe("value")
    def _answer(self, _change: object) -> None:
        self.value = ""

    def _unlink(self) -> None:
        for link in self.links:
            link.close()

    def close(self) -> None:
        self._unlink()
        super().close()
