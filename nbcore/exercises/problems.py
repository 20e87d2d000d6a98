"""The answer to each exercise in the notebooks, computed from the data."""

from statistics import NormalDist
from typing import Any

import numpy as np

from nbcore import datasets
from nbcore.display.messages import _
from nbcore.exercises.exam import exam_key
from nbcore.exercises.from_scratch import step_key
from nbcore.exercises.functions import mark_function
from nbcore.exercises.marking import Cases, Choice, Feedback, Key, mark, mark_choice
from nbcore.exercises.mistakes import classifier_key, estimate_key, log_score_key, wrong_densities
from nbcore.exercises.reasons import reason_key
from nbcore.model.classifier import NaiveBayes


def check(exercise: str, answer: Any) -> Feedback:
    """Say "Right", or name the likely mistake."""
    if exercise in (9.1, 9.2):  # which 9.10 and 9.20 equal
        raise ValueError(_('Put the exercise\'s name in quotes, as in check("9.10", answer).'))
    expected = key(str(exercise))
    if isinstance(expected, Key):
        return mark(answer, expected)
    if isinstance(expected, Choice):
        return mark_choice(answer, expected)
    return mark_function(answer, expected)


def _club(m: float = 0, p: float = 0) -> NaiveBayes:
    club = datasets.club()
    return NaiveBayes(m, p).fit(club[["height", "weight"]], club["sex"])


def _mails() -> NaiveBayes:
    mails = datasets.toy_mails()
    return NaiveBayes(m=0).fit(mails["text"], mails["label"])


def key(exercise: str) -> Key | Choice | Cases:
    club = datasets.club()
    men = club[club["sex"] == "male"]
    tall = (men["height"] == 170).sum()
    match exercise:
        case "1.1":
            found = estimate_key(tall, len(men), len(club))
            turned_round = _club().explain({"height": 170}).posterior["male"]
            found.slips[_("That is P(male | 170): the condition is the other way round.")] = turned_round
            return found
        case "1.2":
            found = classifier_key(_club(), {"height": 170}, "male")
            found.slips[_("That is the likelihood P(170 | male), not the posterior.")] = tall / len(men)
            return found
        case "1.3":
            female, male = np.exp(_club().explain({"height": 160}).factors[0].log)
            return Key(
                male / (female + male), {_("That is P(male) at the tie. Give P(female)."): female / (female + male)}
            )
        case "2.1":
            return classifier_key(_club(), [170, 70], "male", posterior=False)
        case "2.2":
            found = classifier_key(_club(), [160, 70], "female")
            alike = club[(club["height"] == 160) & (club["weight"] == 70)]
            message = _("You counted the rows that match exactly. Naive Bayes takes a factor for each feature.")
            found.slips[message] = (alike["sex"] == "female").mean()
            return found
        case "3.1":
            return classifier_key(_mails(), "free lunch", "spam", posterior=False)
        case "3.2":
            return classifier_key(_mails(), "cash today", "spam")
        case "3.3":
            cases: list[Any] = [(0.3, [0.5, 0.2]), (0.8, [0.01] * 500), (0.1, [0.9, 1e-12, 0.4])]
            return [(case, log_score_key(*case)) for case in cases]
        case "4.1":
            unseen = (1 - 0.05) ** 10
            slips = {
                _("That is the chance of seeing it at least once."): 1 - unseen,
                _("That is the chance for one row. All ten must miss it."): 1 - 0.05,
            }
            return Key(unseen, slips | {_("Chances of independent rows multiply. They do not add."): 1 - 10 * 0.05})
        case "4.2":
            found = classifier_key(_club(), [190, 60], "female")
            found.slips[_("No class has seen 190, so it favours none. Leave that factor out.")] = 0
            found.slips[_("That is 0/0, from a value that no class has seen. Leave that factor out.")] = np.nan
            return found
        case "5.1":
            return estimate_key((men["weight"] == 80).sum(), len(men), len(club), m=3, p=0.2)
        case "5.2":
            cases = [(0, 10, 4, 0.25), (3, 6, 2, 0.1), (5, 5, 0.5, 0.9)]
            return [(case, estimate_key(case[0], case[1], len(club), *case[2:])) for case in cases]
        case "5.3":
            cases = [(160, 80, 4, 0.25), (170, 50, 2, 0.1), (150, 70, 9, 0.4), (180, 60, 0.5, 0.2)]
            return [((h, w, m, p), classifier_key(_club(m, p), [h, w], "female")) for h, w, m, p in cases]
        case "6.1":
            found = estimate_key(tall - 1, len(men) - 1, len(club) - 1, m=4, p=0.1)
            for message, count, total in [
                (_("The row is still in the counts. Subtract it above and below the line."), tall, len(men)),
                (_("The class has lost a row too. Subtract it from the denominator."), tall - 1, len(men)),
            ]:
                found.slips[message] = estimate_key(count, total, len(club), m=4, p=0.1).right
            return found
        case "6.2":
            losses = -np.log([0.9, 0.8, 0.01])
            slips = {
                _("That is the sum. Log-loss is the mean."): losses.sum(),
                _("The sign is wrong: the loss is minus the log."): -losses.mean(),
                _("Use the natural logarithm, not base 10."): losses.mean() / np.log(10),
            }
            return Key(losses.mean(), slips, probability=False)
        case "7.1":
            mean, sd = men["height"].mean(), men["height"].std()
            slips = {message: np.exp(logs) for message, logs in wrong_densities(170, mean, sd, len(men)).items()}
            return Key(NormalDist(mean, sd).pdf(170), slips, probability=False)
        case "7.2":
            twice = NaiveBayes(m=0).fit(club[["height", "height"]].to_numpy(), club["sex"])
            found = classifier_key(twice, [160, 160], "male")
            honest = _club().explain({"height": 160}).posterior["male"]
            found.slips[_("That is the honest answer. Naive Bayes counts the copy as new evidence.")] = honest
            return found
    in_notebook_9 = step_key(exercise) or exam_key(exercise) or reason_key(exercise)
    if in_notebook_9 is None:
        raise ValueError(_("There is no exercise {name!r}.", name=exercise))
    return in_notebook_9
