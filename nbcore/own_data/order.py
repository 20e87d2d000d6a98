"""The order in which a survey offered its answers, as far as their words tell."""

import re
from collections.abc import Sequence
from typing import Any

_SCALES = [
    "never|almost never|rarely|seldom|occasionally|sometimes|often|frequently|usually|very often|almost always|always",
    "never|yearly|monthly|weekly|daily|every day",
    "very poor|poor|below average|fair|average|good|above average|very good|excellent",
    "none|very low|low|medium|moderate|average|high|very high",
    "none|a little|some|a lot|a great deal",
    "small|medium|large",
    "beginner|intermediate|advanced|expert",
    "first|second|third|fourth|fifth",
    "freshman|sophomore|junior|senior",
    "no|maybe|yes",
    "전혀 안 함|거의 안 함|가끔|종종|자주|항상",
]
_MIDDLE = re.compile(r"neutral|neither|undecided|not sure|보통")
_AGAINST = re.compile(
    r"\b(dis\w+|un\w+|not|bad|poor|sad|oppose|difficult|hard)\b|않|아니|불만|나쁨|나쁘|낮|어려|어렵|싫"
)
_STRENGTHS = {
    "not very|not too|not so": 1,
    "extremely|completely": 4,
    "strongly|very|at all|매우|전혀": 3,
    "somewhat|slightly|약간|조금|별로|편이": 1,
}
_OPT_OUT = re.compile(r"n/?a$|other|.*(don.t know|prefer not|not applicable|no opinion|모르|모름|해당 ?없|기타)")
_NUMBER = re.compile(r"((?<!\w)[-−])?(\d[\d,]*(\.\d+)?)")
_UNITS = {"sec|초": 1, "min|분": 60, r"hour|hr|h\b|시간": 3600, "day|일": 86_400, "week|주": 604_800}  # in seconds
_UNITS |= {"month|개월": 2_628_000, "year|yr|년": 31_536_000, r"k\b|천": 1000, "만": 10_000, "억": 10**8}
_BELOW = re.compile(r"less|fewer|under|below|<|미만")


def in_natural_order(values: Sequence[Any]) -> list[Any]:
    """Answers on a scale from low to high, ranges by their first number, and anything else as it comes."""
    if not all(isinstance(value, str) for value in values):
        return list(values)
    opt_outs = [value for value in values if _OPT_OUT.match(value.casefold())]  # these go last
    answers = [value for value in values if value not in opt_outs]
    texts = [answer.casefold() for answer in answers]
    for ranks in (_on_a_scale(texts), _by_number(texts), _by_agreement(texts)):
        if len(set(ranks)) == len(answers):
            return [answer for _rank, answer in sorted(zip(ranks, answers, strict=True))] + opt_outs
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
            amount = float(number[2].replace(",", "")) * (-1 if number[1] else 1)
            if clock := re.search(r"\d ?([ap])m\b", text):
                amount = amount % 12 + 12 * (clock[1] == "p")
            elif unit := re.search(rf"\d ?({'|'.join(_UNITS)})", text):
                amount *= next(size for names, size in _UNITS.items() if re.fullmatch(names, unit[1]))
            ranks.append(amount + nudge)
        elif text in ("none", "never", "없음"):
            ranks.append(-1)
    return ranks
