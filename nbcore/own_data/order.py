"""The order in which a survey offered its answers, as far as their words tell."""

import re
from collections.abc import Sequence
from typing import Any

_SCALES = [
    "never|almost never|rarely|seldom|occasionally|sometimes|often|frequently|usually|very often|almost always|always",
    "never|yearly|monthly|weekly|daily|every day",
    "very poor|poor|below average|fair|average|good|above average|very good|excellent",
    "none|very low|low|medium|moderate|high|very high",
    "none|a little|some|a lot|a great deal",
    "small|medium|large",
    "beginner|intermediate|advanced|expert",
    "first|second|third|fourth|fifth",
    "freshman|sophomore|junior|senior",
    "no|maybe|yes",
    "전혀 안 함|거의 안 함|가끔|종종|자주|항상",
]
_MIDDLE = re.compile(r"neutral|neither|undecided|not sure|보통")
_AGAINST = re.compile(r"\b(dis\w+|un\w+|not|bad|difficult|hard)\b|않|아니|불만")
_STRENGTHS = {
    "extremely|completely": 4,
    "strongly|very|at all|매우|전혀": 3,
    "somewhat|slightly|약간|조금|별로|편이": 1,
}
_NUMBER = re.compile(r"\d[\d,]*(\.\d+)?")
_BELOW = re.compile(r"less|fewer|under|below|<|미만")


def in_natural_order(values: Sequence[Any]) -> list[Any]:
    """Answers on a scale from low to high, ranges by their first number, and anything else as it comes."""
    texts = [str(value).casefold() for value in values]
    for ranks in (_on_a_scale(texts), _by_agreement(texts), _by_number(texts)):
        if len(set(ranks)) == len(values) and all(isinstance(value, str) for value in values):
            return [value for _rank, value in sorted(zip(ranks, values, strict=True))]
    return list(values)


def _on_a_scale(texts: list[str]) -> list[float]:
    for scale in _SCALES:
        steps = scale.split("|")
        if set(texts) <= set(steps):
            return [steps.index(text) for text in texts]
    return []


def _by_agreement(texts: list[str]) -> list[float]:
    """From "strongly disagree" to "strongly agree", and the same for satisfied, likely and so on."""
    ranks: list[float] = []
    for text in texts:
        strength = next((strength for words, strength in _STRENGTHS.items() if re.search(words, text)), 2)
        ranks.append(0 if _MIDDLE.search(text) else -strength if _AGAINST.search(text) else strength)
    return ranks if set(ranks) - {-2, 2} else []


def _by_number(texts: list[str]) -> list[float]:
    """ "Less than 5", "5-9", "10 or more"."""
    ranks: list[float] = []
    for text in texts:
        if number := _NUMBER.search(text):
            nudge = -1e-6 if _BELOW.search(text) else 1e-6 * len(_NUMBER.findall(text))
            ranks.append(float(number[0].replace(",", "")) + nudge)
        elif text in ("none", "never", "없음"):
            ranks.append(-1)
    return ranks
