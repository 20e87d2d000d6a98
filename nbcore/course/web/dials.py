"""A panel's controls as a web page offers them. Each has a short list of positions, so that all can be recorded."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from nbcore.display.messages import _
from nbcore.display.notation import as_written
from nbcore.model.tokens import words
from nbcore.panels.common.sliders import in_order
from nbcore.panels.panel import Panel
from nbcore.panels.panel.controls import Edits, Measure, Menu, Menus, Move, Slider, TextBox, Values

MOST_QUESTIONS, MOST_WORDS = 36, 8
MOST_MARKS, MOST_FOR_A_QUESTION = 600_000, 60_000  # in all of a panel's frames, which sets the size of its files


class Dial(NamedTuple):
    kind: str  # "menu", "range" or "toggle"
    label: str
    names: Sequence[str]
    moves: Sequence[Move]  # one for each position
    start: int
    words: Sequence[str] = ()  # a slider's last positions, which only a button reaches
    stops: Sequence[Any] = ()  # a slider's value at each position
    group: str = ""  # for a word: the label of its text box


def dials_of(panel: Panel, wanted: Mapping[str, list[Any]]) -> list[Dial]:
    """The menus first. A slider's stops include those `wanted`."""
    values, marks = panel.values, max(len(panel.picture.marks), 120)
    choosers = [control.shown_by for control in panel.controls.values() if isinstance(control, Menus)]
    menus, others = list[Dial](), list[Dial]()
    for name, control in panel.controls.items():
        match control:
            case Menu() if name not in choosers:
                moves = [{name: choice} for choice in control.choices]
                menus.append(_menu(control.label, control.names, moves, {name: values[name]}))
            case Menus():
                for dial in _menus(name, control, values, marks):
                    (menus if dial.kind == "menu" else others).append(dial)
            case Edits() if control.samples:
                samples = control.samples(values)
                moves = [{name: value} for value in samples.values()]
                menus.append(_menu(control.label, list(samples), moves, moves[0]))
            case TextBox():
                others += _words(name, control, values[name])

    questions = math.prod(len(dial.moves) for dial in menus + others)
    frames, sliders = max(min(MOST_FOR_A_QUESTION, MOST_MARKS // questions) // marks, 16), panel.sliders
    found: dict[str, Dial] = {}
    for name in sorted(sliders, key=lambda name: len(sliders[name].stops)):  # a short one leaves more to the others
        most = round(frames ** (1 / (len(sliders) - len(found))))
        found[name] = _slider(name, sliders[name], values[name], most, wanted.get(name, []))
        frames = max(frames // len(found[name].moves), 2)
    return menus + others + [found[name] for name in sliders]


def _menu(label: str, names: Sequence[str], moves: Sequence[Values], start: Values) -> Dial:
    return Dial("menu", label, names, moves, moves.index(start))


def _menus(name: str, control: Menus, values: Values, marks: int) -> list[Dial]:
    """Menus that depend on each other become one. So do those with too many combinations, of which it has samples."""
    now, menus = values[name], control.menus
    offered = {key: [each for each in menus[key].choices if each is not None or now[key] is None] for key in menus}
    measures = [key for key in menus if isinstance(menus[key], Measure)]
    offered |= {key: sorted({*offered[key], now[key]}, key=lambda each: (each is None, each)) for key in measures}
    if by := control.shown_by:
        pairs = [(key, choice) for key in menus for choice in offered[key]]
        names = [f"{menus[key].label} = {menus[key].name(choice)}" for key, choice in pairs]
        moves = [{by: key, name: {key: choice}} for key, choice in pairs]
        return [_menu(_("question"), names, moves, {by: values[by], name: {values[by]: now[values[by]]}})]
    if not control.distinct and math.prod(map(len, offered.values())) <= MOST_QUESTIONS:
        dials = []
        for key, menu in menus.items():
            names, moves = [*map(menu.name, offered[key])], [{name: {key: one}} for one in offered[key]]
            kind = "range" if key in measures else "menu"
            dials.append(Dial(kind, menu.label, names, moves, offered[key].index(now[key])))
        return dials

    if control.distinct:
        combinations = list(permutations(next(iter(offered.values())), len(menus)))
    else:
        combinations = list(dict.fromkeys(tuple(each.values()) for each in [now, *control.samples]))
        del combinations[max(4, MOST_MARKS // marks // 300) :]  # leave the sliders a few hundred frames
    moves = [{name: dict(zip(menus, each, strict=True))} for each in combinations]
    texts = [[menu.name(one) for menu, one in zip(menus.values(), each, strict=True)] for each in combinations]
    names = [" × ".join(each) if control.distinct else f"({', '.join(each)})" for each in texts]
    return [_menu(control.label if control.distinct else _("question"), names, moves, {name: now})]


def _slider(name: str, slider: Slider, value: Any, most: int, wanted: Iterable[Any]) -> Dial:
    """The roundest stop in each of `most` stretches of the track, the ends, and the lecture's moments."""
    moments = [value, slider.stops[len(slider.names)], slider.stops[-1], *slider.names, *map(slider.checked, wanted)]
    stops = [stop for stop in moments if slider.is_on_track(stop)]
    for stretch in np.array_split(slider.numbers, min(most, len(slider.numbers))):
        if not set(stretch.tolist()) & set(stops):
            stops.append(min(stretch.tolist(), key=_roughness))
    named = [each for each in dict.fromkeys(moments) if not slider.is_on_track(each)]
    stops = in_order(stops) + named
    moves = [{name: stop} for stop in stops]
    return Dial("range", slider.label, [*map(as_written, stops)], moves, stops.index(value), named, stops)


def _roughness(number: float) -> tuple[int, bool]:
    digits = f"{abs(number):e}".partition("e")[0].replace(".", "").rstrip("0")
    return len(digits), not digits.endswith("5")


def _words(name: str, box: TextBox, text: str) -> list[Dial]:
    """A toggle for each word on offer, or a slider if it may be repeated. Any other words of the text stay."""

    def use(word: str, times: int, values: Values) -> Values:
        return {name: " ".join([*(each for each in words(values[name]) if each != word), *[word] * times])}

    dials, offer = [], Counter(words(box.start)) | Counter(words(box.offer))
    for word, most in list(offer.items())[:MOST_WORDS]:
        kind, label = ("toggle", word) if most == 1 else ("range", f"“{word}”")
        names, moves = zip(*((f"× {times}", partial(use, word, times)) for times in range(most + 1)), strict=True)
        dials.append(Dial(kind, label, names, moves, min(words(text).count(word), most), group=box.label))
    return sorted(dials, key=lambda dial: dial.kind == "range")
