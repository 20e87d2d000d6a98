"""Runs in a notebook's kernel during a build, where panels and exercises show themselves as data for a web page."""

import gc
import json
from typing import Any

from IPython import get_ipython
from IPython.display import display

from nbcore.course.web.recording import BOTH, WIDE, pack, record, stills
from nbcore.course.web.replies import replies, result
from nbcore.display.stills import RECORDED
from nbcore.drawing.picture import Picture
from nbcore.exercises.marking import Choice, Feedback, Key
from nbcore.panels.panel import Panel

stops: dict[str, list[Any]] = {}  # from the metadata of the cell that runs next


def start(for_phones: bool) -> None:
    layouts = BOTH if for_phones else WIDE
    gc.set_threshold(100_000)  # frames are millions of tuples, and none of them is garbage in a cycle

    def show_picture(picture: Picture) -> None:
        if picture.panel and getattr(picture.panel, "picture", None) is picture:  # the cell ends in `panel.set(...)`
            show_panel(picture.panel)
        else:
            show(stills(picture, layouts), picture.summary)

    def show_panel(panel: Panel) -> None:
        if panel.needs_python:
            show(stills(panel.picture, layouts) | {"needs_python": True}, panel.picture.summary)
        else:
            own = {name: values for name, values in stops.items() if name in panel.controls}
            show(record(panel, own, layouts), panel.picture.summary)

    def show_feedback(feedback: Feedback) -> None:
        if isinstance(key := feedback.key, Key | Choice):
            options = list(key.replies) if isinstance(key, Choice) else []
            show({"exercise": pack(json.dumps(replies(key))), "options": options, "result": result(key)}, feedback.text)
        elif key:  # to a function
            show({"needs_python": True, "result": result(key)}, feedback.text)
        else:
            display({"text/html": feedback._repr_html_()}, raw=True)

    printers = get_ipython().display_formatter.ipython_display_formatter
    printers.for_type(Panel, show_panel)
    printers.for_type(Picture, show_picture)
    printers.for_type(Feedback, show_feedback)


def show(recording: dict[str, Any], summary: str) -> None:
    display({RECORDED: recording, "text/plain": summary}, raw=True)
