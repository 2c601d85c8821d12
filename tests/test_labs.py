"""What the labs compute, without a browser."""

import math

import numpy as np
import pytest

from svm_lesson import datasets, fit, labs
from svm_lesson.display import after
from svm_lesson.dual import signed_gram
from svm_lesson.labs.live.ascent import ascend_in_the_plane
from svm_lesson.labs.live.board import MOST_POINTS, Board
from svm_lesson.labs.live.lab import DATA, TOOL
from svm_lesson.solvers.ascent import coordinate_ascent


def setting(lab, keyword, value):
    position = lab.controls[keyword].values.index(value)
    return {"type": "set", "control": keyword, "position": position}


def set_controls(lab, **values):
    lab.answer(setting(lab, keyword, value) for keyword, value in values.items())
    return lab.shown


def press_keys(lab, *keys):
    lab.answer({"type": "key", "key": key} for key in keys)
    return lab.frame()["parts"]["cursor"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", labs.__all__)
def test_any_setting_gives_a_picture_and_a_sentence(name):
    lab, random = getattr(labs, name)(), np.random.default_rng(0)
    keywords = [keyword for keyword in lab.controls if keyword != TOOL]
    for _ in range(60):
        keyword = keywords[random.integers(len(keywords))]
        values = lab.controls[keyword].values
        set_controls(lab, **{keyword: values[random.integers(len(values))]})
        assert lab.shown.caption.endswith((".", "?"))
        assert "nan" not in "".join(lab.shown.drawing() + lab.shown.readout())


@pytest.mark.parametrize("name", ["line_lab", "soft_margin_lab", "smo_lab", "playground"])
def test_removing_every_point_leaves_a_sentence(name):
    lab = getattr(labs, name)()
    set_controls(lab, **{TOOL: "remove"})
    for place in lab.board.X.copy():
        lab.answer([{"type": "press", "at": lab.board.pointer_at(place)}])
    assert len(lab.board.y) == 0
    assert "needs two classes" in lab.frame()["parts"]["readout"]


def test_overlap_under_a_hard_margin_is_explained():
    assert "Choose a finite C" in set_controls(labs.soft_margin_lab(), C=math.inf).caption


def test_the_line_lab_can_be_won():
    shown = set_controls(labs.line_lab(), angle=48.5, b=-0.04)
    assert shown.numbers["best margin"] == pytest.approx(0.181642915)
    assert shown.caption.startswith("Within 5%")


def test_the_ascent_lab_starts_as_the_article_and_fails_as_the_chapter_says():
    lab = labs.ascent_lab()
    assert lab.shown.numbers["margin reached"] == pytest.approx(0.100545359)
    assert not lab.shown.lamps["dual feasibility"]
    assert set_controls(lab, shift=3).numbers["mistakes"] == 5
    lamps = set_controls(lab, clip=True).lamps
    assert lamps["dual feasibility"]
    assert not lamps["stationarity in b"]
    assert "Lower the step size" in set_controls(lab, clip=False, step_size=1).caption


@pytest.mark.parametrize("step_size", [1e-4, 0.03])
def test_the_labs_quick_ascent_is_the_chapters(step_size):
    X, y = datasets.diagonal()
    plain = after(200, coordinate_ascent(signed_gram(X @ X.T, y), step_size))
    np.testing.assert_allclose(ascend_in_the_plane(X, y, step_size, 200, -math.inf), plain)


def test_the_projected_lab_shows_a_state_alike_whatever_came_before():
    lab = labs.projected_lab()
    set_controls(lab, steps=1000)
    assert set_controls(lab, steps=10).readout() == (
        set_controls(labs.projected_lab(), steps=10).readout()
    )
    assert set_controls(lab, multiple=8, steps=1000).caption == set_controls(lab).caption


def test_momentum_closes_the_gap_and_a_long_step_blows_up():
    lab = labs.projected_lab()
    assert not set_controls(lab, steps=1000).lamps["proved optimal"]
    assert set_controls(lab, momentum=True).lamps["proved optimal"]
    assert lab.shown.numbers["dual value"] == pytest.approx(15.154202161)
    assert "Lower the step size" in set_controls(lab, multiple=8).caption


def test_the_rings_need_a_kernel_and_idle_settings_are_switched_off():
    lab = labs.kernel_lab()
    assert lab.shown.numbers["mistakes"] == "0 of 60"
    assert lab.frame()["unused"] == ["degree"]
    assert set_controls(lab, kernel="linear").numbers["mistakes"] != "0 of 60"


def test_each_pair_raises_the_dual_until_the_optimum():
    lab = labs.smo_lab()
    duals = [set_controls(lab, steps=steps).numbers["dual value"] for steps in range(6)]
    assert duals[0] == 0
    assert np.all(np.diff(duals) > 0)
    assert lab.frame()["parts"]["plot1"].count("▼") == 2
    assert set_controls(lab, steps=100).lamps["proved optimal"]
    best = fit(lab.board.X, lab.board.y, C=1).certificate.dual
    assert lab.shown.numbers["dual value"] == pytest.approx(best)


def test_a_dragged_point_stays_in_view_and_the_original_is_kept():
    board = Board({"three": datasets.three_points()})
    board.press("drag", board.pointer_at((1, 1)))
    board.move(board.pointer_at((2, 1.5)))
    np.testing.assert_allclose(board.X[2], (2, 1.5))
    board.move(np.array([5.0, -5.0]))
    np.testing.assert_allclose(board.X[2], (board.panel().x.high, board.panel().y.high))
    board.load("three")
    np.testing.assert_array_equal(board.X, datasets.three_points()[0])


def test_a_press_on_nothing_changes_nothing():
    board = Board({"three": datasets.three_points()})
    for tool in ("drag", "relabel", "remove"):
        board.press(tool, board.pointer_at((2, 2)))
    assert board.held is None
    assert board.y.tolist() == [1, 1, -1]


def test_a_full_board_says_so():
    lab = labs.playground()
    for share in np.linspace(0.3, 0.7, MOST_POINTS):
        lab.board.press("add −1", np.array([share, 0.8]))
    lab.answer([])
    assert len(lab.board.y) == MOST_POINTS
    assert "Remove one" in lab.frame()["parts"]["readout"]


def test_a_misspelt_lab_lists_the_labs():
    with pytest.raises(AttributeError, match="Choose from line_lab"):
        labs.lines_lab()


def test_the_keys_pick_up_carry_and_put_down_a_point():
    lab = labs.playground()
    before = lab.board.X.copy()
    assert "on point 1," in press_keys(lab, "n", "n", "n", "p")
    assert "holding point 1," in press_keys(lab, "Enter", "ArrowRight", "ArrowUp")
    assert "on point 1," in press_keys(lab, " ", "ArrowLeft")
    moved = lab.board.panel().pixels(lab.board.X) - lab.board.panel().pixels(before)
    np.testing.assert_allclose(moved[1], (6, -6), atol=0.01)
    assert not np.delete(moved, 1, axis=0).any()


def test_the_keys_use_every_tool_and_stay_in_view_on_an_empty_board():
    lab = labs.playground()
    last = lab.board.y[-1]
    set_controls(lab, **{TOOL: "relabel"})
    press_keys(lab, "p", "Enter")
    assert lab.board.y[-1] == -last
    set_controls(lab, **{TOOL: "remove"})
    press_keys(lab, *["n", "Enter"] * 21)
    assert len(lab.board.y) == 0
    set_controls(lab, **{TOOL: "add −1"})
    assert "on point 0, of class −1" in press_keys(lab, *["ArrowLeft"] * 99, "Enter")
    assert lab.board.X[0, 0] == pytest.approx(lab.board.panel().x.low, abs=1e-4)


def test_a_second_press_lets_go_of_a_point_whose_release_was_lost():
    board = Board({"three": datasets.three_points()})
    board.press("drag", board.pointer_at((1, 1)))
    board.press("remove", board.pointer_at((1, 1)))
    board.move(np.array([0.5, 0.5]))
    np.testing.assert_array_equal(board.X, datasets.three_points()[0][:2])


def test_reset_returns_to_the_chosen_data_set():
    lab = labs.playground()
    set_controls(lab, **{DATA: "rings", TOOL: "add +1"})
    lab.answer([{"type": "press", "at": [0.5, 0.5]}])
    assert len(lab.board.y) == 61
    lab.answer([{"type": "reset"}])
    np.testing.assert_array_equal(lab.board.X, datasets.rings()[0])


def test_the_next_button_stops_at_the_sliders_end():
    lab = labs.smo_lab()
    set_controls(lab, steps=99)
    lab.answer([{"type": "next", "control": "steps"}] * 2)
    assert lab.values["steps"] == 100
