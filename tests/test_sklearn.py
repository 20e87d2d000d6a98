"""The same numbers as scikit-learn, and a place in its tools."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from nbcore import NaiveBayes, datasets

random = np.random.default_rng(0)
y = random.integers(3, size=300)
X = (random.integers(3, size=(300, 5)) + y[:, None]) % 4


@pytest.mark.parametrize("alpha", [0.1, 1, 5])
def test_agrees_with_categorical_nb(alpha):
    ours = NaiveBayes(m=4 * alpha, p="uniform").fit(X, y).predict_joint_log_proba(X)
    np.testing.assert_allclose(ours, CategoricalNB(alpha=alpha).fit(X, y).predict_joint_log_proba(X))


@pytest.mark.parametrize("alpha", [0.1, 1])
def test_agrees_with_bernoulli_nb(alpha):
    emails = datasets.emails()[::10]
    train, test = datasets.split(emails[emails["text"].map(str.isascii)])  # whose words are what spaces part
    vectorizer = CountVectorizer(binary=True, analyzer=str.split)
    theirs = BernoulliNB(alpha=alpha).fit(vectorizer.fit_transform(train["text"]), train["label"])
    ours = NaiveBayes(m=2 * alpha, p="uniform").fit(train["text"], train["label"])
    expected = theirs.predict_joint_log_proba(vectorizer.transform(test["text"]))
    np.testing.assert_allclose(ours.predict_joint_log_proba(test["text"]), expected)


@pytest.mark.parametrize("alpha", [0.1, 1, 5])
def test_alpha_agrees_with_categorical_nb_on_columns_of_unequal_sizes(alpha):
    uneven = np.column_stack([(random.integers(size, size=300) + y) % size for size in (2, 3, 7)])
    ours = NaiveBayes(alpha=alpha, priors={0: 0.7, 1: 0.2}).fit(uneven, y)
    theirs = CategoricalNB(alpha=alpha, class_prior=[0.7, 0.2, 0.1]).fit(uneven, y)
    np.testing.assert_allclose(ours.predict_joint_log_proba(uneven), theirs.predict_joint_log_proba(uneven))


@pytest.mark.parametrize(("kind", "peer"), [("counts", MultinomialNB), ("words", BernoulliNB)])
@pytest.mark.parametrize("seed", range(10))
def test_alpha_agrees_on_random_texts(kind, peer, seed):
    random = np.random.default_rng(seed)
    texts = [" ".join(f"w{n}" for n in random.zipf(1.3, random.integers(12))) for _ in range(80)]
    labels, alpha = random.integers(4, size=50), random.choice([0.01, 0.5, 1, 3])
    vectorizer = CountVectorizer().fit(texts[:50])
    theirs = peer(alpha=alpha).fit(vectorizer.transform(texts[:50]), labels)
    ours = NaiveBayes(kinds={0: kind}, alpha=alpha).fit(texts[:50], labels)
    expected = theirs.predict_joint_log_proba(vectorizer.transform(texts))
    np.testing.assert_allclose(ours.predict_joint_log_proba(texts), expected)
    np.testing.assert_allclose(ours.table(0).T, np.exp(theirs.feature_log_prob_))


@pytest.mark.parametrize("scoring", [None, "accuracy", "neg_log_loss", "roc_auc_ovr"])
def test_cross_val_score(scoring):
    ours = cross_val_score(NaiveBayes(4, "uniform"), X, y, scoring=scoring)
    np.testing.assert_allclose(ours, cross_val_score(CategoricalNB(), X, y, scoring=scoring), rtol=1e-3)


def test_grid_search_on_a_data_frame_with_named_classes():
    adults = datasets.adults(bin_width=10)[:500]
    search = GridSearchCV(NaiveBayes(), {"m": [1, 1e6], "p": [0.5]}, scoring="roc_auc")
    search.fit(adults[["height", "weight"]], adults["sex"])
    expected = cross_val_score(NaiveBayes(1, 0.5), adults[["height", "weight"]], adults["sex"], scoring="roc_auc")
    assert search.best_params_["m"] == 1 and search.best_score_ == pytest.approx(expected.mean())
    assert search.best_score_ > 0.5, "the columns of predict_proba must follow classes_"


def test_pipeline_clone_and_pickle():
    adults = datasets.adults()
    rows, sex = adults[["height", "weight"]], adults["sex"]
    pipeline = clone(make_pipeline(StandardScaler(), NaiveBayes(m=3))).fit(rows, sex)
    assert is_classifier(pipeline) and pipeline[-1].m == 3
    np.testing.assert_allclose(pipeline.predict_proba(rows), NaiveBayes().fit(rows, sex).predict_proba(rows))
    model = NaiveBayes().fit(["win cash", "team lunch"], ["spam", "good"])
    assert pickle.loads(pickle.dumps(model)).predict(["cash", "lunch"]).tolist() == ["spam", "good"]


DO_NOT_APPLY = {
    "check_fit1d": "A flat list is one column, such as a list of texts.",
    "check_supervised_y_2d": "A table of one column is a good y, and needs no warning.",
}


@pytest.mark.filterwarnings("ignore:Estimator NaiveBayes does not inherit")
def test_follows_the_conventions_of_an_estimator():
    results = check_estimator(NaiveBayes(), on_fail=None, on_skip=None)
    assert {each["check_name"] for each in results if each["status"] == "failed"} == set(DO_NOT_APPLY)
    assert sum(each["status"] == "passed" for each in results) > 45


@pytest.mark.parametrize("method", ["predict", "predict_proba", "explain", "table", "encode"])
def test_asking_before_fit(method):
    with pytest.raises(NotFittedError, match="Call fit"):
        getattr(NaiveBayes(), method)([[1]])


def test_the_model_imports_neither_scikit_learn_nor_any_drawing():
    code = "import sys, nbcore; nbcore.NaiveBayes().fit([[1], [2]], [0, 1]).explain([1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pandas" in modules and not {"sklearn", "matplotlib", "ipywidgets", "IPython"} & set(modules)
