"""What a lecturer has said about a cell, by its slide type, its tags and the titles of its folds."""

import re
from typing import Any

from nbcore.course.markup import Part

Notebook = dict[str, Any]


def source(cell: Any) -> str:
    return "".join(cell["source"])


def slide_type(cell: Any) -> str:
    return cell["metadata"].get("slideshow", {}).get("slide_type", "")


def tags(cell: Any) -> set[str]:
    """`Remove_input` is the tag `remove-input`."""
    return {tag.lower().replace("_", "-") for tag in cell["metadata"].get("tags", ())}


def is_note(part: Part) -> bool:
    return bool(re.search("speaker.{0,3}note|발표자 노트", part.title, re.IGNORECASE))


def is_solution(part: Part) -> bool:
    return bool(re.search("solution|풀이", part.title, re.IGNORECASE))
