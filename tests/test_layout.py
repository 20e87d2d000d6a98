"""Imports run one way, and bayes.py is the code that really runs."""

import ast
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pandas as pd

import nbcore

ROOT = Path(nbcore.__file__).parent
ORDER = [
    "bayes",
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
    "story",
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


def test_bayes_imports_only_numpy_and_scipy():
    lines = [line for line in FILES["nbcore.bayes"].read_text().splitlines() if line.startswith(("import ", "from "))]
    assert {line.split()[1].split(".")[0] for line in lines} - sys.stdlib_module_names == {"numpy", "scipy"}


def test_every_function_in_bayes_runs_when_a_model_is_used():
    X = pd.DataFrame({"category": ["a", "b"], "words": ["a b", "c"], "counts": ["a a", "b"], "gaussian": [1.5, 2]})
    ran = set()
    sys.setprofile(lambda frame, *_: ran.add((frame.f_globals["__name__"], frame.f_code.co_name)))
    try:
        model = nbcore.NaiveBayes(kinds={name: name for name in X}).fit(X, [0, 1])
        model.predict(X), model.predict_proba(X)
    finally:
        sys.setprofile(None)
    tree = ast.parse(FILES["nbcore.bayes"].read_text())
    assert {("nbcore.bayes", node.name) for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)} <= ran
