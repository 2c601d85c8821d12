"""The five assignments in outline: each question's title, and the section that teaches it.

A student's copy of the package has no sources, and an autograder no chapters, so both need this
table. Tests hold it to the headings of the assignments and of the book.
"""

from typing import NamedTuple


class Entry(NamedTuple):
    """`returns` names the parts of a function's result, if it has several."""

    title: str
    section: str
    returns: tuple[str, ...] = ()


WRITTEN = "written"

OUTLINES = {
    "1-margin": {
        "point-and-line": Entry("By hand: a point and a line", "1.3"),
        "fix-the-scale": Entry("By hand: fix the scale", "2.1"),
        "widest-band": Entry("By hand: the maximum margin", "2.2"),
        "margin": Entry("Implement: the margin of any line", "1.3"),
        "rescale": Entry("Implement: fix the scale of any line", "2.1", ("w", "b")),
        "best-direction": Entry("Implement: a first search for the best line", "1.4"),
        WRITTEN: Entry("Explain: a margin for nothing?", "2.1"),
    },
    "2-dual": {
        "solve-the-dual": Entry("By hand: solve a dual", "4.4"),
        "step-uphill": Entry("By hand: a step uphill", "5.1"),
        "step-back": Entry("By hand: back to the feasible set", "6.1"),
        "signed-gram": Entry("Implement: the matrix Q", "4.3"),
        "dual-gradient": Entry("Implement: the gradient", "5.1"),
        "project": Entry("Implement: the projection", "6.2"),
        "my-svm": Entry("Implement: an SVM that knows when to stop", "6.5", ("alpha", "w", "b")),
        WRITTEN: Entry("Explain: what counts as proof?", "6.5"),
    },
    "3-kernels": {
        "price-the-line": Entry("By hand: slack variables and the objective", "7.2"),
        "read-the-multipliers": Entry("By hand: read the multipliers", "7.4"),
        "score-without-w": Entry("By hand: a decision value without w", "8.3"),
        "rbf-table": Entry("Implement: the RBF kernel", "8.4"),
        "both-bounds": Entry(
            "Implement: a certificate from the kernel alone", "8.3", ("primal", "dual")
        ),
        WRITTEN: Entry("Explain: no training mistakes at last", "7.4"),
    },
    "4-project": {
        "one-ruler": Entry("Implement: standardise without a leak", "9.5", ("X_train", "X_new")),
        "held-out-scores": Entry("Implement: cross-validation", "9.2"),
        "recall-and-precision": Entry(
            "Implement: two kinds of mistake", "10.3", ("recall", "precision")
        ),
        "final-model": Entry("Choose, fit, and test once", "9.3"),
        WRITTEN: Entry("Report", "9.3"),
    },
    "5-kernel-methods": {
        "audit-the-perceptron": Entry("By hand: audit a perceptron", "15.2"),
        "onto-the-span": Entry("By hand: the representer theorem at work", "16.2"),
        "ridge-with-bias": Entry(
            "Implement: kernel ridge regression with a bias", "16.3", ("c", "b")
        ),
        "one-class-values": Entry("Implement: a one-class SVM's alarm", "16.4"),
        "squared-hinge-epoch": Entry("Implement: dual coordinate ascent for another loss", "17.5"),
        WRITTEN: Entry("Explain: a million messages", "17.7"),
    },
}

SECTIONS = {
    "1.3": ("01-which-line", "The functional margin and the geometric margin"),
    "1.4": ("01-which-line", "The maximum-margin classifier"),
    "2.1": ("02-primal", "Why may we fix the scale?"),
    "2.2": ("02-primal", "The primal problem in three steps"),
    "4.3": ("04-dual", "Where does w go?"),
    "4.4": ("04-dual", "Three points by hand"),
    "5.1": ("05-gradient-ascent", "Which way is uphill?"),
    "6.1": ("06-projected-ascent", "Which feasible point is nearest?"),
    "6.2": ("06-projected-ascent", "How do we find the shift?"),
    "6.5": ("06-projected-ascent", "How do we know that we have arrived?"),
    "7.2": ("07-soft-margin", "Slack variables and the hinge loss"),
    "7.4": ("07-soft-margin", "Three kinds of point"),
    "8.3": ("08-kernels", "Where did w go?"),
    "8.4": ("08-kernels", "What does γ do?"),
    "9.2": ("09-choosing", "Cross-validation"),
    "9.3": ("09-choosing", "Grid search, and the test set"),
    "9.5": ("09-choosing", "Scaling without leaking"),
    "10.3": ("10-own-data", "What if one class is rare?"),
    "15.2": ("15-generalisation", "Why does it stop?"),
    "16.2": ("16-kernel-methods", "Why is the answer a sum over the training points?"),
    "16.3": ("16-kernel-methods", "Kernel ridge regression"),
    "16.4": ("16-kernel-methods", "Finding outliers with one class"),
    "17.5": ("17-text", "Dual coordinate ascent"),
    "17.7": ("17-text", "Which solver when?"),
}
