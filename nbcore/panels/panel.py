"""The one live-panel mechanism: some controls, and a function from their values to a picture."""

import json
import threading
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import display

from nbcore.display.colours import GREY, ZERO
from nbcore.display.explanation import Explanation
from nbcore.display.messages import _, language, speaking
from nbcore.display.stills import WIDGET_VIEW
from nbcore.drawing import font
from nbcore.drawing.picture import WIDTH, Picture
from nbcore.panels.controls import Button, close, parts
from nbcore.panels.slider import Slider
from nbcore.panels.watchdog import Watchdog

Preset = Mapping[str, Any] | Callable[[], Mapping[str, Any]]
_homes: dict[Panel, tuple[str, str]] = {}  # the cell, and the run of it, that made each open panel


class Panel:
    """Shows `draw(**values)`, and draws again whenever a control changes.

    `presets` are buttons that set several controls at once, to given values or to those that a function returns.
    With them, even with none, comes a Reset button.
    A panel keeps the language that it was made in.
    """

    def __init__(
        self,
        draw: Callable[..., Picture],
        controls: Mapping[str, Any],
        presets: Mapping[str, Preset] | None = None,
    ) -> None:
        self.draw, self.controls, self.language = draw, dict(controls), language()
        self._lock, self._paused = threading.RLock(), False  # callbacks may come on another thread than the cell's
        self.picture = draw(**self.values)
        self.view = widgets.HTML(self.picture.svg())
        self.presets = dict(presets or {})
        presets = {**presets, _("Reset"): self.values} if presets is not None else {}
        self.buttons = {label: Button(label, partial(self._apply, preset)) for label, preset in presets.items()}
        for control in controls.values():
            control.observe(self.refresh, "value")
        self.sliders = [control for control in controls.values() if isinstance(control, Slider)]
        boxes = self.arrange()
        self.watchdog = Watchdog()
        self.watchdog.watch([*parts(box) for box in boxes])
        notice = _("The kernel has stopped or is busy, so this picture is out of date.")
        style = _style(notice + "\n" + _("If no cell is running, choose Kernel → Restart Kernel and Run All Cells."))
        self.widget = widgets.VBox([style, *boxes, self.watchdog]).add_class("nbcore-panel")
        self._replace_earlier_runs()

    def arrange(self) -> list[Any]:
        """The widgets from top to bottom. With presets, the sliders get a row to themselves."""
        if not self.buttons:
            return [widgets.HBox(list(self.controls.values())), self.view]
        menus = [control for control in self.controls.values() if control not in self.sliders]
        return [widgets.HBox([*menus, *self.buttons.values()]), widgets.HBox(self.sliders), self.view]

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
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **values: Any) -> Picture:
        """Move some controls, and draw once."""
        if unknown := values.keys() - self.controls.keys():
            message = _("This panel has no control called {name!r}.", name=min(unknown))
            raise ValueError(message + " " + _("Use only these: {columns}.", columns=list(self.controls)))
        with self.paused():
            for name, value in values.items():
                self.controls[name].value = value
        self.picture.panel = self
        return self.picture

    def _apply(self, preset: Preset) -> None:
        self.set(**(preset() if callable(preset) else preset))

    @property
    def why(self) -> Explanation | None:
        """The calculation on show, if the panel classifies something."""
        return self.picture.why

    def save(self, path: str | Path) -> None:
        """Write the picture on show as the .svg, .pdf or .png file that `path` names."""
        self.picture.save(path)

    @contextmanager
    def paused(self) -> Iterator[None]:
        with self._lock, speaking(self.language):
            was_paused, self._paused = self._paused, True
            try:
                yield
            finally:
                self._paused = was_paused
                self.refresh()

    def refresh(self, _change: object = None) -> None:
        with self._lock, speaking(self.language):
            if self._paused:
                return
            try:
                self.picture = self.draw(**self.values)
            except (Exception, KeyboardInterrupt) as error:  # Jupyter would hide it, and leave a stale picture up
                self.picture = failure(str(error) or type(error).__name__, self.picture.height)
            self.view.value = self.picture.svg()
            for slider in self.sliders:
                slider.complaint.value = ""

    def still(self) -> Picture:
        """The picture, with a line in place of the controls."""
        still = Picture(self.picture.height + 32)
        still.marks, still.summary = list(self.picture.marks), self.picture.summary
        names = ", ".join(control.description for control in self.controls.values())
        with speaking(self.language):
            caption = _("A still picture. Choose Run → Run All Cells, and you can change: {controls}.", controls=names)
        still.text(WIDTH / 2, still.height - 14, caption, 17, GREY, room=WIDTH)
        return still

    def _ipython_display_(self) -> None:
        """One output holds the widget and the still, so a viewer with no widgets shows the still."""
        data, metadata = self.still()._repr_mimebundle_()
        data[WIDGET_VIEW] = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        display(data, metadata={**metadata, "nbcore": "panel"}, raw=True)

    def close(self) -> None:
        """Free the widgets, and the data that `draw` holds: IPython's `Out` keeps the panel itself."""
        with self._lock:  # wait for a frame that is being drawn; later ones find the panel paused
            self._paused = True
            if hasattr(self, "widget"):
                self.widget.children = self.widget.children[1:]  # all panels share the style
                close(self.widget)
            for name in vars(self).keys() - {"_lock", "_paused", "language"}:
                delattr(self, name)
            _homes.pop(self, None)


def failure(message: str, height: int) -> Picture:
    picture = Picture(height)
    picture.summary = _("This cannot be drawn: {reason}", reason=message)
    picture.text(WIDTH / 2, height / 2, picture.summary, 22, ZERO, room=WIDTH - 20)
    return picture


@cache
def _style(notice: str) -> widgets.HTML:
    """One widget for all panels, so that the font goes to the browser once."""
    encoded = b64encode(font.FILE.read_bytes()).decode()
    face = f"@font-face {{font-family: nbcore; src: url(data:font/otf;base64,{encoded})}}"
    quoted = json.dumps(notice, ensure_ascii=False).replace("\\n", "\\A ")
    rules = Path(__file__).with_suffix(".css").read_text()
    html = f"<style>{face}.nbcore-watchdog::before {{content: {quoted} !important}}{rules}</style>"
    return widgets.HTML(html).add_class("nbcore-style")
