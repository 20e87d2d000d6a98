"""A made-up class survey, as Google Forms and Google Sheets export it."""

import csv
import random

import pandas as pd

ENJOY = "How much do you agree with the following statements? [I enjoy studying mathematics]"
FEAR = "How much do you agree with the following statements? [I am nervous about statistics]"
TOOLS = "Which of these tools have you used before this course? (Tick all that apply)"
SLEEP, HEIGHT = "How many hours do you sleep on a weeknight?", "Your height in cm"
WHY, LABEL = "In a sentence, why did you take this course?", "Are you a morning person or a night owl?"
NUMBER, NAME = "Student number (8 digits)", "Full name (as on your student card)"
LIKERT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
HOURS = ["Less than 5", "5-6", "7-8", "More than 8"]
OPTIONS = ["Python", "R", "Google Sheets", "SQL"]


def survey(separator=";"):
    """Thirty answers. The last two leave the label blank."""
    draw, rows = random.Random(0), []
    for n in range(30):
        owl = n % 2
        ticked = [
            tool
            for tool, chance in zip(OPTIONS, [0.3 + 0.6 * owl, 0.4, 0.6, 0.3], strict=True)
            if draw.random() < chance
        ]
        words = draw.sample(["data", "job", "friends", "required", "curious", "projects"], 2)
        rows.append(
            {
                "Timestamp": f"2026/09/01 10:{n:02}:07 AM GMT+9" if separator == ";" else f"9/1/2026 10:{n:02}:07",
                NUMBER: 20260000 + draw.randrange(9999),
                NAME: f"Student {chr(65 + n % 26)}{n} Example",
                ENJOY: LIKERT[n % 5],
                FEAR: LIKERT[min(4, draw.randrange(3) + 2 * owl)],
                TOOLS: separator.join(ticked or ["R"]),
                SLEEP: HOURS[min(3, draw.randrange(3) + 1 - owl)],
                HEIGHT: draw.randrange(152, 190),
                WHY: f"For the {words[0]} and {words[1]}, and it starts {['early', 'late'][owl == (n % 7 > 0)]} ({n})",
                LABEL: ["Definitely a morning person", "Definitely a night owl"][owl] if n < 28 else None,
            }
        )
    return pd.DataFrame(rows)


def export(form):
    """Forms quotes every cell and joins ticks with semicolons. Sheets joins them with commas."""
    if form == "forms":
        return survey(";").to_csv(index=False, quoting=csv.QUOTE_ALL).encode()
    return survey(", ").to_csv(index=False, lineterminator="\r\n").encode()
