"""The forms of a panel and of an exercise. They stay hidden until the script has brought them to life."""

from collections import defaultdict
from html import escape
from typing import Any

from nbcore.display.messages import _


def controls(recording: dict[str, Any]) -> str:
    """The menus and the buttons, then a line for each text's words, then the sliders."""
    lines = defaultdict(list)
    for number, dial in enumerate(recording["dials"]):
        lines[dial["group"] or dial["kind"]].append(_dial(number, dial))
    buttons = [f'<button type="button">{escape(button["label"])}</button>' for button in recording["buttons"]]
    parts, sliders = lines.pop("menu", []) + buttons, lines.pop("range", [])
    parts += [f"<div><span>{escape(label)}:</span>{''.join(words)}</div>" for label, words in lines.items()]
    parts += [f"<div>{''.join(sliders)}</div>"] if sliders else []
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


def exercise(options: list[str], file: str) -> str:
    """With no options, it asks for a number."""
    fields = "".join(f'<button value="{escape(option)}">{escape(option)}</button>' for option in options)
    fields = fields or f'<label>{_("Your answer")} <input name="answer" size="16"></label><button>{_("Check")}</button>'
    data = f'data-file="{escape(file)}" data-lost="{escape(_("The replies could not be loaded."))}"'
    return f'<form class="exercise" autocomplete="off" {data} hidden>{fields}<output></output></form>'
