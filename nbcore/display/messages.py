"""Everything that nbcore says is written in English inside `_(...)`; `ko.json` holds the Korean for each."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ko")
_language = "en"
_for_now: ContextVar[str | None] = ContextVar("language", default=None)


def set_language(language: str) -> None:
    """Choose the language of panels, explanations and feedback: "en" or "ko"."""
    global _language
    if language not in LANGUAGES:
        raise ValueError(f"language must be one of {LANGUAGES}, not {language!r}.")
    _language = language


def language() -> str:
    return _for_now.get() or _language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use a language for a while, on this thread only."""
    with _for_now.set(language):
        yield


@cache
def catalogue(language: str) -> dict[str, str]:
    return json.loads(Path(__file__).with_name(f"{language}.json").read_text())


def _(message: str, /, **values: object) -> str:
    """The message in the chosen language, with its {fields} filled in."""
    if language() != "en":
        message = catalogue(language()).get(message, message)
    return message.format(**values)
