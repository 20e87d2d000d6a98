"""A notebook's code cells, without the answers that a lecturer has typed into the exercises."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Mapping

lazy from IPython.core.inputtransformer2 import TransformerManager

_DOTS = ast.Constant(...)


class Unanswering:
    """`cells` is all of the notebook's code. `blanks` has the cell of each of our exercises, as we wrote it."""

    def __init__(self, cells: list[str], blanks: Mapping[str, str]) -> None:
        self.blanks, trees = blanks, [_parsed(cell) for cell in cells]
        self.has_exercises = any("nbcore.exercises" in cell for cell in cells)
        self.handed_in = Counter(*_handed_in(tree) for tree in trees)
        read = Counter(*_names(tree, ast.Load) for tree in trees)
        # In another cell than its check, a variable that is put to some other use too is taken for a given.
        self.only_answers = {"answer", *(name for name, times in self.handed_in.items() if read[name] == times)}

    def cell(self, code: str) -> str:
        """Comments at its top are the question, and stay. In an answered cell, the others may be the working."""
        tree = _parsed(code)
        question = "".join(re.findall(r"\A(?:[ \t]*(?:#.*)?\n)+", code))
        if ours := [self.blanks[name] for name in dict.fromkeys(our_exercises(code)) if name in self.blanks]:
            imports = [ast.unparse(line) + "\n" for line in tree.body if isinstance(line, ast.Import | ast.ImportFrom)]
            blank = "".join(imports) + "\n\n".join(ours)
            is_unanswered = ast.dump(_parsed(blank)) == ast.dump(tree)
            return question + blank.removeprefix(question) if is_unanswered else blank
        before = ast.dump(tree)
        if self.has_exercises:
            self._blank(tree)
        return code if ast.dump(tree) == before else (question + ast.unparse(tree) if tree.body else "")

    def _blank(self, tree: ast.Module) -> None:
        answers = self.only_answers | set(_handed_in(tree))
        bound = {*_names(tree, ast.Store), *(getattr(line, "name", "") for line in tree.body)}
        tree.body = [
            line for line in tree.body if not (isinstance(line, ast.Expr) and ".solution()" in ast.unparse(line))
        ]
        for node in ast.walk(tree):
            match node:
                case ast.FunctionDef(name) if name in self.handed_in:
                    node.body = [ast.Return(_DOTS)]
                case ast.Assign([ast.Tuple(names)]) if answers & set(_names(node, ast.Store)):
                    node.value = ast.Tuple([_DOTS] * len(names))
                case ast.Assign() | ast.AnnAssign() if answers & set(_names(node, ast.Store)):
                    node.value = _DOTS
                case ast.For(ast.Name(name)) if name in answers:
                    node.iter = ast.List([_DOTS])
                case ast.Call(ast.Attribute(attr="check")) if given := _given(node):
                    if getattr(given, "id", None) not in bound | self.only_answers:
                        node.args, node.keywords = [_DOTS], []


def our_exercises(code: str) -> Iterator[str]:
    """The names that a cell hands to `check`, other than inside a function."""
    lines = [line for line in _parsed(code).body if not isinstance(line, ast.FunctionDef)]
    for node in (*ast.walk(line) for line in lines):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "check":
            names = node.args[:1] + [each.value for each in node.keywords if each.arg == "exercise"]
            yield from (str(name.value) for name in names if isinstance(name, ast.Constant))


def _parsed(code: str) -> ast.Module:
    try:
        return ast.parse(TransformerManager().transform_cell(code))
    except SyntaxError:
        return ast.Module([])


def _given(call: ast.Call) -> ast.expr | None:
    """The answer in `check("5.1", answer)` or in `exercise.check(answer)`."""
    given = call.args[-1:] + [each.value for each in call.keywords if each.arg == "answer"]
    return given[-1] if given and "check" in (getattr(call.func, "id", ""), getattr(call.func, "attr", "")) else None


def _handed_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(given := _given(node), ast.Name):
            yield given.id


def _names(tree: ast.AST, use: type[ast.expr_context]) -> Iterator[str]:
    return (node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, use))
