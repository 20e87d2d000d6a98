"""The one live-panel mechanism: some controls, and a function from their values to a picture."""

import json
import threading
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import display

from nbcore.display.colours import GREY, ZERO
from nbcore.display.explanation import Explanation
from nbcore.display.messages import _, language, speaking
from nbcore.display.notation import as_written
from nbcore.display.stills import WIDGET_VIEW
from nbcore.drawing import font
from nbcore.drawing.picture import Picture
from nbcore.drawing.words import Label
from nbcore.panels.panel.controls import Control, Menus, Move, Slider, Values
from nbcore.panels.panel.inputs import Button, close, input_for, parts
from nbcore.panels.panel.watchdog import Watchdog

_homes: dict[Panel, tuple[str, str]] = {}  # the cell, and the run of it, that made each open panel


class Panel:
    """Shows `draw(**values)`, and draws again whenever a control moves. It keeps the language that it was made in.

    `presets` are buttons that move several controls at once. With them, even with none, comes a Reset button.
    `whole` are the values for its still, if it starts by hiding what a class is to guess.
    """

    needs_python = False  # for more than drawing, so that the web edition can show only a still

    def __init__(
        self,
        draw: Callable[..., Picture],
        controls: Mapping[str, Control],
        presets: Mapping[str, Move] | None = None,
        whole: Values | None = None,
    ) -> None:
        if any(isinstance(control, widgets.Widget) for control in controls.values()):
            raise TypeError(_("A panel takes no ipywidgets. Use the controls in nbcore.panels.panel.controls."))
        self.draw, self.controls, self.whole, self.language = draw, dict(controls), whole, language()
        self._lock, self._paused = threading.RLock(), False  # callbacks may come on another thread than the cell's
        self.values: Values = {
            name: control.checked(control.start, control.start) for name, control in controls.items()
        }
        self.presets = dict(presets or {})
        for name, slider in self.sliders.items():
            self.presets |= {as_written(word): {name: word} for word in slider.words if slider.buttons}
        moves = self.presets | ({} if presets is None else {_("Reset"): self.values})
        self.buttons = {label: Button(label, partial(self._move, move)) for label, move in moves.items()}
        self.inputs = {name: input_for(control, partial(self._report, name)) for name, control in controls.items()}
        self.picture, self.view = draw(**self.values), widgets.HTML()
        self._show()
        boxes, self.watchdog = self.arrange(), Watchdog()
        self.watchdog.watch([*parts(box) for box in boxes])
        notice = _("The kernel has stopped or is busy, so this picture is out of date.")
        style = _style(notice + "\n" + _("If no cell is running, choose Kernel → Restart Kernel and Run All Cells."))
        self.widget = widgets.VBox([style, *boxes, self.watchdog]).add_class("nbcore-panel")
        self._replace_earlier_runs()

    @property
    def sliders(self) -> dict[str, Slider]:
        return {name: control for name, control in self.controls.items() if isinstance(control, Slider)}

    def arrange(self) -> list[Any]:
        """The widgets from top to bottom. With buttons, the sliders get a row to themselves."""
        if not self.buttons:
            return [widgets.HBox(list(self.inputs.values())), self.view]
        buttons = dict(self.buttons)
        for name, slider in self.sliders.items():
            self.inputs[name].children += tuple(
                buttons.pop(as_written(word)) for word in slider.words if slider.buttons
            )
        menus = [widget for name, widget in self.inputs.items() if name not in self.sliders]
        return [
            widgets.HBox([*menus, *buttons.values()]),
            widgets.HBox([*map(self.inputs.get, self.sliders)]),
            self.view,
        ]

    def _replace_earlier_runs(self) -> None:
        """Close the panels that this cell made when it last ran."""
        request = getattr(get_ipython(), "parent_header", {})
        if cell := request.get("metadata", {}).get("cellId"):
            _homes[self] = cell, request["header"]["msg_id"]
            for panel, home in list(_homes.items()):
                if home[0] == cell and home != _homes[self]:
                    panel.close()

    def after(self, values: Values, move: Move) -> Values:
        """The values after a move. It may name a control, or one menu of a control that has several."""
        values = dict(values)
        for name, value in (move(values) if callable(move) else move).items():
            if name not in self.controls:
                name, value = self._holder_of(name), {name: value}
            values[name] = self.controls[name].checked(value, values[name])
        return values

    def _holder_of(self, key: str) -> str:
        holders = {name: control.menus for name, control in self.controls.items() if isinstance(control, Menus)}
        for name, menus in holders.items():
            if key in menus:
                return name
        known = [*self.controls, *(key for menus in holders.values() for key in menus)]
        message = _("This panel has no control called {name!r}.", name=key)
        raise ValueError(message + " " + _("Use only these: {columns}.", columns=known))

    def set(self, /, **values: Any) -> Picture:
        """Move some controls, and draw once."""
        with self.paused():
            self.values = self.after(self.values, values)
        self.picture.panel = self
        return self.picture

    def _report(self, name: str, value: Any) -> None:
        self._move({name: value})

    def _move(self, move: Move) -> None:
        with self._lock:
            if not self._paused:  # or else it is no user who has moved the widget
                with self.paused():
                    self.values = self.after(self.values, move)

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
            self._show()

    def _show(self) -> None:
        self._paused = True
        try:
            for name, widget in self.inputs.items():
                widget.show(self.controls[name], self.values[name], self.values)
        finally:
            self._paused = False
        self.view.value = self.picture.svg()

    def whole_picture(self) -> Picture:
        """The picture, with all that a reader would otherwise need the controls to see."""
        with speaking(self.language):
            return self.draw(**self.values | self.whole) if self.whole else self.picture

    def still(self) -> Picture:
        """The picture, with a line in place of the controls."""
        names = ", ".join(control.label for control in self.controls.values())
        picture = self.whole_picture()
        with speaking(self.language):
            caption = _("A still picture. Choose Run → Run All Cells, and you can change: {controls}.", controls=names)
        still = Picture(picture.height)
        still.marks, still.summary = list(picture.marks), picture.summary
        still.add(Label(caption, 17, GREY))
        return still

    def _ipython_display_(self) -> None:
        """One output holds the widget and the still, so a viewer with no widgets shows the still."""
        data, metadata = self.still()._repr_mimebundle_()
        data["text/plain"] = self.picture.summary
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
    picture = Picture()
    picture.summary = _("This cannot be drawn: {reason}", reason=message)
    picture.write(picture.grow(height).inset(10, 0, 10), picture.summary, 22, ZERO)
    return picture


@cache
def _style(notice: str) -> widgets.HTML:
    """One widget for all panels, so that the font goes to the browser once."""
    encoded = b64encode(font.FILE.read_bytes()).decode()
    face = f"@font-face {{font-family: nbcore; src: url(data:font/otf;base64,{encoded})}}"
    quoted = json.dumps(notice, ensure_ascii=False).replace("\\n", "\\A ")
    rules, keys = (Path(__file__).with_name(name).read_text() for name in ("panel.css", "keys.js"))
    rules = f"{face}.nbcore-watchdog::before {{content: {quoted} !important}}{rules}"
    return widgets.HTML(f'<style onload="{escape(keys)}">{rules}</style>').add_class("nbcore-style")
