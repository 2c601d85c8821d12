"""Whatever is certified is true in exact arithmetic, and what float64 can solve is certified."""

import os
import platform
import subprocess
import sys
import warnings

import numpy as np
import pytest
from pytest import approx
from threadpoolctl import threadpool_info

from svm_lesson import NotOptimalWarning, NotSeparableError, datasets, fit, fit_regression, kernels
from svm_lesson.datasets import PENGUINS_CSV
from svm_lesson.estimators import SVC, SVR
from tests.fitting import exact
from tests.fitting.judges import SOLVERS, assert_proves_overlap
from tests.fitting.test_properties import awkward_problem
from tools.paths import ROOT

YEARS = np.arange(2000.0, 2021)[:, None]
MIDDLE_YEARS = np.where(abs(YEARS[:, 0] - 2010) < 5, 1.0, -1.0)


def noisy_years(seed):
    random = np.random.default_rng(seed)
    x = (2000 + 8 * random.normal(size=20)).round(1)
    return x[:, None], np.where(x - 2000 + 8 * random.normal(size=20) > 0, 1.0, -1.0)


def quietly(fitter, *arguments, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", NotOptimalWarning)
        return fitter(*arguments, **options)


@pytest.mark.parametrize("seed, optimum", [(87, 1245.4832), (151, 1015.4706)])
def test_a_polynomial_of_years(seed, optimum):
    X, y = noisy_years(seed)
    model = fit(X, y, 100, kernels.Polynomial())
    assert model.certificate.optimal and model.certificate.primal == approx(optimum, abs=1e-4)
    exact.assert_certificate_holds(model, X, y, 100)
    estimator = SVC(C=100, kernel="poly", degree=2, gamma=1, coef0=1).fit(X, y)
    assert estimator.decision_function(X) == approx(model.decision_function(X), abs=1e-9)


def test_penguins_by_year():
    rows = [line.split(",") for line in PENGUINS_CSV.read_text(encoding="utf-8").splitlines()[1:]]
    X, y = zip(*[([float(row[-1])], row[0]) for row in rows if row[0] != "Gentoo"], strict=True)
    proof = fit(X, y, 1, kernels.Polynomial()).certificate
    assert proof.optimal and [proof.primal, proof.dual] == approx([136, 136], rel=1e-9)


@pytest.mark.parametrize("degree", [2, 3, 4])
def test_a_parabola_separates_the_middle_years(degree):
    model = fit(YEARS, MIDDLE_YEARS, kernel=kernels.Polynomial(degree))
    assert model.certificate.optimal and (model.predict(YEARS) == MIDDLE_YEARS).all()
    exact.assert_certificate_holds(model, YEARS, MIDDLE_YEARS, np.inf)


def test_a_regression_on_years():
    targets = (YEARS[:, 0] - 2010) ** 2 / 100
    estimator = SVR(C=1e5, epsilon=0.01, kernel="poly", degree=2, gamma=1, coef0=1)
    assert estimator.fit(YEARS, targets).predict(YEARS) == approx(targets, abs=0.011)


@pytest.mark.parametrize("shift", [0, 1e4, 1e8])
@pytest.mark.parametrize(
    "kernel",
    [kernels.Polynomial(2), kernels.Polynomial(6), lambda A, B: (1 + A @ B.T) ** 2]
    + [kernels.RBF(1e-9)],
)
def test_what_is_separable_is_never_proved_to_overlap(kernel, shift):
    quietly(fit, YEARS + shift, MIDDLE_YEARS, kernel=kernel)


@pytest.mark.parametrize("solver", [*SOLVERS, "ascent"])
@pytest.mark.parametrize(
    "X, y",
    [
        ([[0, 0], [2, 2], [2, 0], [1, 1 + 1e-9], [0, 2]], [-1, -1, -1, 1, 1]),
        ([[-1], [0], [1], [2], [1e14]], [-1, -1, 1, 1, 1]),
    ],
    ids=["sliver", "outlier"],
)
def test_a_narrow_gap_is_no_overlap(X, y, solver):
    quietly(fit, X, y, solver=solver, max_iter=300)


@pytest.mark.parametrize("degree", [2, 3])
def test_years_that_do_overlap(degree):
    X, y = noisy_years(87)
    with pytest.raises(NotSeparableError) as raised:
        fit(X, y, kernel=kernels.Polynomial(degree))
    powers = (X - 2000) ** np.arange(1, degree + 1)
    assert_proves_overlap(raised.value, powers, y)


def shifted_problem(seed):
    random = np.random.RandomState(seed)
    n, d = random.randint(6, 22), random.randint(1, 4)
    Z = random.randn(n, d)
    signal = Z[:, 0] + random.choice([0, 1]) * Z[:, -1] ** 2 + random.randn(n) / 2
    X = random.choice([0.1, 1, 8]) * Z + random.choice([0, 20, 200, 2000])
    return random, X, signal, np.where(signal > np.median(signal), 1.0, -1.0)


@pytest.mark.parametrize("degree, least_certified", [(1, 30), (2, 30), (3, 28), (4, 20)])
def test_polynomials_over_shifts_and_scales(degree, least_certified):
    certified = 0
    for seed in range(100 * degree, 100 * degree + 30):
        random, X, signal, y = shifted_problem(seed)
        kernel = kernels.Polynomial(degree, random.choice([0.01, 1]), random.choice([0.0, 1, 1]))
        C, epsilon = 10.0 ** random.randint(-2, 3), None if seed % 3 else 0.1
        if epsilon:
            model = quietly(fit_regression, X, y := signal, C, epsilon, kernel)
        else:
            model = quietly(fit, X, y, C, kernel)
        if model.certificate.optimal:
            exact.assert_certificate_holds(model, X, y, C, epsilon)
            certified += 1
    assert certified >= least_certified


@pytest.mark.parametrize("route", ["a caller's function", "too many monomials"])
def test_rounded_kernel_values_certify_nothing_false(monkeypatch, route):
    monkeypatch.setattr("svm_lesson._engine.features.MAX_MONOMIALS", 0)
    certified = 0
    for seed in range(40):
        random, X, _, y = shifted_problem(seed)
        kernel, C = kernels.Polynomial(2 + seed % 2), 10.0 ** random.randint(-2, 3)
        used = kernel if route == "too many monomials" else kernel.__call__
        model = quietly(fit, X, y, C, used, max_iter=30)
        if model.certificate.optimal:
            exact.assert_certificate_holds(model, X, y, C, kernel=kernel)
            certified += 1
    assert 5 <= certified < 40


@pytest.mark.parametrize("seed", range(24))
def test_rbf_over_shifts_and_scales(seed):
    random, X, signal, y = shifted_problem(seed)
    kernel = kernels.RBF(10.0 ** random.randint(-1, 2) / X.var(axis=0).sum())
    X[: seed % 3] -= 1e7  # As when a missing value is coded as a huge number.
    C = [1, 1e3, 1e5, random.choice([0.1, 1e4], len(y))][seed % 4]
    model = fit(X, y, C, kernel)
    exact.assert_certificate_holds(model, X, y, C)
    model = fit_regression(X, signal, C, 0.1, kernel)
    exact.assert_certificate_holds(model, X, signal, C, 0.1)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("kernel", [kernels.linear, kernels.RBF(), kernels.Polynomial()])
@pytest.mark.parametrize("C", [1e12, np.inf, np.where(np.arange(30) % 4, np.inf, 0.1)])
def test_the_model_itself_meets_a_hard_margin(C, kernel, solver):
    X, y = datasets.diagonal()
    exact.assert_certificate_holds(fit(X, y, C, kernel, solver), X, y, C)


def test_a_margin_too_narrow_to_certify_still_gets_its_true_gap():
    X, y = datasets.clouds(500, 3)
    with pytest.warns(NotOptimalWarning):
        model = fit(X, y, kernel=kernels.RBF())
    assert model.certificate.gap < 1e-5 and (model.predict(X) == y).all()


def test_a_class_that_costs_ten_million_times_the_other():
    X, y = datasets.clouds(30)
    C = np.where(y > 0, 1e3, 1e-4)
    exact.assert_certificate_holds(fit(20 * X, y, C, kernels.RBF()), 20 * X, y, C)


@pytest.mark.parametrize("seed", range(60, 100))
def test_the_w_and_b_that_are_returned_are_certified(seed):
    X, y, C = awkward_problem(seed)
    X, y, C = X[:30], y[:30], np.broadcast_to(C, len(y))[:30]
    try:
        model = fit(X, y, C)
    except NotSeparableError as error:
        assert_proves_overlap(error, X, y)
    else:
        if abs(model.b) < 1e4:  # A larger b has too few decimals; the model keeps a centred one.
            exact.assert_certificate_holds(model, X, y, C)


def other_cores():
    """The files have their ordinary run under this machine's own kernel."""
    own = {pool.get("architecture") for pool in threadpool_info()} - {None}
    cores = ["Nehalem", "Haswell"] if platform.machine() == "x86_64" else []
    return [core for core in cores if own != {core}]


@pytest.mark.parametrize("core", other_cores())
@pytest.mark.slow
def test_under_another_blas_kernel(core):
    """OpenBLAS orders, and so rounds, its sums differently for each kind of processor."""
    script = (
        "import sys, numpy, pytest, threadpoolctl\n"
        "used = {pool.get('architecture') for pool in threadpoolctl.threadpool_info()}\n"
        f"assert used <= {{'{core}', None}}, used\n"
        "sys.exit(pytest.main(sys.argv[1:]))"
    )
    files = ["certificates", "properties", "hard_cases", "reference_values"]
    paths = [f"tests/fitting/test_{name}.py" for name in files]
    run = subprocess.run(
        [sys.executable, "-c", script, "-qx", "-k", "not another_blas", *paths],
        cwd=ROOT,
        env={**os.environ, "OPENBLAS_CORETYPE": core},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
