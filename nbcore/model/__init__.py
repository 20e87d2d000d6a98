"""Naive Bayes and nothing else. Read the files in this order:

estimate.py     the m-estimate
categories.py   one kind of column: count it, and turn the counts into likelihoods
words.py        texts, by the presence of their words or by their counts
gaussian.py     measurements
classifier.py   the prior, and the product of the prior and the likelihoods
scores.py       from scores to posteriors and verdicts

They rest on column.py, which holds each of a column's distinct values once, and on counts.py, which has each column
count its rows. The other files check and read what users pass in, explain a row, and choose m and p.
Throughout, `_("...")` puts a message into the user's language, and "by [a, b]" names an array's axes.
"""
