"""Legends, layouts and the pictures of the hard losses."""

import io
from importlib import import_module

import numpy as np
import pandas as pd
import pytest
from helpers import assert_lines_can_be_told_apart
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from PIL import Image
from scipy.interpolate import RegularGridInterpolator

import localregret as lr
from localregret.experiments.scene import scene_of, zigzag_scene
from localregret.paper.catalogue import BUILT_IN_CLAIMS
from localregret.paper.claims import corollary_1
from localregret.report.figures import Chart, draw, draw_with_one_legend, save_with_panels
from localregret.report.labels import axis_label, caption, quantity

X = [1.0, 2.0, 4.0]


def curve(label, y, **lines):
    points = {"x": X, "y": y, "low": y, "high": y}
    return {"label": label, "learner": label.partition(",")[0], **points, "lines": lines, "vacuous": []}


def chart(*curves, **options):
    return Chart({"title": "A $title", "x": "w", "y": "regret", "log": True, "curves": curves}, **options)


def legend_of(chart):
    return [key.get_label() for key in chart.draw_on(Figure().subplots())]


def test_bounds_that_differ_get_a_key_each_and_one_that_is_shared_gets_one():
    curves = [curve(f"SkipOGD, delta={r}", [r, r, r], bound=[9 * r] * 3, floor=[0.1] * 3) for r in (1, 2)]
    runs = ["SkipOGD, δ=1", "SkipOGD, δ=2"]
    assert legend_of(chart(*curves)) == [*runs, "our bound: δ=1", "our bound: δ=2", "lower bound"]
    assert legend_of(chart(*curves, is_users=True))[2] == "bound: δ=1"


def test_a_users_reference_keeps_its_name_although_the_paper_has_one_of_that_name():
    assert legend_of(chart(curve("mine", X, theorem_6=[9] * 3), is_users=True)) == ["mine", "theorem 6"]


def drawn_axes(panel):
    axes = Figure().subplots()
    Chart(panel).draw_on(axes)
    return axes


@pytest.mark.parametrize(
    ("sweep", "title", "label"),
    [
        ("staircase", "Staircase: all learners", "w × regret per round after the burn-in"),
        ("pit", "Moving pit", "w × regret per round over all T rounds (wR/T)"),
        ("exact", "Sine chain: all learners", "w × regret per round over all T rounds (wR/T)"),
    ],
)
def test_an_axis_names_the_measure_that_is_plotted(sweep, title, label):
    w, total, in_burn_in = np.array([8, 32]), np.array([15.0, 14.0]), np.array([1.0, 2.0])
    T = 4 * w  # the burn-in is the first window
    measures = {"regret": total / T, "rate": (total - in_burn_in) / (T - w), "regret_se": 0.0, "rate_se": 0.0}
    names = {"sweep": sweep, "arm": "", "member": "", "learner": "OGD", "grid": "w", "cell": ["a", "b"]}
    table = pd.DataFrame({**names, **measures, "w": w, "samples": 1, "floor": 2 / w})
    (panel,) = (panel for panel in corollary_1.CLAIM.panels if panel.title.startswith(title))
    resolved = panel.resolve(table)
    axes = drawn_axes(resolved)
    assert axes.get_ylabel().replace("\n", " ") == label and label in caption(resolved)
    runs, *lower_bounds = axes.lines
    assert runs.get_ydata() == pytest.approx([15 / 4, 14 / 4] if "wR/T" in label else [14 / 3, 12 / 3])
    assert [list(line.get_ydata()) for line in lower_bounds] == [[2, 2]] * len(panel.lines)


@pytest.mark.parametrize("name", BUILT_IN_CLAIMS)
def test_every_built_in_panel_takes_its_label_from_its_column(name):
    for panel in import_module(BUILT_IN_CLAIMS[name]).CLAIM.panels:
        if isinstance(panel, lr.Panel):
            assert not panel.y_label and quantity(panel.y) != panel.y and panel.y != "per_window"


def test_an_upper_bound_names_its_measure_beside_one_that_leaves_out_the_burn_in():
    panel = chart(curve("OGD", X, bound=[9] * 3, floor=[0.1] * 3)).panel
    assert legend_of(Chart(panel | {"y": "rate"})) == ["OGD", "our bound on R/T", "lower bound"]


def test_regret_that_is_plotted_by_round_covers_only_the_rounds_so_far():
    assert "over the first t rounds against round t" in caption(chart(curve("OGD", X)).panel | {"x": "t"})


def test_stored_findings_with_the_old_column_get_a_label_that_is_true_of_both_measures():
    assert drawn_axes(chart(curve("OGD", X)).panel | {"y": "per_window"}).get_ylabel() == "w × regret per round"


def test_a_users_column_keeps_its_name_although_the_paper_has_one_of_that_name():
    assert axis_label("share", is_users=True) == "share" != axis_label("share")
    panel = chart(curve("mine", X)).panel | {"x": "scale", "y": "gap"}
    assert "gap against scale" in caption(panel, is_users=True)


def test_a_curve_with_nothing_to_show_keeps_its_key_and_says_why():
    drawn = chart(curve("_mine", [np.nan] * 3), curve("OGD", [0, 0, 0]), curve("$5", [1, 2, 3]))
    assert set(legend_of(drawn)) == {"_mine (diverged)", "OGD (0 not shown)", r"\$5"}


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["OGD", "OGD, other", "SkipOGD", "mine", "yours"]),
            st.sampled_from([1, 2, 3]),
            st.sets(st.sampled_from(["bound", "closed_form", "limit", "floor", "own_a", "own_b"]), max_size=3),
        ),
        min_size=1,
        max_size=8,
    )
)
def test_no_two_lines_look_alike(series):
    curves = [
        curve(name, [size] * 3, **{kind: [9 * size] * 3 for kind in sorted(kinds)}) for name, size, kinds in series
    ]
    assert_lines_can_be_told_apart(chart(*curves))


def pixels(figure):
    file = io.BytesIO()
    figure.savefig(file, dpi=100)
    return np.array(Image.open(file).convert("RGB"), dtype=int)


def test_curves_that_coincide_all_show_in_the_plot():
    drawn = chart(*(curve(name, [1, 2, 4]) for name in ("SkipOGD", "Residual OGD", "One-point OGD")))
    plot = pixels(draw([drawn]))[:250]  # above the legend
    for colour in ((0xD5, 0x5E, 0), (0xCC, 0x79, 0xA7), (0xE6, 0x9F, 0)):
        assert (abs(plot - colour).sum(axis=2) < 20).sum() > 40


def test_markers_that_coincide_are_centred_on_their_points():
    figure = draw([chart(*(curve(name, [1, 2, 4]) for name in ("OGD", "SkipOGD", "LoopOGD")))])
    (axes,), lines = figure.axes, figure.axes[0].lines
    for artist in [*lines, *axes.collections]:
        artist.set_visible(False)
    figure.set_dpi(100)
    blank, (x, y) = pixels(figure), axes.transData.transform((2, 2))
    for line in lines:
        line.set(visible=True, linestyle="none", markevery=[1])
        rows, columns = np.nonzero((pixels(figure) != blank).any(axis=2))
        assert (columns.mean(), len(blank) - rows.mean()) == pytest.approx((x, y), abs=1.5)
        line.set_visible(False)


@pytest.mark.parametrize(("low", "bottom"), [(0.001, 0.001), (-3.0, 0)])
def test_an_interval_is_drawn_whole_or_down_to_zero(low, bottom):
    drawn = chart(curve("OGD", [1, 2, 4]) | {"low": [low, 1, 3], "high": [2, 3, 70]})
    (axes,) = draw([drawn]).axes
    assert axes.collections[0].get_segments()[0][:, 1].tolist() == [low, 2]
    assert bottom / 3 <= axes.get_ylim()[0] <= bottom and 70 <= axes.get_ylim()[1] < 200
    first, second, third = axes.transData.transform([(1, 1), (2, 2), (4, 4)])
    assert second - first == pytest.approx(third - second)  # a power law is still a straight line


def test_a_bound_that_lies_on_another_or_on_its_own_runs_is_wider():
    looks = chart(curve("OGD", [1, 2, 4], bound=[9, 9, 9], printed=[9, 9, 9.01])).looks
    assert looks["our bound"]["linewidth"] > 1.5 * looks["the paper's bound"]["linewidth"]
    assert looks["our bound"]["color"] != looks["the paper's bound"]["color"]
    looks = chart(curve("OGD", [1, 2, 4], bound=[1, 2, 4]), curve("SkipOGD", [9, 9, 9], bound=[20, 20, 20])).looks
    assert (
        looks["our bound: OGD"]["linewidth"] > 2 * looks["OGD"]["linewidth"] > looks["our bound: SkipOGD"]["linewidth"]
    )


@pytest.mark.parametrize("count", [1, 9])
def test_a_figure_has_no_blank_band_and_nothing_is_clipped(count):
    drawn = chart(*(curve(f"{'a long name ' * n}{n}", [n + 1] * 3, bound=[n + 9] * 3) for n in range(count)))
    has_ink = pixels(draw([drawn])).min(axis=2) < 250
    assert not (has_ink[[0, -1]].any() or has_ink[:, [0, -1]].any())
    assert np.diff([0, *np.flatnonzero(has_ink.any(axis=1)), len(has_ink)]).max() < 20


@pytest.mark.parametrize("one_legend", [False, True])
def test_no_legend_of_a_grid_covers_a_plot_or_leaves_the_figure(one_legend):
    charts = [chart(*(curve(f"{'a long name ' * n}{n}", [n + 1] * 3) for n in range(most))) for most in (1, 9, 2, 3)]
    figure = draw_with_one_legend(charts) if one_legend else draw(charts)
    legends = figure.legends or [legend for subfigure in figure.subfigs for legend in subfigure.legends]
    assert [len(legend.get_texts()) for legend in legends] == ([9] if one_legend else [1, 9, 2, 3])
    parts = [*legends, *figure.axes, *(part for axes in figure.axes for part in (axes.title, axes.xaxis.label))]
    boxes = [part.get_window_extent() for part in parts]
    for box in boxes[: len(legends)]:
        assert box.count_overlaps(boxes) == 1 and figure.bbox.count_contains(box.corners()) == 4
    assert all(axes.bbox.height > 2 * figure.dpi for axes in figure.axes)


def test_each_panel_is_saved_alone_and_whole(tmp_path):
    names = ["first", "second", "third", "fourth", "fifth"]
    charts = [chart(*(curve(f"{name} {n}", [n + 1] * 3) for n in range(len(name)))) for name in names]
    saved = save_with_panels(draw(charts), tmp_path / "claim")
    assert {file.name for file in tmp_path.glob("claim.p*")} == {"claim.png", "claim.pdf"}
    for number, (name, (file, image)) in enumerate(zip(names, saved, strict=True), start=1):
        assert file.name == f"claim.{number}.svg"
        assert [other for other in names if f"<!-- {other} 0 -->" in file.read_text()] == [name]
        has_ink = np.array(image).min(axis=2) < 250
        assert has_ink.any() and not (has_ink[[0, -1]].any() or has_ink[:, [0, -1]].any())


def test_a_picture_shows_the_loss_and_the_points_of_the_real_game():
    wave = lr.TravellingWave(1.0, [0.5], frequency=0.3)
    scene = scene_of(wave, [lr.OGD(0.5)], w=4, T=12)
    assert scene.paths["OGD"] == pytest.approx(
        lr.play(lr.OGD(0.5), wave, window=4, rounds=12, keep_iterates=True).iterates
    )
    for t, heights in zip(scene.up.astype(int), scene.heights, strict=True):
        assert heights == pytest.approx(
            sum(np.cos(0.5 * scene.across - 0.3 * s) for s in range(max(1, t - 3), t + 1)) / 4
        )


def test_the_pictured_zigzag_is_bounded_and_has_the_gradients_that_moved_ogd():
    scene = zigzag_scene(lr.OGD(1.5), w=10)
    slopes = np.stack(np.gradient(scene.heights, scene.up, scene.across)[::-1], axis=-1)
    path = scene.paths["OGD"]
    at_points = RegularGridInterpolator((scene.up, scene.across), slopes)(path[:-1, ::-1])
    assert at_points == pytest.approx(-np.diff(path, axis=0) / 1.5, abs=0.06)
    assert abs(scene.heights).max() <= 1.01
