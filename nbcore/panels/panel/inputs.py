"""JupyterLab's widgets for each kind of control. They keep no value: they report moves, and `show` what they get."""

from collections.abc import Callable, Iterator
from typing import Any

import ipywidgets as widgets

from nbcore.display.messages import language, speaking
from nbcore.display.notation import as_written
from nbcore.display.texts import as_html, inert, shorten
from nbcore.panels.panel.controls import Control, Edits, Menu, Menus, Slider, TextBox, Values

type Report = Callable[[Any], None]


def input_for(control: Control, report: Report) -> Any:
    kinds = {Menu: MenuInput, Menus: MenusInput, Edits: EditsInput, TextBox: TextInput}
    return (SliderInput if isinstance(control, Slider) else kinds[type(control)])(control, report)


class SliderInput(widgets.HBox):
    """ipywidgets' own readouts snap a typed number to the nearest stop, read 8/3 as 8, or never send it at all."""

    def __init__(self, control: Slider, report: Report) -> None:
        self.control, self.report, self.language = control, report, language()
        self.track = widgets.IntSlider(description=inert(control.label), readout=False)
        # The value shows as the placeholder of an empty box, so that what is typed replaces it.
        self.readout = widgets.Text(description=inert(control.label), continuous_update=False)
        self.complaint = widgets.HTML().add_class("nbcore-complaint")
        super().__init__([self.track, self.readout.add_class("nbcore-readout"), self.complaint])
        self.add_class("nbcore-slider")
        self.track.observe(lambda change: report(self.control.stops[change.new]), "value")
        self.readout.observe(self._typed, "value")

    def show(self, control: Slider, value: Any, _values: Values) -> None:
        self.control, self.track.max = control, len(control.stops) - 1
        self.readout.placeholder, self.complaint.value = as_written(value), ""
        if not control.is_on_track(value):  # the handle fades where it is
            self.add_class("nbcore-faded")
        else:
            self.remove_class("nbcore-faded")
            self.track.value = control.position(value)

    def _typed(self, change: Any) -> None:
        self.readout.value = ""
        if text := change.new.strip():
            with speaking(self.language):
                try:
                    self.report(self.control.typed(text))
                except ValueError as error:
                    self.complaint.value = as_html(f"“{shorten(text, 12)}”? {error}")


class MenuInput(widgets.Dropdown):
    """The widget holds only a position, so a choice may be None."""

    def __init__(self, control: Menu, report: Report) -> None:
        super().__init__(
            options=[(name, at) for at, name in enumerate(control.names)], description=inert(control.label)
        )
        self.observe(lambda change: report(control.choices[change.new]), "value")

    def show(self, control: Menu, value: Any, _values: Values) -> None:
        self.value = control.choices.index(value)


class MenusInput(widgets.HBox):
    def __init__(self, control: Menus, report: Report) -> None:
        def menu_for(key: Any) -> Any:
            return input_for(control.menus[key], lambda choice: report({key: choice}))

        self.menus = {key: menu_for(key) for key in control.menus}
        super().__init__(list(self.menus.values()))
        self.add_class("nbcore-group")

    def show(self, control: Menus, value: Any, values: Values) -> None:
        for key, menu in self.menus.items():
            menu.show(control.menus[key], value[key], values)
            menu.layout.display = "none" if control.shown_by and key != values[control.shown_by] else None


class EditsInput(widgets.HBox):
    children: Any

    def __init__(self, _control: Edits, report: Report) -> None:
        super().__init__()
        self.report, self.outcomes = report, list[list[Any]]()
        self.add_class("nbcore-group").add_class("nbcore-edits")

    def show(self, control: Edits, _value: Any, values: Values) -> None:
        offered = control.menus(values)
        self.outcomes = [list(options.values()) for options in offered.values()]
        self.children = self.children or [self._menu(number) for number in range(len(offered))]
        for menu, (prompt, options) in zip(self.children, offered.items(), strict=True):
            menu.index = 0 if menu.options else None
            menu.options, menu.disabled = (prompt, *options), not options
            menu.index = 0

    def _menu(self, number: int) -> widgets.Dropdown:
        menu = widgets.Dropdown()
        menu.observe(lambda change: change.new and self.report(self.outcomes[number][change.new - 1]), "index")
        return menu


class TextInput(widgets.Text):
    def __init__(self, control: TextBox, report: Report) -> None:
        super().__init__(description=inert(control.label))
        self.observe(lambda change: report(change.new), "value")

    def show(self, _control: TextBox, value: str, _values: Values) -> None:
        self.value = value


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
