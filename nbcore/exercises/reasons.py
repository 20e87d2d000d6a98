"""The exam-style questions that ask for a reason, with a reply to each of the options that the notebook lists."""

from nbcore.display.messages import _
from nbcore.exercises.marking import Choice


def reason_key(exercise: str) -> Choice | None:
    choices = {
        "9.14": _lettered(
            "c",
            _("Count the pair again. And one pair that agreed would not be enough: all of them must."),
            _("Naive Bayes can be used when its assumption is false, and often classifies well."),
            _("One mismatch breaks independence in the table, but so small a gap could be chance."),
            _("That would test plain independence. Conditional independence is tested within each class."),
        ),
        "9.18": _lettered(
            "d",
            _("p is a guess that we choose, and it may be wrong."),
            _("There are m imaginary rows, however many real ones there are."),
            _("1/V is only one choice of p. Ask which rows are in the majority."),
            _("The weight on p shrinks to 0, so the estimate follows the data."),
        ),
        "9.19": _lettered(
            "c",
            _("The m-estimate drops nothing. It adds imaginary rows."),
            _("No median is taken. The m-estimate is a ratio of counts."),
            _("Here robust means smoothed: an unseen value no longer wipes out a class."),
            _("Smoothing changes each factor, but they are still multiplied as if independent."),
        ),
        "9.20": _lettered(
            "a",
            _("V × m × p is added above the line and m below it, so V × p must be 1."),
            _("Guesses may differ from value to value, as pooled ones do, if they sum to 1."),
            _("Try counts of 3, 2 and 0 with m = 3 and p = 1/2, and add up the estimates."),
            _("m = V is Laplace's choice. Add up the estimates for another m."),
        ),
        "9.21": _lettered(
            "d",
            _("Unseen is not impossible. The table is only a sample."),
            _("Tell the probability apart from our estimate of it."),
            _("The other class would get 0 too, but the posteriors must sum to 1."),
            _("Only the estimate is 0/0. More data or an assumption can supply one."),
        ),
        "9.22": _lettered(
            "b",
            _("Nothing makes up for a zero in a product."),
            _("Each class has its own product, so another class can still win."),
            _("A factor belongs to one class, and is not in the other classes' products."),
            _("The prior is P(c), the class's share of the rows. The factors make up the likelihood."),
        ),
        "9.23": _lettered(
            "a",
            _("It is counting that needs discrete values, not naive Bayes."),
            _("The m-estimate does not know that one value is near another."),
            _("Counting is only one way to estimate a factor."),
            _("They can be: their joint density is then the product of their densities."),
        ),
    }
    return choices.get(exercise)


def _lettered(right: str, *replies: str) -> Choice:
    return Choice(right, dict(zip("abcd", replies, strict=True)))
