"""A lab's link: what it keeps, what was released, and what is refused."""

import json
from pathlib import Path

import numpy as np
import pytest

from svm_lesson import labs
from svm_lesson.labs.live import page
from svm_lesson.labs.live.lab import DATA, TOOL
from svm_lesson.labs.live.link import read_link, write_link

RELEASED = json.loads((Path(__file__).parent / "data" / "links_1.json").read_text("utf-8"))


def opened(link, name="playground", then=()):
    return page.answer(0, name, [{"type": "open", "link": link}, *then])


@pytest.mark.parametrize("name", labs.__all__)
def test_a_link_brings_back_every_control_and_every_point_exactly(name):
    lab, copy, random = getattr(labs, name)(), getattr(labs, name)(), np.random.default_rng(1)
    for keyword, control in lab.controls.items():
        if keyword != TOOL:
            lab.set(keyword, int(random.integers(len(control.values))))
    if lab.board:
        for pointer in [(0, 0), (1, 1), *random.random((5, 2))]:
            lab.board.press("add −1", np.array(pointer))
    read_link(write_link(name, lab), name, copy)
    assert copy.positions == lab.positions
    if lab.board:
        np.testing.assert_array_equal(copy.board.X, lab.board.X)
        np.testing.assert_array_equal(copy.board.y, lab.board.y)


@pytest.mark.parametrize("case", RELEASED["links"], ids=lambda case: case["lab"])
def test_a_released_link_shows_the_same_state(case):
    frame = opened(case["link"], case["lab"])
    assert frame["problem"] == ""
    assert set(case["link"].split("&")) <= set(frame["link"].split("&"))
    assert f"<dd>{case['shows']}</dd>" in frame["parts"]["readout"]


@pytest.mark.parametrize("name", RELEASED["values"])
def test_every_released_value_is_still_offered(name):
    lab = getattr(labs, name)()
    for key, values in RELEASED["values"][name].items():
        for value in values.split():
            read_link(f"lab={name}&{key}={value}&v=1", name, lab)
            assert f"&{key}={value}&" in write_link(name, lab)


def test_the_longest_link_and_the_emptiest_open():
    lab = labs.playground()
    lab.board.start_from(np.full((100, 2), -1.2345678901234567e-100), np.full(100, -1))
    assert "100 points" in opened(write_link("playground", lab))["parts"]["readout"]
    assert "needs two classes" in opened("lab=playground&points=&v=1")["parts"]["readout"]


@pytest.mark.parametrize(
    "link",
    [
        "lab=playground&data=two%20clouds&C=5.0&points=1%2C1%2C1%3B0%2C0%2C-1&v=1",
        "v=1&points=1,1,+1;0,0,-1&C=5&lab=playground",
        "lab=playground&C=5&points=1,1,1;0,0,-1&v=1).",
    ],
)
def test_a_link_as_people_pass_it_on_is_the_same_link(link):
    assert opened(link) == opened("lab=playground&C=5&points=1,1,1;0,0,-1&v=1")


def test_the_points_go_back_to_the_links_and_a_data_set_to_its_own():
    link = "lab=playground&points=1,1,1;0,0,-1&v=1"
    add = [{"type": "set", "control": TOOL, "position": 1}, {"type": "press", "at": [0.5, 0.5]}]
    assert "of 3<" in opened(link, then=add)["parts"]["readout"]
    assert opened(link, then=[*add, {"type": "reset"}])["link"] == opened(link)["link"]
    rings = [{"type": "set", "control": DATA, "position": 2}, {"type": "reset"}]
    assert "of 60<" in opened(link, then=rings)["parts"]["readout"]


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("lab=playground&data=XOR&points=1,1,1;0,0,-1", "may have been cut short"),
        ("lab=playground&v=2", "Its version is “2”"),
        ("lab=smo_lab&v=1", "asks for the lab “smo_lab”"),
        ("lab=playground&data=XOR&C=3&v=1", "sets C to “3”. The choices are 0.01, 0.02,"),
        ("lab=playground&C=nan&v=1", "sets C to “nan”"),
        ("lab=playground&C=1&C=2&v=1", "sets “C” twice"),
        ("lab=playground&cost=1&v=1", "sets “cost”, and this lab has only data, kernel, C,"),
        ("lab=playground&points=1,1,1;2,2&v=1", "Point 1, “2,2”, is not two numbers and a label"),
        ("lab=playground&points=1,1,0&v=1", "neither 1 nor -1"),
        ("lab=playground&points=1e308,1,1&v=1", "outside the plot"),
        ("lab=playground&points=nan,1,1&v=1", "outside the plot"),
        ("lab=playground&points=%FF&v=1", "not two numbers"),
        pytest.param(f"lab=playground&points={'0,0,1;' * 100}0,0,1&v=1", "101 points", id="many"),
        pytest.param(f"lab=playground&points={'0' * 10**6}", "1,000,022 characters", id="long"),
    ],
)
def test_a_bad_link_names_its_cause_and_gives_the_usual_start(link, cause):
    frame = opened(link)
    assert cause in frame["problem"]
    assert frame["link"] == write_link("playground", labs.playground())
