"""What a lecturer has said about a cell, by its slide type, its tags and the titles of its folds."""

import re
from typing import Any

from nbcore.course.markup import Part

Notebook = dict[str, Any]
HIDES_CELL = {"hide-cell", "remove-cell"}
HIDES_INPUT = HIDES_CELL | {"hide-input", "remove-input"}
HIDES_OUTPUT = HIDES_CELL | {"hide-output", "remove-output"}


def source(cell: Any) -> str:
    return "".join(cell["source"])


def slide_type(cell: Any) -> str:
    return cell["metadata"].get("slideshow", {}).get("slide_type", "")


def tags(cell: Any) -> set[str]:
    """`Remove_input` is the tag `remove-input`."""
    return {tag.lower().replace("_", "-") for tag in cell["metadata"].get("tags", ())}


def hides_code(cell: Any) -> bool:
    return bool(tags(cell) & HIDES_INPUT or cell["metadata"].get("jupyter", {}).get("source_hidden"))


def is_note(part: Part) -> bool:
    return bool(re.search("speaker.{0,3}note|발표자 노트", part.title, re.IGNORECASE))


def is_solution(part: Part) -> bool:
    return bool(re.search(r"(?<![a-z])solution|풀이", part.title, re.IGNORECASE))
