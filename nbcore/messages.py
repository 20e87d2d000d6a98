"""Everything that nbcore says is written in English inside `_(...)`; `ko.json` holds the Korean for each."""

import json
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ko")
_language = "en"


def set_language(language: str) -> None:
    """Choose the language of panels, explanations and feedback: "en" or "ko"."""
    global _language
    if language not in LANGUAGES:
        raise ValueError(f"language must be one of {LANGUAGES}, not {language!r}.")
    _language = language


@cache
def catalogue(language: str) -> dict[str, str]:
    return json.loads(Path(__file__).with_name(f"{language}.json").read_text(encoding="utf-8"))


def _(message: str, /, **values: object) -> str:
    """The message in the chosen language, with its {fields} filled in."""
    return (message if _language == "en" else catalogue(_language).get(message, message)).format(**values)
