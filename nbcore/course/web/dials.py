"""A panel's controls as a web page offers them. Each has a short list of positions, so that all can be recorded."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import permutations, product
from typing import Any

import ipywidgets as widgets
import numpy as np

from nbcore.display.messages import _
from nbcore.display.notation import as_written
from nbcore.model.tokens import words
from nbcore.panels.common import in_order
from nbcore.panels.example_controls import Question
from nbcore.panels.panel import Panel
from nbcore.panels.row_editor import RowEditor
from nbcore.panels.slider import Slider
from nbcore.panels.spam_filter import WordBox

MOST_QUESTIONS, MOST_ROWS_TO_ADD, MOST_WORDS = 36, 16, 8
MOST_MARKS, MOST_FOR_A_QUESTION = 600_000, 60_000  # in all of a panel's frames, which sets the size of its files
Values = dict[str, Any]


@dataclass
class Dial:
    kind: str  # "menu", "range" or "toggle"
    label: str
    names: list[str]
    choices: list[Any]
    start: int
    apply: Callable[[Values, Any], None]  # puts a choice among the values that the panel draws
    control: str = ""  # for a slider: its name in the panel
    words: list[str] = field(default_factory=list)  # its last choices, which only a button reaches
    group: str = ""  # for a word: the label of its text box


def dials_of(panel: Panel, wanted: Mapping[str, list[Any]]) -> list[Dial]:
    """The menus first. A slider's stops include those `wanted`. A control of an unknown kind stays as it is."""
    controls, menus, others = dict(panel.controls), [], []
    if "feature" in controls and "ask" in controls:
        menus.append(_one_value(controls.pop("feature").value, controls.pop("ask")))
    if "down" in controls and "across" in controls:
        menus.append(_two_features(controls.pop("down"), controls.pop("across")))
    for name, control in controls.items():
        if isinstance(control, Question):
            menus += _question(control)
        elif isinstance(control, RowEditor) and not panel.sliders:  # with sliders too, there would be too many frames
            menus.append(_rows(control))
        elif isinstance(control, WordBox):
            others += _words(name, control)
        elif isinstance(control, widgets.Dropdown):
            names, choices = zip(
                *(each if isinstance(each, tuple) else (each, each) for each in control.options), strict=True
            )
            menus.append(
                Dial("menu", control.description, [*map(str, names)], [*choices], control.index, _setter(name))
            )

    questions = math.prod(len(dial.choices) for dial in menus + others)
    frames = min(MOST_FOR_A_QUESTION, MOST_MARKS // questions) // max(len(panel.picture.marks), 120)
    frames = max(frames, 16)
    sliders = {name: control for name, control in controls.items() if isinstance(control, Slider)}
    found: dict[str, Dial] = {}
    for name in sorted(sliders, key=lambda name: len(sliders[name].stops)):  # a short one leaves more to the others
        most = round(frames ** (1 / (len(sliders) - len(found))))
        found[name] = _slider(name, sliders[name], most, wanted.get(name, []))
        frames = max(frames // len(found[name].choices), 2)
    return menus + others + [found[name] for name in sliders]


def _setter(name: str) -> Callable[[Values, Any], None]:
    return lambda values, choice: values.update({name: choice})


def _slider(name: str, slider: Slider, most: int, wanted: Iterable[Any]) -> Dial:
    """The roundest stop in each of `most` stretches of the track, the ends, and the lecture's moments."""
    numbers = slider.stops[len(slider.names) :]
    moments = [slider.value, numbers[0], numbers[-1], *slider.names]
    moments += map(slider.checked, wanted)
    stops = [stop for stop in moments if stop not in slider.words]
    for stretch in np.array_split(np.array(numbers), min(most, len(numbers))):
        if not set(stretch.tolist()) & set(stops):
            stops.append(min(stretch.tolist(), key=_roughness))
    named = [word for word in slider.words if word in moments]
    choices = in_order(stops) + named
    names = [*map(as_written, choices)]
    return Dial("range", slider.description, names, choices, choices.index(slider.value), _setter(name), name, named)


def _roughness(number: float) -> tuple[int, bool]:
    digits = f"{abs(number):e}".partition("e")[0].replace(".", "").rstrip("0")
    return len(digits), not digits.endswith("5")


def _question(question: Question) -> list[Dial]:
    """A menu for each feature. If that makes too many questions: one menu, of this question and some rows."""
    example, asked = question.example, question.value
    choices = {name: list(dict.fromkeys([*values, asked[name]])) for name, values in example.values.items()}
    if math.prod(map(len, choices.values())) > MOST_QUESTIONS:
        rows = list(dict.fromkeys([tuple(asked.values()), *(row[:-1] for row in example.rows)]))
        rows = rows[: max(4, 240 // sum(map(len, choices.values())) // len(example.classes))]  # large frames, so fewer
        questions = [dict(zip(asked, row, strict=True)) for row in rows]
        return [Dial("menu", _("question"), [*map(example.listed, rows)], questions, 0, _setter("ask"))]

    def apply(name: Any, values: Values, choice: Any) -> None:
        values["ask"] = values["ask"] | {name: choice}

    return [
        Dial(
            "menu", example.name(name), [*map(example.name, each)], each, each.index(asked[name]), partial(apply, name)
        )
        for name, each in choices.items()
    ]


def _one_value(feature: Any, question: Question) -> Dial:
    example = question.example
    pairs = [(name, value) for name, values in example.values.items() for value in values]
    pairs = list(dict.fromkeys([*pairs, (feature, question.value[feature])]))
    names = [f"{example.name(name)} = {example.name(value)}" for name, value in pairs]

    def apply(values: Values, pair: tuple[Any, Any]) -> None:
        values.update(feature=pair[0], ask=values["ask"] | dict([pair]))

    return Dial("menu", _("question"), names, pairs, pairs.index((feature, question.value[feature])), apply)


def _two_features(down: widgets.Dropdown, across: widgets.Dropdown) -> Dial:
    pairs = list(permutations(down.options, 2))
    choices = [{"down": first[1], "across": second[1]} for first, second in pairs]
    start = choices.index({"down": down.value, "across": across.value})
    return Dial("menu", _("features"), [f"{a[0]} × {b[0]}" for a, b in pairs], choices, start, dict.update)


def _rows(editor: RowEditor) -> Dial:
    """One row more, or one fewer. Any question can be added if there are few, and else the one first asked."""
    example, now = editor.example, editor.value
    questions = [tuple(editor.question.value.values())]
    if math.prod(map(len, example.values.values())) <= MOST_ROWS_TO_ADD:
        questions += product(*example.values.values())
    changed = {_("as they are"): now}
    for question, label in product(questions, example.classes):
        name = _("add {row} as {label}", row=example.listed(question), label=example.name(label))
        changed[name] = (*now, (*question, label))
    for row in editor.remove.choices[1:16]:
        at = len(now) - 1 - now[::-1].index(row)  # the newest such row
        changed[_("remove {row}", row=example.listed(row))] = now[:at] + now[at + 1 :]
    return Dial("menu", _("the rows"), list(changed), list(changed.values()), 0, _setter("rows"))


def _words(name: str, box: WordBox) -> list[Dial]:
    """A toggle for each word on offer, or a slider if it may be repeated. Any other words of the text stay."""

    def apply(word: str, values: Values, times: int) -> None:
        values[name] = " ".join([*(each for each in words(values[name]) if each != word), *[word] * times])

    dials = []
    for word, most in list(box.offer.items())[:MOST_WORDS]:
        times, start = list(range(most + 1)), words(box.value).count(word)
        kind, label = ("toggle", word) if most == 1 else ("range", f"“{word}”")
        names = [f"× {each}" for each in times]
        dials.append(Dial(kind, label, names, times, min(start, most), partial(apply, word), group=box.description))
    return sorted(dials, key=lambda dial: dial.kind == "range")
