"""A typed answer gets the same reply on a built page as in the notebook."""

import re
from random import Random

import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from nbcore.course.command import main
from nbcore.exercises import Exercise, Practice, check  # noqa: F401
from tests.test_web import save

EXERCISES = [f'check("{name}", {{}})' for name in ("2.2", "4.1", "4.2", "5.1", "6.2", "7.1", "9.12", "9.15")]
EXERCISES += ["Practice(3).check({})", 'Exercise(-5.6e-7, {{"Sign.": 5.6e-7}}).check({})', "Exercise(0).check({})"]
TYPED = re.split(
    "[|\n]",
    """0,55|0.55|.55|55|55%|54,5 %|0.550|0.5|6/11|11/20|1,874|1 874|1874.0|1.874|1,876|0.95^10|0.95**10|0.95¹⁰|= 0.6
(1+3*0.2)/(6+3)|0.0375 ÷ 0.0688|0.42|3/8 × 0.0130 x 0.088|−5.6 × 10⁻⁷|-5.6*10^-7|-5.6E-07|5.6e-7|０．５５|0|-0
00.18|-2^2|2^-1|2^3^0|1-1|--1|+0.6|1/0|0^-1|9^9^9|1/9^9^9|(-8)^0.5|(1|1)|()|1//2|2(3)|1 1/2|1..2|1e|e|1e999|nan|%
5%%|<b>|½|1,2,3""",
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marking")
    cells = ["from nbcore.exercises import Exercise, Practice, check", *(call.format("...") for call in EXERCISES)]
    save(folder / "a.ipynb", *map(new_code_cell, cells))
    main(["handout", str(folder), "--notebooks", str(folder)])
    return folder


def in_the_notebook(call):
    key = eval(call.format("...")).key
    exercise = Exercise(0)
    exercise.key = key
    return exercise


def test_with_real_keys(visit):
    page = visit("a.html")
    for position, typed in [(0, "0,55"), (1, "0.95^10"), (3, "(1+3*0.2)/(6+3)"), (6, "1,874")]:
        form = page.locator("form.exercise").nth(position)
        form.get_by_label("Your answer").clear()
        form.get_by_label("Your answer").press_sequentially(typed + "\n")
        expect(form.locator("output")).to_have_text("Right.")
        assert in_the_notebook(EXERCISES[position]).check(typed).text == "Right."


def test_a_table_of_answers(visit):
    page, random, kinds = visit("a.html"), Random(0), set()
    for call, form in zip(EXERCISES, page.locator("form.exercise").all(), strict=True):
        exercise, answers = in_the_notebook(call), list(TYPED)
        for number in [exercise.key.right, *exercise.key.slips.values(), *exercise.key.from_rounded_steps]:
            for _each in range(40):
                near = (
                    number * random.choice([1, 1, 1, 100]) * (1 + random.choice([0, 0, 0.001, 0.03]) * random.gauss())
                )
                answers.append(f"{near:.{random.randint(1, 11)}g}" + random.choice(["", "", "", "%", "*1.0", "/1"]))
        answers += ["".join(random.choices("0123456789.,+-*/^()e% ", k=random.randint(1, 7))) for _each in range(300)]
        on_the_page = form.evaluate(
            """async (form, answers) => {
                const replies = await load(form.dataset.file + "replies.js");
                return answers.map((answer) => replyTo(answer, replies));
            }""",
            answers,
        )
        for answer, reply in zip(answers, on_the_page, strict=True):
            feedback = exercise.check(answer)
            assert reply == [feedback.text, feedback.right], (call, answer)
            kinds.add(feedback.text[:12])
    assert len(kinds) > 10
