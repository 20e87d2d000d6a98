"""The controls that ask about a small table: a value for each feature, or a choice of two features."""

from collections.abc import Callable, Hashable
from typing import Any

import ipywidgets as widgets
import traitlets

from nbcore.display.messages import _
from nbcore.display.texts import inert
from nbcore.drawing.picture import Picture, redrawable
from nbcore.panels.example import Ask, Example
from nbcore.panels.panel import Panel


class Menu(widgets.Dropdown):
    """Its `choice` may be None, and 1 is not taken for True, since the widget holds only a position."""

    def __init__(self, label: str, names: list[str], choices: list[Any]) -> None:
        super().__init__(options=list(zip(names, range(len(names)), strict=True)), description=inert(label))
        self.choices = choices

    @property
    def choice(self) -> Any:
        return self.choices[self.value]


class Question(widgets.HBox):
    """A menu for each feature. `value` maps every feature to one of its values, or to None for "not known"."""

    value = traitlets.Any()

    def __init__(self, example: Example, ask: Ask) -> None:
        self.example = example
        self.description = ", ".join(map(example.name, example.features))
        self.menus = {
            feature: Menu(example.name(feature), [*example.names(feature), "?"], [*values, None])
            for feature, values in example.values.items()
        }
        super().__init__(list(self.menus.values()))
        self.add_class("nbcore-group")
        self.value = ask
        for feature, menu in self.menus.items():
            menu.observe(lambda change, feature=feature: self._picked(feature, change.owner.choice), "value")

    @traitlets.validate("value")
    def _completed(self, proposal: Any) -> dict[Hashable, Any]:
        return (self.value or self.example.first_values()) | self.example.asked(proposal.value, {}, "")

    @traitlets.observe("value")
    def _show(self, _change: object) -> None:
        for feature, menu in self.menus.items():
            menu.value = menu.choices.index(self.value[feature])

    def _picked(self, feature: Hashable, value: Any) -> None:
        self.value = {feature: value}


def menu_of(label: str, example: Example, choices: list[Any], value: Any) -> widgets.Dropdown:
    """Of features or of classes."""
    return widgets.Dropdown(options=[(example.name(each), each) for each in choices], value=value, description=label)


def on_two_features(example: Example, ask: Ask, draw: Callable[[Any, Any], Picture]) -> Picture | Panel:
    """`draw(down, across)`, with menus for those two if there is a choice. With a lone feature, `down` is None."""
    features = list(dict.fromkeys([*ask, *example.features]))  # those asked about come first
    down, across = features[:2] if len(features) > 1 else (None, features[0])
    if len(example.features) <= 2:
        return redrawable(draw)(down, across)
    menus = {
        "down": menu_of(_("down"), example, example.features, down),
        "across": menu_of(_("across"), example, example.features, across),
    }

    def keep_apart(change: Any) -> None:
        for menu in menus.values():
            if menu is not change.owner and menu.value == change.new:
                menu.value = change.old

    for menu in menus.values():
        menu.observe(keep_apart, "value")
    return Panel(draw, menus)


class ExamplePanel(Panel):
    """A panel with a Question called `ask`. In `set`, a keyword that names a feature goes to that."""

    def set(self, **values: Any) -> Picture:
        for name in values.keys() - self.controls.keys():
            if name in self.controls["ask"].menus:
                values["ask"] = {**values.get("ask", {}), name: values.pop(name)}
        return super().set(**values)
