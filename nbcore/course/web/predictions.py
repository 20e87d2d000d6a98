"""A "Predict first" whose choices are buttons. The answer can be opened only after one of them has been pressed.

The question is a quotation with a list in it, under a heading that ends in "(5A)". The fold called "Answer 5A" starts
with the right choice, in bold.
"""

import re

from nbcore.course.markup import plain
from nbcore.course.web.prose import first_text
from nbcore.display.messages import _

_QUESTION = re.compile(
    r"(\((\d+[A-Z])\)</h\d>(?:(?!<h[12]|<blockquote).)*<blockquote>(?:(?!</blockquote).)*?)<ul>(.*?)</ul>", re.DOTALL
)


def answers_in(html: str) -> dict[str, str]:
    return dict(re.findall(r"<summary>\S+ (\d+[A-Z])</summary>(.*?)</details>", html, re.DOTALL))


def with_buttons(html: str, answers: dict[str, str]) -> str:
    def buttons(question: re.Match[str]) -> str:
        answer, choices = answers.get(question[2], ""), re.findall(r"<li>(.*?)</li>", question[3], re.DOTALL)
        right = first_text("strong", answer).rstrip(".")
        if right not in map(plain, choices):
            return question[0]
        html = ""
        for choice in choices:
            reply = _("You were right.") if plain(choice) == right else _("Not what happens.")
            html += f'<button type="button" aria-pressed="false" data-reply="{reply}">{choice}</button>'
        title = _("Try it first. Then see whether you were right")
        reveal = f"<details hidden><summary>{title}</summary><output></output>{answer}</details>"
        return f'{question[1]}<div class="choices">{html}{reveal}</div>'

    return _QUESTION.sub(buttons, html)
