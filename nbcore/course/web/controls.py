"""The forms of a panel and of an exercise. They stay hidden until the script has brought them to life."""

import json
from html import escape
from itertools import groupby
from typing import Any

from nbcore.display.messages import _


def controls(recording: dict[str, Any]) -> str:
    parts = []
    for group, dials in groupby(enumerate(recording["dials"]), key=lambda pair: pair[1]["group"]):
        parts += [f"<span>{escape(group)}:</span>"] * bool(group)
        parts += [_dial(number, dial) for number, dial in dials]
    parts += [f'<button type="button">{escape(button["label"])}</button>' for button in recording["buttons"]]
    return f'<form class="dials" autocomplete="off" hidden>{"".join(parts)}</form>'


def _dial(number: int, dial: dict[str, Any]) -> str:
    label, name = escape(dial["label"]), f'name="dial{number}"'
    if dial["kind"] == "toggle":
        return f'<label class="toggle"><input type="checkbox" {name}>{label}</label>'
    if dial["kind"] == "menu":
        options = "".join(f"<option>{escape(each)}</option>" for each in dial["names"])
        return f'<label><span>{label}</span><select {name} aria-label="{label}">{options}</select></label>'
    last = len(dial["names"]) - len(dial["words"]) - 1
    slider = f'<input type="range" {name} max="{last}" aria-label="{label}">'
    return f'<label class="slider"><span>{label}</span>{slider}<output></output></label>'


def exercise(replies: dict[str, Any]) -> str:
    if "options" in replies:
        fields = "".join(f'<button value="{escape(option)}">{escape(option)}</button>' for option in replies["options"])
    else:
        fields = f'<label>{_("Your answer")} <input name="answer" size="12"></label><button>{_("Check")}</button>'
    data = escape(json.dumps(replies, ensure_ascii=False))
    return f'<form class="exercise" autocomplete="off" data-replies="{data}" hidden>{fields}<output></output></form>'
