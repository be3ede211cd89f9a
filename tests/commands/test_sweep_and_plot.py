"""lr.sweep and lr.plot."""

from dataclasses import dataclass

import matplotlib
import numpy as np
import pytest
from helpers import assert_in_data_dictionary
from matplotlib.figure import Figure
from scipy import stats

import localregret as lr
from localregret.errors import GameWarning


def build(w, d):
    for learner in (lr.LoopOGD(0.05, 0.1, 2), lr.OGD(0.5)):
        yield lr.Cell(lr.Play(learner, lr.stiff_wave(d, w), window=w, rounds=4 * w), bound=30 / w)


@pytest.fixture(scope="module")
def table():
    return lr.sweep(build, {"w": [16, 64], "d": np.array([2, 3])}, seeds=4, seed=10)


def test_each_row_is_a_game_that_play_repeats(table):
    assert len(table) == 2 * 2 * 2 * 4 and set(table["seed"]) == {10, 11, 12, 13}
    assert set(table.query("learner == 'LoopOGD'")["K"]) == {2}
    for row in table.itertuples():
        learner = lr.OGD(0.5) if row.learner == "OGD" else lr.LoopOGD(0.05, 0.1, 2)
        run = lr.play(learner, lr.stiff_wave(row.d, row.w), window=row.w, rounds=4 * row.w, seed=row.seed)
        assert (row.total, row.regret) == (run.regret, run.regret / (4 * row.w))
    assert_in_data_dictionary(table)


def test_plot_draws_means_and_intervals_on_the_given_axes(table):
    (axes, other), settings = Figure().subplots(2), dict(matplotlib.rcParams)
    rows = table.query("d == 2 and learner == 'LoopOGD'")
    assert lr.plot(rows, "w", ax=axes) is axes
    assert not other.lines and dict(matplotlib.rcParams) == settings
    by_window = rows.groupby("w")["regret"]
    drawn = [line.get_ydata() for line in axes.lines if len(line.get_ydata()) == 2]
    for expected in (by_window.mean(), [30 / 16, 30 / 64]):
        assert any(np.allclose(heights, expected) for heights in drawn)
    tops = by_window.mean() + stats.t.ppf(0.995, 3) * by_window.sem()
    edges = np.concatenate([path.vertices[:, 1] for shape in axes.collections for path in shape.get_paths()])
    assert all(np.isclose(edges, top).any() for top in tops)


def test_each_learner_and_other_setting_gets_a_curve(table):
    labels = [text.get_text() for text in lr.plot(table, "w", ax=Figure().subplots(), lines=()).get_legend().texts]
    assert len(set(labels)) == 4 and sum("LoopOGD" in label for label in labels) == 2


def test_checkpoints_give_the_regret_so_far():
    sizes = {"window": 4, "rounds": 20}
    table = lr.sweep(lambda: lr.Play(lr.SkipOGD(0.1, 0.1), lr.stiff_wave(2, 4), **sizes, checkpoints=4), {}, seeds=1)
    by_round = lr.play(lr.SkipOGD(0.1, 0.1), lr.stiff_wave(2, 4), **sizes, keep_regret=True).regret_by_round
    assert table["t"].tolist() == [5, 10, 15, 20]
    np.testing.assert_allclose(table["total"], by_round.cumsum()[4::5])


def test_an_axis_can_hold_any_values_and_an_experiment_any_measures():
    @dataclass(frozen=True)
    class Apply(lr.Experiment):
        function: object

        def run(self, seed):
            return {"answer": self.function(seed)}

    table = lr.sweep(lambda f: Apply(f), {"f": [np.square, np.negative]}, seeds=2, seed=2)
    assert table[["f", "answer"]].to_numpy().tolist() == [
        ["square", 4],
        ["square", 9],
        ["negative", -2],
        ["negative", -3],
    ]


def test_the_constants_are_those_declared_or_proved_and_otherwise_missing():
    steep, wave = lr.FunctionStream(lambda t, x: 50 * np.sin(x[0]), dim=1), lr.TravellingWave(3.0, [2], frequency=0.1)
    games = {
        "unknown": lr.Play(lr.Frozen(), steep, window=2, rounds=4),
        "proved": lr.Play(lr.Frozen(), wave, window=2, rounds=4),
        "declared": lr.Play(lr.Frozen(), steep, window=2, rounds=4, constants=lr.Constants(1, 1, 1)),
    }
    table = lr.sweep(lambda name: games[name], {"name": list(games)}, seeds=1)
    np.testing.assert_array_equal(table[["M", "L0", "L1", "trivial"]], [[np.nan] * 4, [3, 6, 12, 36], [1] * 4])
    assert lr.sweep(lambda M: games["unknown"], {"M": 7}, seeds=1)["M"].tolist() == [7]


def test_a_doubt_about_a_game_reaches_the_caller_once():
    with pytest.warns(GameWarning, match="in 2 setting.*never left") as caught:
        lr.sweep(lambda w: lr.Play(lr.OGD(0.5), lr.BlinkingWell(2), window=w, rounds=20), {"w": [2, 4]})
    assert len(caught) == 1


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ({"w": [16]}, "build must take the grid's names"),
        ({"w": [], "d": 2}, "at least one value"),
        ({"w": [16, 16], "d": 2}, "none twice"),
        ({"w": 16, "d": 2, "seeds": 3}, "an argument of sweep"),
        ({"w": 16, "d": 2, "arm": 3}, "another name"),
        ({"w": range(1, 1000), "d": range(1, 1000)}, "limit"),
    ],
)
def test_a_bad_grid_is_refused(grid, message):
    with pytest.raises(lr.InputError, match=message):
        lr.sweep(build, grid)


def test_plot_explains_what_it_cannot_draw(table):
    for rows, y, message in [
        (table, "regrets", "Did you mean 'regret'"),
        (table[["w"]], "regret", "a table from sweep"),
    ]:
        with pytest.raises(lr.InputError, match=message):
            lr.plot(rows, "w", y, ax=Figure().subplots())
