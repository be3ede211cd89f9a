"""A learner has one marker and one colour in every figure, and its several lines in a panel still differ."""

import colorsys

import pytest
from helpers import assert_lines_can_be_told_apart
from matplotlib.colors import to_rgb

from localregret.paper.methods import PENS
from localregret.report.figures import Chart, charts_of


def panel(*labels):
    curves = [
        {"label": label, "learner": label.partition(",")[0], "x": [1, 2], "lines": {"bound": [9**9 + n] * 2}}
        | dict.fromkeys(("y", "low", "high"), [2**n] * 2)
        | {"vacuous": []}
        for n, label in enumerate(labels)
    ]
    return {"title": "", "x": "w", "y": "rate", "log": True, "curves": curves}


def pen(chart, label):
    return chart.looks[label]["color"], chart.looks[label]["marker"]


def hue(colour):
    return colorsys.rgb_to_hsv(*to_rgb(colour))[0]


@pytest.mark.parametrize("learner", ["SkipOGD", "mine"])
@pytest.mark.parametrize("count", [2, 5, 12])
def test_the_lines_of_one_learner_share_its_marker_and_hue_and_still_differ(learner, count):
    labels = [f"{learner}, n={n}" for n in range(count)]
    colour, marker = pen(Chart(panel(learner)), learner)
    chart = Chart(panel("OGD", *labels))
    colours, markers = zip(*(pen(chart, label) for label in labels), strict=True)
    assert set(markers) == {marker} and colours[0] == colour and len(set(colours)) == count
    assert list(map(hue, colours)) == pytest.approx([hue(colour)] * count, abs=0.01)
    assert_lines_can_be_told_apart(chart)


def test_a_users_learner_looks_the_same_whatever_is_drawn_beside_it():
    alone = pen(Chart(panel("mine")), "mine")
    assert {pen(chart, "mine") for chart in charts_of([panel(*PENS, "mine"), panel("mine", "OGD")])} == {alone}
    assert pen(Chart(panel("mine (yours)", "OGD")), "mine (yours)") == alone  # as `evaluate` and `compare` name it
    assert pen(Chart(panel(*"abcdefghij", "mine")), "mine")[1] == alone[1]


def test_users_learners_take_no_colour_from_each_other_and_no_marker_from_ours():
    names = [f"learner {n}" for n in range(8)]
    chart = Chart(panel(*names, *PENS))
    assert len({pen(chart, name)[0] for name in (*names, *PENS)}) == len(names) + len(PENS)
    assert not {pen(chart, name)[1] for name in names} & {marker for _, marker in PENS.values()}
    assert len({marker for _, marker in PENS.values()}) == len(PENS)
