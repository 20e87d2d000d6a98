"""Naive Bayes and nothing else. Read the files in this order:

estimate.py     the m-estimate
column.py       how a column of rows is held: each distinct value once
categories.py   one kind of column: count it, and turn the counts into likelihoods
words.py        texts, by the presence of their words or by their counts
gaussian.py     measurements
counts.py       fitting: have each column count its rows
classifier.py   the prior, and the product of the prior and the likelihoods
scores.py       from scores to posteriors and verdicts

The other files serve those: they check and read what users pass in, explain a row, and choose m and p.
Throughout, `_("...")` puts a message into the user's language, and "by [a, b]" names an array's axes.
"""
