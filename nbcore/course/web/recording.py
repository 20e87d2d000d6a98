"""Draw a panel at every position of its dials, and pack the frames for a web page."""

import gzip
import json
import math
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import reduce
from itertools import batched, product
from typing import Any

from nbcore.course.web.dials import Dial, dials_of
from nbcore.display.messages import _, speaking
from nbcore.drawing.marks import Shape, Text
from nbcore.drawing.picture import PHONE_WIDTH, WIDTH, Picture
from nbcore.drawing.svg import as_svg
from nbcore.panels.panel import Panel
from nbcore.panels.panel.controls import Values

type Layouts = Mapping[str, int]  # each one's width
WIDE, BOTH = {"wide": WIDTH}, {"wide": WIDTH, "narrow": PHONE_WIDTH}


def stills(picture: Picture, layouts: Layouts) -> dict[str, Any]:
    return {"stills": {layout: picture.at(width).svg() for layout, width in layouts.items()}}


def record(panel: Panel, stops: Mapping[str, list[Any]], layouts: Layouts) -> dict[str, Any]:
    """`stops` are values that its sliders must offer. Each of the menus' questions gets a file for each layout."""
    with speaking(panel.language):
        wanted = defaultdict(list, {name: [*map(_number, values)] for name, values in stops.items()})
        presets = _presets(panel, wanted)
        for _by, settings in presets.values():
            for name, value in (*setting.items() for setting in settings.values()):
                wanted[name].append(value)
        dials = dials_of(panel, wanted)
        numbers = {name: number for number, name in enumerate(panel.sliders, len(dials) - len(panel.sliders))}
        buttons = [_button(label, by, settings, dials, numbers) for label, (by, settings) in presets.items()]
        if panel.buttons:
            buttons.append({"label": _("Reset"), "by": None, "moves": [dict(enumerate(dial.start for dial in dials))]})
        split = sum(dial.kind == "menu" for dial in dials) if panel.sliders else 0
        in_a_file = math.prod(len(dial.moves) for dial in dials[split:])

        files, characters = {}, set[str]()
        for number, pictures in enumerate(batched(_frames(panel, dials), in_a_file, strict=True)):
            for layout, width in layouts.items():
                text = _as_json(picture.at(width) for picture in pictures)
                files[f"{layout}-{number}"] = pack(text)
                characters |= set(text)

        found = stills(panel.picture, layouts)
        if panel.whole:  # for paper, and for a browser with no scripts
            found["stills"]["whole"] = panel.whole_picture().svg()

    shown = ("kind", "label", "names", "start", "words", "group")
    return found | {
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
    for moves in product(*(dial.moves for dial in dials)):
        yield panel.draw(**reduce(panel.after, moves, panel.values))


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
        setting = preset(panel.values) if callable(preset) else preset
        if not setting.keys() <= panel.sliders.keys():
            continue
        presets[label] = None, {None: dict(setting)}
        if callable(preset) and (free := [name for name in panel.sliders if name not in setting]):
            by = free[0]
            every_stop = {panel.values[by], *panel.sliders[by].stops, *stops.get(by, ())}
            presets[label] = by, {stop: dict(preset(panel.values | {by: stop})) for stop in every_stop}
    return presets


def _button(
    label: str, by: str | None, settings: dict[Any, Values], dials: list[Dial], numbers: Mapping[str, int]
) -> dict[str, Any]:
    """`moves` holds {dial: position}: one in all, or one for each position of the dial `by`."""
    stops = {name: dials[number].stops for name, number in numbers.items()}
    moves = [
        {numbers[name]: stops[name].index(value) for name, value in settings[case].items()}
        for case in (stops[by] if by else [None])
    ]
    return {"label": label, "by": numbers[by] if by else None, "moves": moves}
