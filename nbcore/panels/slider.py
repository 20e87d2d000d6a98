"""A slider whose readout takes any number that is typed into it.

ipywidgets' own readouts snap a typed number to the nearest stop, read 8/3 as 8, or never send it at all.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from itertools import takewhile
from typing import Any

import ipywidgets as widgets
import numpy as np
import traitlets

from nbcore.display.messages import _, language, speaking
from nbcore.display.notation import as_written, exact
from nbcore.display.texts import as_html, inert, shorten
from nbcore.exercises.answers import read


class Slider(widgets.HBox):
    """The handle moves over `stops`: any names first, then numbers in rising order.

    `value` is one of the names, or any number from the first to the last; a whole one, if all the stops are ints.
    It may also be one of the `words`, which have no stop: the handle then fades, and stays where it is.
    """

    value = traitlets.Any()

    def __init__(self, label: str, value: Any, stops: Iterable[Any], words: Iterable[str] = ()) -> None:
        self.description, self.language, self.words = label, language(), list(words)
        label = inert(label)
        self.track = widgets.IntSlider(description=label, readout=False)
        # The value shows as the placeholder of an empty box, so that what is typed replaces it.
        self.readout = widgets.Text(description=label, continuous_update=False).add_class("nbcore-readout")
        self.complaint = widgets.HTML().add_class("nbcore-complaint")
        super().__init__([self.track, self.readout, self.complaint])
        self.add_class("nbcore-slider")
        self.set_stops(stops, value)
        self.track.observe(self._dragged, "value")
        self.readout.observe(self._typed, "value")

    def set_stops(self, stops: Iterable[Any], value: Any) -> None:
        self.stops = list(stops)
        self.names = list(takewhile(lambda stop: isinstance(stop, str), self.stops))
        self.numbers = np.array(self.stops[len(self.names) :])
        self.track.max = len(self.stops) - 1
        self.value = value
        self._show()

    @traitlets.validate("value")
    def _proposed(self, proposal: Any) -> Any:
        return self.checked(proposal.value)

    def checked(self, value: Any) -> Any:
        low, high = self.numbers[0], self.numbers[-1]
        whole = self.numbers.dtype.kind == "i"
        if value in self.names + self.words:
            return value
        if not isinstance(value, str) and low <= value <= high and (value == int(value) or not whole):
            return int(value) if whole else float(value)
        limits = {"name": self.description, "low": as_written(low), "high": as_written(high)}
        if whole:
            message = _("{name} takes a whole number from {low} to {high}.", **limits)
        else:
            message = _("{name} takes a number from {low} to {high}, such as 0.5 or 1/3.", **limits)
        if self.names or self.words:
            message += " " + _("Or: {names}.", names=", ".join(map(as_written, self.names + self.words)))
        raise ValueError(message)

    def _position(self) -> int:
        """Where the handle belongs. A number between two stops keeps it off the ends, so that a drag can reach them."""
        if self.value in self.names:
            return self.names.index(self.value)
        nearest = int(np.abs(self.numbers - self.value).argmin())
        if self.numbers[nearest] != self.value:
            nearest = min(max(nearest, 1), len(self.numbers) - 2)
        return len(self.names) + nearest

    @traitlets.observe("value")
    def _show(self, _change: object = None) -> None:
        if self.value in self.words:
            self.add_class("nbcore-faded")
        else:
            self.remove_class("nbcore-faded")
            self.track.value = self._position()
        with speaking(self.language):
            self.readout.placeholder = as_written(self.value)

    def _dragged(self, change: Any) -> None:
        if self.value in self.words or change.new != self._position():
            self.value = self.stops[change.new]

    def _typed(self, change: Any) -> None:
        self.readout.value = ""
        if text := change.new.strip():
            with speaking(self.language):
                try:
                    self.value = self._read(text)
                    self.complaint.value = ""
                except ValueError as error:
                    self.complaint.value = as_html(f"“{shorten(text, 12)}”? {error}")

    def _read(self, text: str) -> Any:
        """A name, or a number such as 2.67, 8/3 or 50%. Anything else comes back as it is."""
        for name in self.names + self.words:
            if text.casefold() in (name.casefold(), as_written(name)):
                return name
        answer = read(text)
        if answer is None or not math.isfinite(answer.value):
            return text
        return float(Fraction(exact(answer.number)))  # just what the readout will show
