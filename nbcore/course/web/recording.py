"""Draw a panel at every position of its dials, and pack the frames for a web page."""

import gzip
import json
import math
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice, product
from typing import Any

from nbcore.course.web.dials import Dial, Values, dials_of
from nbcore.display.messages import _, speaking
from nbcore.drawing.marks import Shape, Text
from nbcore.drawing.picture import Picture, on_a_phone
from nbcore.drawing.svg import as_svg
from nbcore.panels.panel import Panel

Layouts = Mapping[str, bool]  # by name: whether it is for a phone
WIDE, BOTH = {"wide": False}, {"wide": False, "narrow": True}


def record(panel: Panel, stops: Mapping[str, list[Any]], layouts: Layouts) -> dict[str, Any]:
    """`stops` are values that its sliders must offer. Each of the menus' questions gets a file for each layout."""
    with speaking(panel.language):
        wanted = defaultdict(list, {name: [*map(_number, values)] for name, values in stops.items()})
        presets = _presets(panel, wanted)
        for _by, settings in presets.values():
            for name, value in (*setting.items() for setting in settings.values()):
                wanted[name].append(value)
        dials = dials_of(panel, wanted)
        buttons = [_button(label, by, settings, dials) for label, (by, settings) in presets.items()]
        if panel.buttons:
            buttons.append({"label": _("Reset"), "by": None, "moves": [dict(enumerate(dial.start for dial in dials))]})
        split = sum(dial.kind == "menu" for dial in dials) if panel.sliders else 0
        in_a_file = math.prod(len(dial.choices) for dial in dials[split:])

        files, stills, characters = {}, {}, set[str]()
        for layout, narrow in layouts.items():
            with on_a_phone(narrow):
                stills[layout], frames = panel.draw(**panel.values).svg(), _frames(panel, dials)
                for number in range(math.prod(len(dial.choices) for dial in dials[:split])):
                    text = _as_json(islice(frames, in_a_file))
                    files[f"{layout}-{number}"] = pack(text)
                    characters |= set(text)

    shown = ("kind", "label", "names", "start", "words", "group")
    return {
        "stills": stills,
        "files": files,
        "characters": "".join(sorted(characters)),
        "split": split,
        "dials": [{name: getattr(dial, name) for name in shown} for dial in dials],
        "buttons": buttons,
    }


def pack(text: str) -> str:
    return b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()


def _number(stop: Any) -> Any:
    """A cell's metadata gives a fraction as text."""
    return float(Fraction(stop)) if isinstance(stop, str) and "/" in stop else stop


def _frames(panel: Panel, dials: list[Dial]) -> Iterator[Picture]:
    """The last dial turns fastest."""
    for choices in product(*(dial.choices for dial in dials)):
        values = panel.values
        for dial, choice in zip(dials, choices, strict=True):
            dial.apply(values, choice)
        yield panel.draw(**values)


def _as_json(pictures: Iterator[Picture]) -> str:
    """Each distinct mark once, and each frame as its width, height and summary, then the numbers of its marks."""
    numbers: dict[Shape | Text, int] = {}
    frames = []
    for picture in pictures:
        marks = [numbers.setdefault(mark, len(numbers)) for mark in picture.marks]
        frames.append([picture.width, picture.height, picture.summary, *marks])
    return json.dumps({"marks": [*map(as_svg, numbers)], "frames": frames}, ensure_ascii=False, separators=(",", ":"))


def _presets(panel: Panel, stops: Mapping[str, list[Any]]) -> dict[str, tuple[str | None, dict[Any, Values]]]:
    """For each button: the slider on which its effect depends, if any, and the effect at each stop of that slider."""
    presets: dict[str, tuple[str | None, dict[Any, Values]]] = {}
    for label, preset in panel.presets.items():
        setting = preset() if callable(preset) else preset
        if not all(panel.controls[name] in panel.sliders for name in setting):
            continue
        presets[label] = None, {None: dict(setting)}
        free = [name for name, control in panel.controls.items() if control in panel.sliders and name not in setting]
        if callable(preset) and free:
            slider, settings = panel.controls[free[0]], {}
            before = slider.value
            with panel.paused():
                for stop in {before, *slider.stops, *stops.get(free[0], ())}:
                    slider.value = stop
                    settings[slider.value] = dict(preset())
                slider.value = before
            presets[label] = free[0], settings
    return presets


def _button(label: str, by: str | None, settings: dict[Any, Values], dials: list[Dial]) -> dict[str, Any]:
    """`moves` holds {dial: position}: one in all, or one for each position of the dial `by`."""
    numbers = {dial.control: number for number, dial in enumerate(dials)}
    cases = dials[numbers[by]].choices if by else [None]
    moves = [
        {numbers[name]: dials[numbers[name]].choices.index(value) for name, value in settings[case].items()}
        for case in cases
    ]
    return {"label": label, "by": numbers[by] if by else None, "moves": moves}
