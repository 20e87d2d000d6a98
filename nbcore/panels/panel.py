"""The one live-panel mechanism: some controls, and a function from their values to a picture."""

import json
import threading
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import display

from nbcore.drawing import font
from nbcore.drawing.picture import GREY, WIDTH, Picture
from nbcore.messages import _
from nbcore.notation import ZERO

_homes: dict["Panel", tuple[str, str]] = {}  # the cell, and the run of it, that made each open panel


class Panel:
    """Shows `draw(**values)`, and draws again whenever a control changes.

    `presets` are buttons that set several controls at once. `above` takes any further widgets.
    """

    def __init__(
        self,
        draw: Callable[..., Picture],
        controls: Mapping[str, Any],
        presets: Mapping[str, Mapping[str, Any]] | None = None,
        above: Sequence[Any] = (),
    ) -> None:
        self.draw, self.controls = draw, dict(controls)
        self._lock, self._paused = threading.RLock(), False  # callbacks may come on another thread than the cell's
        self.picture = draw(**self.values)
        self.view = widgets.HTML(self.picture.svg())
        self.buttons = {}
        for label, values in ({**presets, _("Reset"): self.values} if presets else {}).items():
            self.buttons[label] = widgets.Button(description=label)
            self.buttons[label].on_click(lambda _button, values=values: self.set(**values))
        for control in controls.values():
            control.observe(self.refresh, "value")
        rows = [[*controls.values(), *self.buttons.values()]]
        if presets:  # the sliders get a row to themselves
            sliders = [control for control in rows[0] if hasattr(control, "readout")]
            rows = [[control for control in rows[0] if control not in sliders], sliders]
        style = _style(_("The kernel has stopped. Run the notebook again to move this panel."))
        self.widget = widgets.VBox([style, *above, *map(widgets.HBox, rows), self.view])
        self.widget.add_class("nbcore-panel")
        self._replace_earlier_runs()

    def _replace_earlier_runs(self) -> None:
        """Close the panels that this cell made when it last ran."""
        request = getattr(get_ipython(), "parent_header", {})
        if cell := request.get("metadata", {}).get("cellId"):
            _homes[self] = cell, request["header"]["msg_id"]
            for panel, home in list(_homes.items()):
                if home[0] == cell and home != _homes[self]:
                    panel.close()

    @property
    def values(self) -> dict[str, Any]:
        values = {name: control.value for name, control in self.controls.items()}
        # The browser sends 10 as 10.000000000000002.
        return {name: round(value, 12) if isinstance(value, float) else value for name, value in values.items()}

    def set(self, **values: Any) -> Picture:
        """Move some controls, and draw once."""
        with self.paused():
            for name, value in values.items():
                self.controls[name].value = value
        return self.picture

    @contextmanager
    def paused(self) -> Iterator[None]:
        with self._lock:
            was_paused, self._paused = self._paused, True
            try:
                yield
            finally:
                self._paused = was_paused
                self.refresh()

    def refresh(self, _change: object = None) -> None:
        with self._lock:
            if self._paused:
                return
            try:
                self.picture = self.draw(**self.values)
            except (Exception, KeyboardInterrupt) as error:  # Jupyter would hide it, and leave a stale picture up
                self.picture = failure(str(error) or type(error).__name__, self.picture.height)
            self.view.value = self.picture.svg()

    def still(self) -> Picture:
        """The picture, with a line in place of the controls."""
        still = Picture(self.picture.height + 32)
        still.marks, still.summary = list(self.picture.marks), self.picture.summary
        names = ", ".join(control.description for control in self.controls.values())
        caption = _("A still picture. Run the cell to change: {controls}.", controls=names)
        still.text(WIDTH / 2, still.height - 14, caption, 17, GREY, room=WIDTH)
        return still

    def _ipython_display_(self) -> None:
        data, metadata = self.still()._repr_mimebundle_()
        display({**self.widget._repr_mimebundle_(), **data}, metadata={**metadata, "nbcore": "panel"}, raw=True)

    def close(self) -> None:
        """Free the widgets, and the data that `draw` holds: IPython's `Out` keeps the panel itself."""
        for child in self.widget.children[1:]:
            close(child)
        self.widget.children = []
        close(self.widget)
        vars(self).clear()
        _homes.pop(self, None)


def close(widget: Any) -> None:
    for child in getattr(widget, "children", ()):
        close(child)
    widget.unobserve_all()
    for part in (widget.layout, getattr(widget, "style", None), widget):
        if part is not None:
            part.close()


def failure(message: str, height: int) -> Picture:
    picture = Picture(height)
    picture.summary = _("This cannot be drawn: {reason}", reason=message)
    picture.text(WIDTH / 2, height / 2, picture.summary, 22, ZERO, room=WIDTH - 20)
    return picture


@cache
def _style(stopped: str) -> widgets.HTML:
    """One widget for all panels, so that the font goes to the browser once."""
    encoded = b64encode(font.FILE.read_bytes()).decode()
    face = f"@font-face {{font-family: nbcore; src: url(data:font/otf;base64,{encoded})}}"
    message = f".nbcore-panel {{--nbcore-stopped: {json.dumps(stopped, ensure_ascii=False)}}}"
    rules = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    return widgets.HTML(f"<style>{face}{message}{rules}</style>").add_class("nbcore-style")
