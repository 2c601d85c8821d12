"""The drawing of scenes, and the moving figures that belong to no solver."""

import math
import re
import subprocess
import sys

import numpy as np
import pytest

from svm_lesson import labs
from svm_lesson.labs.moving import every_figure, landing, tour, which_line
from svm_lesson.labs.panel import Panel
from svm_lesson.labs.player import MovingFigure, Slider
from svm_lesson.labs.scene import Scene, written


def places_of_last_mark(panel):
    pixels = np.array(re.findall(r"(-?[\d.]+),(-?[\d.]+)", panel.fragments()[-2]), dtype=float)
    return np.column_stack([panel.x.values(pixels[:, 0]), panel.y.values(pixels[:, 1])])


def test_a_line_is_where_its_score_is_zero_even_in_unlike_units():
    panel, w, b = Panel((13, 22), (2500, 6500)), np.array([1.0, -0.002]), -8
    panel.line(w, b)
    ends = places_of_last_mark(panel)
    np.testing.assert_allclose(ends @ w + b, 0, atol=0.01)
    assert ends[:, 0].min() < 13
    assert ends[:, 0].max() > 21


def test_a_curved_boundary_is_where_its_score_is_zero():
    panel = Panel((-3, 3), (-3, 3))
    panel.scores(lambda X: (X**2).sum(axis=1) - 4)
    np.testing.assert_allclose(np.linalg.norm(places_of_last_mark(panel), axis=1), 2, atol=0.01)


def test_equal_axes_have_one_scale_and_show_every_point():
    X = np.array([[0.0, 0.0], [10.0, 1.0]])
    panel = Panel.around(X)
    across, up = np.diff(panel.pixels([[0, 0], [1, 1]]), axis=0)[0]
    assert across == pytest.approx(-up)
    assert panel.x.low < 0 < 10 < panel.x.high


def test_ticks_are_round():
    panel = Panel((-1, 1), (1e-9, 1), log="y")
    assert list(panel.x.ticks().values()) == ["−1", "−0.5", "0", "0.5", "1"]
    assert list(panel.y.ticks().values()) == ["10⁻⁸", "10⁻⁶", "10⁻⁴", "10⁻²", "10⁰"]


def test_a_curve_breaks_at_nan_and_survives_infinity():
    panel = Panel((0, 4), (0, 1))
    panel.curve(range(5), [0, 1, math.nan, 0, math.inf])
    assert panel.fragments()[-2].count("M") == 2
    assert not re.search("nan|inf", panel.fragments()[-2])


@pytest.mark.parametrize(
    ("value", "text"),
    [(-0.5, "−0.5000"), (-1e-9, "0.0000"), (3, "3"), (-math.inf, "−∞"), ("one-sided", "one-sided")],
)
def test_numbers_are_written_for_a_reader(value, text):
    assert written(value) == text


def test_bad_figures_are_refused_with_the_cure():
    with pytest.raises(ValueError, match="above 0 on a log axis"):
        Panel((0, 1), (0, 1), log="x")
    with pytest.raises(ValueError, match="at least two values"):
        Slider("C", [1])
    with pytest.raises(ValueError, match="fewer values"):
        MovingFigure("", "", [Slider("a", range(100))] * 2, lambda *_: Scene([]))


def test_a_handle_that_some_states_lack_is_refused():
    def scene(held):
        panel = Panel((0, 1), (0, 1))
        if held:
            panel.handle((0.5, 0.5))
        return Scene([panel])

    with pytest.raises(ValueError, match="one in every state"):
        MovingFigure("", "", [Slider("held", [0, 1])], scene)._repr_html_()


def test_turning_reaches_the_best_margin_between_mistakes_and_scaling_keeps_it():
    figure = which_line.turn_the_line()
    angles = figure.sliders[0].values
    plain, doubled = ([figure.scene(a, scale).numbers for a in angles] for scale in (1, 2))
    assert max(shown["margin"] for shown in plain) == pytest.approx(0.181642915)
    assert min(plain[0]["mistakes"], plain[-1]["mistakes"]) > 0
    for one, two in zip(plain, doubled, strict=True):
        assert two["margin"] == pytest.approx(one["margin"])
        assert two["smallest functional margin"] == pytest.approx(2 * one["margin"])


def test_the_pushed_point_changes_the_margin_exactly_when_it_has_weight():
    figure = landing.push_a_point()
    shown = [figure.scene(push).numbers.values() for push in figure.sliders[0].values]
    margins, weights = np.array(list(map(list, shown))).T
    assert 0.2 < np.mean(weights > 0) < 0.8
    np.testing.assert_array_equal(margins < margins[0] - 1e-8, weights > 0)


def states(figure):
    return [figure.scene(value) for value in figure.sliders[0].values]


def test_the_tour_rings_three_birds_at_the_widest_margin():
    scenes = states(tour.widen_the_margin())
    (best,) = (scene for scene in scenes if "three ringed" in scene.caption)
    assert best is max(scenes, key=lambda scene: float(scene.numbers["margin"].split()[0]))
    assert "".join(best.drawing()).count('class="ring solid ink"') == 3


def test_in_the_tour_a_larger_penalty_leaves_fewer_support_vectors():
    counts = [scene.numbers["support vectors"] for scene in states(tour.choose_the_penalty())]
    assert all(np.diff(counts) < 0)


def test_the_tour_says_overfitting_where_the_test_set_shows_it():
    scenes = states(tour.curve_the_boundary())
    train, test = np.array([[int(n.split()[0]) for n in s.numbers.values()] for s in scenes]).T
    assert ["does well" in scene.caption for scene in scenes] == list(test == test.min())
    assert ["Overfitting" in scene.caption for scene in scenes] == list(train == 0)


WITH_TWO_LIBRARIES = """
import sys
from importlib.metadata import packages_distributions

others = set(packages_distributions()) - {"numpy", "contourpy", "svm_lesson", *sys.modules}
sys.modules.update(dict.fromkeys(others))  # None makes a module missing.

from svm_lesson import labs
from svm_lesson.labs.moving import every_figure

for name, make in every_figure().items():
    figure = make()
    figure.scene(*(slider.values[slider.start] for slider in figure.sliders)).still()
    print(name)

from svm_lesson.labs.live.card import live_card

for name in labs.__all__:
    lab = getattr(labs, name)()
    live_card(lab), lab.frame()
    print(name)
lab._ipython_display_()
"""


def test_figures_and_labs_need_numpy_and_contourpy_alone_until_a_notebook_shows_a_lab():
    run = subprocess.run([sys.executable, "-c", WITH_TWO_LIBRARIES], capture_output=True, text=True)
    assert run.stdout.split() == [*every_figure(), *labs.__all__], run.stderr
    assert "which_line.turn_the_line" in run.stdout
    assert "ImportError: This part of svm_lesson needs anywidget" in run.stderr
