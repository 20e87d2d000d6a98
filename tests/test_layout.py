"""Imports run one way."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import nbcore

ROOT = Path(nbcore.__file__).parent
ORDER = [
    "bundled",
    "display",
    "datasets",
    "model",
    "spam",
    "drawing",
    "exercises",
    "own_data",
    "reading",
    "panels",
    "course",
]
FILES = {".".join(path.relative_to(ROOT.parent).with_suffix("").parts): path for path in ROOT.rglob("*.py")}


def imports(module):
    """The lazy ones too."""
    found = set()
    for node in ast.walk(ast.parse(FILES[module].read_text())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("nbcore"):
            found |= {name if (name := f"{node.module}.{alias.name}") in FILES else node.module for alias in node.names}
    return found


def test_there_is_no_cycle():
    graph = {module.removesuffix(".__init__"): imports(module) for module in FILES}
    assert len(list(TopologicalSorter(graph).static_order())) == len(FILES)


def test_each_part_imports_only_from_those_before_it():
    for module in FILES.keys() - {"nbcore.__init__"}:
        for other in imports(module):
            assert ORDER.index(other.split(".")[1]) <= ORDER.index(module.split(".")[1]), (module, other)
