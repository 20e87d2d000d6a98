"""The variants as Moodle XML: one category of cloze questions."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zlib import crc32

from nbcore.course.quiz.steps import Step, instructions, worked
from nbcore.course.quiz.variants import Variant
from nbcore.display.messages import _
from nbcore.display.texts import as_html
from nbcore.exercises.marking import not_yet


def questions(variants: list[Variant], title: str) -> str:
    """The category's name has a code of its own, so that two homeworks never share one. The seed stays secret."""
    quiz, texts = Element("quiz"), [_question(variant) for variant in variants]
    category = f"$course$/top/{title} {crc32(''.join(texts).encode()):08x}"
    _add(SubElement(quiz, "question", type="category"), "category", category)
    for number, (variant, text) in enumerate(zip(variants, texts, strict=True), 1):
        question = SubElement(quiz, "question", type="cloze")
        _add(question, "name", f"{title} {number:03}")
        _add(question, "questiontext", text, format="html")
        _add(question, "generalfeedback", _solution(variant), format="html")
    indent(quiz)
    return tostring(quiz, "unicode", xml_declaration=True) + "\n"


def _add(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, tag, attributes), "text").text = re.sub(
        "[\0-\x08\x0b-\x1f\ufffe\uffff]", "\ufffd", text
    )


def _question(variant: Variant) -> str:
    columns = variant.columns
    rows = [[f'<th scope="col">{_text(name)}</th>' for name in columns]]
    rows += [[f"<td>{_text(cell)}</td>" for cell in row] for row in zip(*columns.values(), strict=True)]
    lines = "".join(f"<tr>{''.join(row)}</tr>" for row in rows)
    steps = [f"{_text(step.question)} {_numerical(step)}" for step in variant.steps]
    steps.append(f"{_('Which class is the verdict?')} {_verdict(variant)}")
    return (
        f'<p>{instructions()}</p><table class="table table-sm" style="width:auto">{lines}</table>'
        f"<p>{_text(variant.setting)}</p><ol>{''.join(f'<li><p>{step}</p></li>' for step in steps)}</ol>"
    )


def _numerical(step: Step) -> str:
    """Moodle takes the first answer that fits, so a slip's reply names all those that are near it."""
    answers = [f"={step.key.right:.6f}:{step.tolerance}#{_in_field(_('Right.'))}"]
    for number in sorted(step.key.slips.values()):
        tolerance, share = min(step.tolerance, number / 10), 50 if step.marks == 2 and number else 0
        near = [message for message, other in step.key.slips.items() if abs(other - number) <= 2 * tolerance]
        answers.append(f"%{share}%{number:.6f}:{tolerance:.6f}#{_in_field(not_yet(near).text)}")
    answers.append(f"*#{_in_field(not_yet([]).text)}")
    return f"{{{step.marks}:NUMERICAL:{'~'.join(dict.fromkeys(answers))}}}"


def _verdict(variant: Variant) -> str:
    why = variant.solution()
    return (
        f"{{1:MULTICHOICE:{'~'.join('=' * (each in why.winners) + _in_field(each) for each in why.classes.tolist())}}}"
    )


def _solution(variant: Variant) -> str:
    steps = "".join(f"<li>{_text(step.question)} <b>{worked(step)}</b></li>" for step in variant.steps)
    board = variant.solution().board(longest_name=1000).html(wrap=True)
    return f'<ol>{steps}</ol><div style="overflow-x:auto">{board}</div>'


def _text(text: object) -> str:
    """A brace could start a field."""
    return as_html(str(text)).replace("{", "&#123;").replace("}", "&#125;")


def _in_field(text: object) -> str:
    """Moodle cuts a field at its signs, undoes one round of entities, and takes what is left for HTML."""
    return re.sub(r"""[&<>"#~{}\\=%*]""", lambda sign: f"&#{ord(sign[0])};", as_html(" ".join(str(text).split())))
