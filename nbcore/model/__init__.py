"""What stands between a user's table and `nbcore/bayes.py`, which is the method itself. Data flows one way:

inputs.py, cells.py, guessing.py    what users pass in, as a table whose columns each have a kind
training.py                         that table as arrays, by way of values.py, vocabulary.py and tokens.py; their counts
classifier.py                       `NaiveBayes`, which hands arrays to bayes.py, and turns its results into labels
explaining.py                       one result taken apart, or one column's table

leave_one_out.py and tuning.py choose m and p. Throughout, `_("...")` puts a message into the user's language.
"""
