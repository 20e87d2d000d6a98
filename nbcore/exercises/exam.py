"""The answer to each exam-style question that asks for a number. The small data sets are made up."""

from statistics import NormalDist

import numpy as np
import pandas as pd

from nbcore import datasets
from nbcore.display.messages import _
from nbcore.exercises.marking import Key
from nbcore.exercises.mistakes import classifier_key, three_class_key
from nbcore.model.classifier import NaiveBayes

_HEADLINES = ["goal goal team", "team win goal", "win team", "vote team vote win", "vote law"]


def exam_key(exercise: str) -> Key | None:
    slips: dict[str, float]
    match exercise:
        case "9.8":
            tennis = datasets.tennis()
            model = NaiveBayes(m=0).fit(tennis.drop(columns="play"), tennis["play"])
            return classifier_key(model, ["rain", "hot", "high", "weak"], "yes")
        case "9.9":
            commute = datasets.commute()
            model = NaiveBayes(alpha=1).fit(commute.drop(columns="travel"), commute["travel"])
            return three_class_key(model, ["far", "wet", "yes"], "bike")
        case "9.10":
            return _headlines(_HEADLINES, "vote goal vote team")
        case "9.11":
            return _parameters(K=3, d=4, V=5, naive=True)
        case "9.12":
            return _parameters(K=3, d=4, V=5, naive=False)
        case "9.13":
            return _if_independent()
        case "9.15":
            weights, widths = [90, 100, 110, 110, 110, 130, 150, 150], [56, 60, 64, 64, 76, 70, 64, 76]
            fruit = pd.DataFrame({"weight": weights, "width": widths})
            model = NaiveBayes(kinds={"weight": "gaussian", "width": "gaussian"})
            return classifier_key(model.fit(fruit, ["lemon"] * 3 + ["orange"] * 5), [115, 62], "lemon")
        case "9.16":
            return _confusion(caught=30, missed=20, blocked=10, delivered=140, precision=True)
        case "9.17":
            return _confusion(caught=30, missed=20, blocked=10, delivered=140, precision=False)
        case "9.24":
            tennis = datasets.tennis()
            model = NaiveBayes(m=0).fit(tennis[["outlook", "wind"]], tennis["play"])
            return classifier_key(model, ["sunny", "strong"], "no")
        case "9.25":
            priors, ones = np.array([0.4, 0.6]), np.array([0.9, 0.2])
            slips = {
                _("That takes the features to be independent. They are so only within each class."): (priors @ ones)
                ** 2
            }
            return Key(
                priors @ ones**2, slips | {_("That is one class's part. Add the other's."): priors[0] * ones[0] ** 2}
            )
        case "9.26":
            return Key(5 / 20, {_("That is smoothed. Maximum likelihood is plain counting."): (5 + 1) / (20 + 3)})
        case "9.27":
            slips = {_("You did not smooth. Add the imaginary rows."): 5 / 20}
            return Key(
                (5 + 1) / (20 + 3),
                slips | {_("Every class gains a row, so the total grows by three."): (5 + 1) / (20 + 1)},
            )
        case "9.28":
            scores = np.array([0.012, 0.006, 0.002])
            right = scores.max() / scores.sum()
            slips = {_("That is the chance that the verdict is right."): right}
            return Key(1 - right, slips | {_("Turn the score into a posterior first."): 1 - scores.max()})
        case "9.29":
            precision, recall = 30 / (30 + 10), 30 / (30 + 20)
            slips = {_("That is the plain mean. F1 is twice the product, over the sum."): (precision + recall) / 2}
            return Key(2 * precision * recall / (precision + recall), slips)
        case "9.30":
            slips = {_("Divide by all the good mail, and by nothing else."): 10 / 200}
            return Key(10 / (140 + 10), slips | {_("That is 1 less the precision. Use the row of good mail."): 10 / 40})
        case "9.31":
            shift = 4 * np.log(0.8 / 0.2) / (14 - 10)
            slips = {_("That is the midpoint, which is right only for equal priors."): (10 + 14) / 2}
            slips[_("The boundary moves away from the more common class.")] = (10 + 14) / 2 - shift
            return Key((10 + 14) / 2 + shift, slips, probability=False)
        case "9.32":
            slips = {_("0.25 is the variance. The standard deviation is its square root."): NormalDist(5, 0.25).pdf(6)}
            return Key(NormalDist(5, 0.25**0.5).pdf(6), slips, probability=False)
        case "9.33":
            found = _headlines([" ".join(set(text.split())) for text in _HEADLINES], "vote goal team")
            found.slips[_("That counts the repeats. Keep each word once in each headline.")] = _headlines(
                _HEADLINES, "vote goal vote team"
            ).right
            return found
    return None


def _headlines(texts: list[str], question: str) -> Key:
    model = NaiveBayes(alpha=1, kinds={0: "counts"}).fit(texts, ["sport"] * 3 + ["politics"] * 2)
    return classifier_key(model, question, "sport")


def _parameters(K: int, d: int, V: int, naive: bool) -> Key:
    tables, size = (K * d, V) if naive else (K, V**d)
    likelihood = tables * (size - 1)
    other_model = K * (V**d - 1) if naive else K * d * (V - 1)
    slips: dict[str, float] = {
        _("You left out the prior's parameters."): likelihood,
        _("The priors sum to 1, so the last one is not free."): K + likelihood,
        _("Each distribution over values sums to 1, so its last entry is not free."): K - 1 + tables * size,
        _("That counts every entry. Each distribution sums to 1, so one entry of each is not free."): K + tables * size,
        _("Each class has likelihoods of its own. Multiply by K."): K - 1 + likelihood // K,
        _("That is the other model's count. Naive Bayes has a small table for each feature."): K - 1 + other_model,
    }
    return Key(K - 1 + likelihood, slips, probability=False)


def _if_independent() -> Key:
    tennis = datasets.tennis()
    cool, normal, yes = tennis["temperature"] == "cool", tennis["humidity"] == "normal", tennis["play"] == "yes"
    slips = {
        _("That is the pair as counted. Independence predicts the product of two shares."): (cool & normal)[yes].mean(),
        _("You used all the rows. The condition keeps only the rows of one class."): cool.mean() * normal.mean(),
        _("Independent probabilities multiply. They do not add."): cool[yes].mean() + normal[yes].mean(),
    }
    return Key(cool[yes].mean() * normal[yes].mean(), slips)


def _confusion(caught: int, missed: int, blocked: int, delivered: int, precision: bool) -> Key:
    everything = caught + missed + blocked + delivered
    of_called_spam, of_real_spam = caught / (caught + blocked), caught / (caught + missed)
    slips = {
        _("That is the accuracy, the share of all e-mails that are judged rightly."): (caught + delivered) / everything,
        _("You divided by all the e-mails. Divide by one row or one column of the table."): caught / everything,
    }
    if precision:
        slips[_("That is the recall. Precision divides by the e-mails that were called spam.")] = of_real_spam
        return Key(of_called_spam, slips)
    slips[_("That is the precision. Recall divides by the e-mails that really are spam.")] = of_called_spam
    return Key(of_real_spam, slips)
