"""What each release left with its users."""

import json
from pathlib import Path

import nbformat

RELEASES = Path(__file__).parent


def second_release():
    """Version 0.2's notebooks with no outputs, by their paths."""
    lines = (RELEASES / "v0.2/notebooks.jsonl").read_bytes().splitlines()
    return {name: nbformat.from_dict(notebook) for name, notebook in map(json.loads, lines)}
