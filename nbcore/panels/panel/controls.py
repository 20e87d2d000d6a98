"""Controls as plain values. `inputs.py` makes JupyterLab's widgets of them, and the web edition its own.

Each has a `label` and a value to `start` with. `checked(value, before)` gives the value that it takes, or refuses it.
"""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import takewhile
from numbers import Real
from typing import Any

import numpy as np

from nbcore.display.messages import _
from nbcore.display.notation import as_written, exact
from nbcore.exercises.answers import read

type Control = Slider | Menu | Menus | Edits | TextBox
type Values = dict[str, Any]  # by the controls' names
type Move = Mapping[str, Any] | Callable[[Values], Mapping[str, Any]]  # new values, or a function of the present ones


@dataclass(frozen=True)
class Slider:
    """The handle moves over `stops`: any names first, then numbers in rising order.

    Its value is one of the names, or any number from the first to the last; a whole one, if all the stops are ints.
    It may also be one of the `words`, which have no stop, and may each have a button.
    With `by_class`, which refuses a bad one, it may also be {class: number}.
    """

    label: str
    start: Any
    stops: Sequence[Any]
    words: Sequence[str] = ()
    buttons: bool = False
    by_class: Callable[[Any], object] | None = None

    @cached_property
    def names(self) -> list[str]:
        return list(takewhile(lambda stop: isinstance(stop, str), self.stops))

    @cached_property
    def numbers(self) -> np.ndarray:
        return np.array(self.stops[len(self.names) :])

    def checked(self, value: Any, before: Any = None) -> Any:
        low, high, named = self.numbers[0], self.numbers[-1], [*self.names, *self.words]
        whole = self.numbers.dtype.kind == "i"
        if value in named:
            return value
        if self.by_class and isinstance(value, Mapping):
            self.by_class(value)
            return frozendict(value)
        if isinstance(value, Real) and low <= value <= high and (float(value).is_integer() or not whole):
            return int(float(value)) if whole else float(value)
        limits = {"name": self.label, "low": as_written(low), "high": as_written(high)}
        if whole:
            message = _("{name} takes a whole number from {low} to {high}.", **limits)
        else:
            message = _("{name} takes a number from {low} to {high}, such as 0.5 or 1/3.", **limits)
        if named:
            message += " " + _("Or: {names}.", names=", ".join(map(as_written, named)))
        raise ValueError(message)

    def typed(self, text: str) -> Any:
        """A name, or a number such as 2.67, 8/3 or 50%."""
        for name in [*self.names, *self.words]:
            if text.casefold() in (name.casefold(), as_written(name)):
                return name
        answer = read(text)
        if answer is None or not math.isfinite(answer.value):
            return self.checked(text)
        return self.checked(float(Fraction(exact(answer.number))))  # just what the readout will show

    def is_on_track(self, value: Any) -> bool:
        return isinstance(value, Real) or value in self.names

    def position(self, value: Any) -> int:
        """Where the handle belongs. A number between two stops keeps it off the ends, so that a drag can reach them."""
        if value in self.names:
            return self.names.index(value)
        nearest = int(np.abs(self.numbers - value).argmin())
        if self.numbers[nearest] != value:
            nearest = min(max(nearest, 1), len(self.numbers) - 2)
        return len(self.names) + nearest


@dataclass(frozen=True)
class Measure(Slider):
    """A measurement in a question: any number, even beyond the ends, or None for "not known".

    It is one of a `Menus`. The web edition offers only its `choices`.
    """

    choices: Sequence[float] = ()

    def name(self, choice: float | None) -> str:
        return as_written(choice)

    def checked(self, value: Any, before: Any = None) -> Any:
        return value  # the question that it is part of has read it

    def typed(self, text: str) -> Any:
        return None if text == "?" else text


@dataclass(frozen=True)
class Menu:
    label: str
    start: Any
    choices: Sequence[Any]
    names: Sequence[str]

    def name(self, choice: Any) -> str:
        return self.names[self.choices.index(choice)]

    def checked(self, value: Any, before: Any = None) -> Any:
        if value not in self.choices:
            message = _("{name} cannot be {value!r}.", name=self.label, value=value)
            raise ValueError(message + " " + _("Use only these: {columns}.", columns=list(self.choices)))
        return self.choices[self.choices.index(value)]


@dataclass(frozen=True)
class Menus:
    """Several menus with one value, {key: choice}. A move may name only some of the keys."""

    label: str
    menus: Mapping[Hashable, Menu | Measure]
    read: Callable[[Any], Mapping[Hashable, Any]] = dict  # spells a move's choices as the menus do
    distinct: bool = False  # to take another menu's choice is to swap with it
    shown_by: str = ""  # the name of a Menu of the keys. Only the menu that it picks is shown
    samples: Sequence[Mapping[Hashable, Any]] = ()  # for the web edition, if it cannot offer every combination

    @property
    def start(self) -> dict[Hashable, Any]:
        return {key: menu.start for key, menu in self.menus.items()}

    def checked(self, value: Any, before: Any) -> dict[Hashable, Any]:
        after = dict(before)
        for key, choice in self.read(value).items():
            if key not in self.menus:
                raise ValueError(_("This panel has no control called {name!r}.", name=key))
            choice = self.menus[key].checked(choice)
            if self.distinct:
                after |= {other: after[key] for other in after if after[other] == choice}
            after[key] = choice
        return after


@dataclass(frozen=True)
class Edits:
    """Menus that act when something is picked. `menus(values)` gives each one's prompt, and its {name: new value}."""

    label: str
    start: Any
    menus: Callable[[Values], Mapping[str, Mapping[str, Any]]]
    samples: Callable[[Values], Mapping[str, Any]] | None = None  # the web edition's one menu, the present value first

    def checked(self, value: Any, before: Any = None) -> Any:
        return value


@dataclass(frozen=True)
class TextBox:
    """Where nothing can be typed, as in the web edition, its own words and those on `offer` can be picked."""

    label: str
    start: str
    offer: str = ""

    def checked(self, value: Any, before: Any = None) -> str:
        return str(value)
