"""The scorecard, from runs that are made up so that the answers are known."""

import math
import shutil

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from helpers import run
from scipy import optimize, stats

from localregret.commands.evaluate.output import OUTPUTS, write_scorecard
from localregret.commands.evaluate.plots import charts_for, figure_of
from localregret.commands.evaluate.ratios import worst_case_ratio
from localregret.commands.evaluate.scores import ranked, scores, with_worst
from localregret.commands.evaluate.sentences import answer, cautions
from localregret.commands.evaluate.tables import as_latex, ranking_table
from localregret.commands.run_folders import RunFolders

WORST, LUCK = "worst of all", np.array([0.9, 1.0, 1.1, 1.0])
LOSSES = [("wave family", "|k|=1"), ("wave family", "|k|=0.5"), ("staircase", "")]
# By learner, its regret times w on each loss. All share the luck of each seed.
RIVALS = {"OGD": [4, 5, 8], "OGD, best tuning": [2, 4, 3], "Frozen": [900, 100, 100]}
HOSTILE = r"<img src=x> $5 & 5% \input{x} #^~ [é]"


def played(learners, windows=(64, 256), dims=(2,), luck=LUCK):
    """The cells and the runs. The staircase has the lower bound 2/w."""
    rows, places = [], [("w", w, dims[0]) for w in windows] + [("d", windows[-1], d) for d in dims]
    for name, regrets in (learners | RIVALS | learners).items():
        kind = {"OGD": "paper's tuning", "OGD, best tuning": "best tuning", "Frozen": ""}.get(name, "yours")
        own = {"learner": name, "kind": kind, "method": name.removesuffix(", best tuning"), "parameters": "eta=0.5"}
        own |= {"feedback": "value" if "values" in name else "gradient", "budget": 1, "queries": 1, "replay": "pass"}
        for sweep, w, d in places:
            for (arm, member), regret in zip(LOSSES, regrets, strict=True):
                cell = {"sweep": sweep, "cell": name + arm + member, "arm": arm, "member": member, "grid": "K d w"}
                cell |= {"w": w, "d": d, "K": 1, "T": 8 * w, "sigma": 0.0, **own}
                cell |= {"floor": 2 / w, "floor_exponent": -1} if arm == "staircase" and "values" not in name else {}
                cell |= {"floor": 1 / w**2, "floor_exponent": -2} if arm == "wave family" and "values" in name else {}
                rows += [cell | {"replicate": n, "regret": value} for n, value in enumerate(regret * luck / w)]
    runs = pd.DataFrame(rows)
    groups = runs.groupby(["sweep", "cell", "w", "d"])["regret"]
    means = {"regret": groups.transform("mean"), "regret_se": groups.transform("sem"), "samples": len(luck)}
    cells = runs.assign(**means).query("replicate == 0").drop(columns="replicate").reset_index(drop=True)
    return cells, runs.assign(total=runs["regret"] * runs["T"], rate=runs["regret"], deterministic=False, seed="0")


def card_of(learners, **sizes):
    cells, runs = played(learners, **sizes)
    return ranked(scores(with_worst(cells)), runs)


def worst_figure(learners, **sizes):
    cells, _ = played(learners, **sizes)
    return figure_of(charts_for(with_worst(cells), card_of(learners, **sizes))[0])


def test_the_interval_of_a_ratio_is_where_a_paired_t_test_accepts_it():
    a, b = np.array([3.1, 2.2, 4.0, 2.9, 3.5]), np.array([1.0, 0.8, 1.4, 1.1, 1.2])
    ratio = a.mean() / b.mean()
    ends = [optimize.brentq(lambda r: stats.ttest_rel(a, r * b).pvalue - 0.01, ratio, far) for far in (1, 9)]
    assert worst_case_ratio(pd.DataFrame([a]), pd.DataFrame([b])) == pytest.approx((ratio, *ends))


@pytest.mark.parametrize(("shared", "bottom"), [(0, [[1.5], [1.0]]), (0.95, [[1.0], [1.5]])])
def test_the_interval_covers_the_true_ratio_although_the_worst_loss_is_in_doubt(shared, bottom):
    """The steady loss often seems the worst, and the erratic one is."""
    rng, misses = np.random.default_rng(0), 0
    means, spreads = np.array([[[2.9], [3.0]], bottom]), np.array([[0.001], [0.2]])
    for _ in range(200):
        luck = math.sqrt(shared) * rng.normal(size=(2, 6)) + math.sqrt(1 - shared) * rng.normal(size=(2, 2, 6))
        _, low, high = worst_case_ratio(*map(pd.DataFrame, means * (1 + spreads * luck)))
        misses += not low <= 2 <= high
    assert misses <= stats.binom.ppf(0.999, 200, 0.01)


def test_a_loss_that_may_be_the_worst_widens_the_interval():
    erratic = [0.5, 0.9, 1.3]
    found = worst_case_ratio(pd.DataFrame([[1.0] * 3, erratic]), pd.DataFrame([[2.0] * 3, [0.1] * 3]))
    assert found == pytest.approx((0.5, 0.5, stats.ttest_1samp(erratic, 0).confidence_interval(0.99).high / 2))


def test_seeds_that_cannot_tell_a_regret_from_zero_leave_the_ratio_unbounded():
    assert worst_case_ratio(pd.DataFrame([[1.0, 3.0]]), pd.DataFrame([[3.0, 1.0]])) == (1, 0, math.inf)


def test_the_answer_names_the_best_its_lead_its_losses_and_its_gap():
    card = card_of({"slow (yours)": [1, 6, 2], "fast (yours)": [1, 2.5, 3.2]})
    worst = card[card["instance"] == WORST]
    assert list(worst["learner"]) == ["fast (yours)", "OGD, best tuning", "slow (yours)", "OGD", "Frozen"]
    assert list(worst["ratio_to_best"]) == pytest.approx(np.array([3.2, 4, 6, 8, 900]) / 3.2)
    best, regret, lead, fast, slow = answer(card)
    assert best == "Best: “fast (yours)”, with eta=0.5."
    assert "0.0125 ± 0.003 per round" in regret and "staircase" in regret and "1.6 times the lower bound" in regret
    # The two learners' own intervals overlap, but their luck cancels.
    assert "“OGD, best tuning”, has 1.25 times" in lead and "significant" not in lead
    assert "0.8 times" in fast and "lower than the baseline's on: wave family. " in fast
    assert fast.endswith("higher than the baseline's on: staircase.")
    assert "1.5 times the regret of its best baseline, “OGD, best tuning”" in slow
    assert ranking_table(card)["Hardest instance"].tolist()[:2] == ["staircase", "wave family"]
    assert "hardest instance is: wave family, |k|=0.5." in list(answer(card_of({"mine (yours)": [1, 3, 2]})))[1]


def test_identical_learners_tie_and_a_near_miss_does_not():
    card = card_of({"a (yours)": [1, 2, 3], "b (yours)": [1, 2, 3 + 1e-14], "c (yours)": [1, 2, 3.0003]})
    table, (best, _, lead, *_) = ranking_table(card), answer(card)
    assert list(table["Rank"][:3]) == ["1 (tie)", "1 (tie)", "3"]
    assert list(table["Ratio to the best"][:3]) == ["1", "1", "1.0001"]
    assert best == "Tied for best: “a (yours)” and “b (yours)”." and "“c (yours)”, has 1.0001 times" in lead
    assert "ties with its best baseline" in list(answer(card_of({"copy (yours)": RIVALS["OGD, best tuning"]})))[-1]


@pytest.mark.parametrize(
    ("own_luck", "luck", "words"), [(LUCK[::-1], LUCK, "99% interval"), (LUCK[:1], LUCK[:1], "gives no interval")]
)
def test_a_lead_that_may_be_luck_is_called_so(own_luck, luck, words):
    lead = list(answer(card_of({"mine (yours)": [1, 3.9 * own_luck / luck, 2]}, luck=luck)))[2]
    assert words in lead and "“OGD, best tuning”" in lead.partition("The lead over")[2] and "--seeds" in lead


def test_a_learner_that_diverges_is_last_and_one_with_another_oracle_has_no_rival():
    card = card_of({"wild (yours)": [0, math.nan, 0], "values (yours)": [9, 9, 9]})
    assert ranking_table(card).iloc[-1][["Learner", "Worst-case regret"]].tolist() == ["wild (yours)", "diverged"]
    assert list(cautions(card)) == ["“wild (yours)” diverges on: wave family."]
    assert "baseline" not in " ".join(answer(card))


def test_the_figure_fits_the_learners_and_has_a_panel_only_for_an_axis_that_varies():
    figure = worst_figure({"mine (yours)": [1, 50, 2]})
    (axes,), (legend,) = figure.axes, figure.legends
    assert [text.get_text() for text in legend.get_texts()] == ["OGD, best tuning", "mine", "lower bound"]
    top = stats.ttest_1samp(50 * LUCK / 64, 0).confidence_interval(0.99).high
    assert axes.get_ylim() == pytest.approx((2 / 256, top), rel=0.3) and axes.get_ylim()[1] > top
    by_dimension = worst_figure({"mine (yours)": [1, 2, 3]}, windows=[64], dims=[2, 4])
    assert [(axes.get_title(), axes.get_xlabel()) for axes in by_dimension.axes] == [
        ("Worst case, w=64", "dimension d")
    ]
    (far_above,) = worst_figure({"mine (yours)": [1, 50, 2], "OGD": [60] * 3, "OGD, best tuning": [40] * 3}).axes
    assert far_above.get_ylim()[0] > 20 / 256  # the lower bound, 2/w, is left out


def test_two_tunings_of_a_method_have_its_marker_in_two_shades():
    (axes,) = worst_figure({"mine (yours)": [9, 9, 9], "OGD": [1, 1, 1]}).axes
    papers, best = (line for line in axes.lines if line.get_label().startswith("OGD"))
    assert papers.get_marker() == best.get_marker() == "o" and papers.get_color() != best.get_color()


def test_a_lower_bound_that_binds_only_some_learners_says_whose_it_is():
    (legend,) = worst_figure({"mine (yours)": [1, 2, 3], "values (yours)": [9, 9, 9]}).legends
    assert legend.get_texts()[-1].get_text() == "lower bound for mine"


def test_regret_that_does_not_fall_with_the_window_is_called_linear():
    cells, runs = played({"stuck (yours)": [1, 2, 3]}, luck=np.ones(2))
    for table in (cells, runs):
        table.loc[(table["learner"] == "stuck (yours)") & (table["arm"] == "staircase"), "regret"] = 0.5
    (caution,) = cautions(ranked(scores(with_worst(cells)), runs))
    assert caution.endswith("linear in T, on: staircase (exponent 0.00).")


def test_an_instance_on_which_no_learner_has_regret_gets_no_panel():
    learners = {name: [1, 1, 0] for name in ("mine (yours)", *RIVALS)}
    _, charts = charts_for(with_worst(played(learners)[0]), card_of(learners))
    assert [chart.panel["title"] for chart in charts] == ["Worst case, d=2", "Wave family, d=2"]


def test_with_one_setting_the_figure_has_a_row_for_each_learner():
    (axes,) = worst_figure({"OGD (yours)": [1, 2, 3]}, windows=[64]).axes
    assert [label.get_text() for label in axes.get_yticklabels()] == ["OGD", "OGD, best tuning"]
    assert [bars.lines[0].get_xdata()[0] for bars in axes.containers] == pytest.approx([3 / 64, 4 / 64])


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
@pytest.mark.parametrize("file", ["scorecard.tex", "paper.tex"])
def test_the_latex_compiles_alone_and_in_a_paper(tmp_path, file):
    names = [HOSTILE, "momentum, some/long/path/to/my_own_momentum.py", *(f"mine, eta={n}" for n in range(18))]
    latex = as_latex(card_of({f"{name} (yours)": [1, 2, 3e-3] for name in names}, dims=[2, 4]), "At σ = 0.")
    (tmp_path / "scorecard.tex").write_text(latex)
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\begin{document}\input{scorecard}\typeout{ON}\end{document}"
    )
    log = run(tmp_path, "pdflatex", "-halt-on-error", file).stdout
    assert "Output written" in log and "Overfull" not in log and ("\nON\n" in log) == (file == "paper.tex")
    assert r"\$5 \& 5\% \textbackslash{}input" in latex and "yours" not in latex


@pytest.mark.parametrize("windows", [[64], [64, 256]])
def test_the_terminal_and_the_page_open_with_the_ranking(tmp_path, capsys, windows):
    cells, runs = played({f"{HOSTILE} (yours)": [1, 2, 3], "wild (yours)": [math.nan] * 3}, windows, dims=[2, 4])
    # An instance may exist for a single learner and window.
    rare = "learner == 'OGD, best tuning' and arm == 'staircase' and sweep == 'w' and w == 64"
    cells, runs = (pd.concat([t, t.query(rare).assign(arm="zigzag")], ignore_index=True) for t in (cells, runs))
    settings = {"sigma": 0.0, "seed": 0, "seeds": len(LUCK), "w": windows, "d": [2, 4], "K": [1]}
    write_scorecard(RunFolders(tmp_path, OUTPUTS), [], settings, cells, runs, [], [])
    said, page = capsys.readouterr().out, BeautifulSoup((tmp_path / "scorecard.html").read_text(), "html.parser")
    assert said.splitlines()[0] == page.p.text == f"Best: “{HOSTILE} (yours)”, with eta=0.5."
    assert page.th.text == "Rank" and not page.select("img[src=x]")
    assert all("unconstrained" in text for text in (said, page.text, (tmp_path / "scorecard.tex").read_text()))

    links = {link.text.lower(): link["href"] for link in page.select("a")}
    assert {"worst-case regret", "lower bound", "paper's tuning", "staircase", "unconstrained"} <= links.keys()
    for href in links.values():
        assert page.find(id=href[1:]).td.text if href[0] == "#" else (tmp_path / href).exists()
    card = pd.read_csv(tmp_path / "scorecard.csv")
    assert card.iloc[0][["instance", "rank", "ratio_to_rival"]].tolist() == [WORST, 1, 0.75]
