"""The mutants, and the matrix that they make."""

import math

import numpy as np
import pandas as pd
import pytest

import localregret as lr
from localregret.evidence.aggregate import Results
from localregret.evidence.check import Tolerances
from localregret.evidence.estimate import Estimate
from localregret.evidence.mutation import MutationClaim, RejectionPanel, Subject, none_of
from localregret.experiments.sweep import Sweep
from localregret.paper.beyond import mutants
from localregret.paper.catalogue import BUILT_IN_CLAIMS, PAPER_CLAIMS
from localregret.paper.claims.lemma_3 import Recursion
from localregret.paper.shared.moments import long_slope
from localregret.pipeline.config import resolve
from localregret.pipeline.plan import plan_all
from localregret.report.mutants import Mutants

TOLERANCES = Tolerances(**resolve({}).tolerances)


def skip_by_the_book(step, radius, baseline):
    """SkipOGD in d = 3, with the baseline taken from the values of the odd rounds so far."""
    rng, x, seen, path = np.random.default_rng(0).spawn(3)[2], np.zeros(3), [0.0], []
    wave = lr.stiff_wave(3, 4)

    def F(t, y):
        return sum(math.cos(np.dot(wave.wavevector, y) - wave.frequency * i) for i in range(max(1, t - 3), t + 1)) / 4

    for t in range(1, 13):
        path.append(x)
        if t % 2:
            seen.append(F(t, x))
        else:
            z = rng.standard_normal(3)
            u = z / np.linalg.norm(z)
            x = x - step * 3 / radius * (F(t, x + radius * u) - baseline(seen)) * u
    return np.array(path)


@pytest.mark.parametrize(
    ("mutation", "step", "radius", "baseline"),
    [
        (mutants.FROZEN, 0, 0.2, lambda seen: seen[-1]),
        (mutants.HALF_STEP, 0.05, 0.2, lambda seen: seen[-1]),
        (mutants.ASCENT, -0.1, 0.2, lambda seen: seen[-1]),
        (mutants.NO_FACTOR_D, 0.1 / 3, 0.2, lambda seen: seen[-1]),
        (mutants.NO_BASELINE, 0.1, 0.2, lambda seen: 0),
        (mutants.STALE_BASELINE, 0.1, 0.2, lambda seen: seen[-2]),
        (mutants.STEP_POWER, 0.1 / 2**0.25, 0.2, lambda seen: seen[-1]),
        (mutants.RADIUS_POWER, 0.1, 0.2 / 2**0.25, lambda seen: seen[-1]),
    ],
    ids=mutants.ALL,
)
def test_each_mutant_makes_the_mistake_that_it_is_named_for(mutation, step, radius, baseline):
    game = lr.Play(lr.SkipOGD(0.1, 0.2), lr.stiff_wave(3, 4), window=4, rounds=12)
    run = lr.play(mutation.make(game), game.stream, window=4, rounds=12, keep_iterates=True)
    np.testing.assert_allclose(run.iterates, skip_by_the_book(step, radius, baseline), atol=1e-10)
    assert game.learner == lr.SkipOGD(0.1, 0.2)


def test_the_gain_of_the_recursion_is_kappa_for_the_residual_estimator_and_0_without_feedback():
    def found(learner):
        game = Recursion(lr.Play(learner, long_slope(1), window=1, rounds=12), claimed_gain=2.9, offset=2.001, power=1)
        return game.run(0)[0]

    assert found(lr.ResidualOGD(eta=0.03, delta=0.01)) == pytest.approx({"gain": 3, "broken": 1}, rel=1e-3)
    assert found(lr.SkipOGD(eta=0.03, delta=0.01)) == {"gain": 0, "broken": 0}


def waves(w: int):
    for arm, learner in (("", lr.OGD(0.5)), ("frozen", lr.Frozen())):
        game = lr.Play(learner, lr.stiff_wave(1, w), window=w, rounds=8 * w, burn_in=3 * w)
        yield lr.Cell(game, arm, bound=6 / w, closed_form=(2 * math.pi / w) ** 2, tiny=1e-9)


def findings_for(checks, **survivors):
    parts = {"title": "", "statement": "", "panels": [lr.Panel("", "waves", "w")]}
    claim = lr.Claim(
        name="ogd", sweeps={"waves": waves}, checks=[*checks, lr.breaks("control", "waves:frozen")], **parts
    )
    subject = Subject(claim, lr.OGD, mutants.OF_ANY_LEARNER, survivors)
    parts["panels"] = [RejectionPanel("", ["frozen"])]
    whole = MutationClaim(name="m", subjects=[subject], sweeps=subject.sweeps, checks=mutants.CLAIM.checks, **parts)
    sweep = Sweep.build("m.ogd_waves", subject.sweeps["ogd_waves"], {"w": [64, 256], "seeds": 1})
    return whole.findings(Results.of([sweep], [pd.DataFrame(sweep.simulate(0))]).cells, TOLERANCES, {})


def counts(findings):
    return [verdict["measured"] for verdict in findings["verdicts"]]


def test_the_matrix_on_a_claim_whose_answers_are_known():
    """On this wave OGD and ascent have regret (pi/(w eta))^2 per round. Half the step size has four times that."""
    checks = [
        lr.holds("bound", "waves"),
        lr.exponent("rate", "waves", "w", -2, headline="w"),
        lr.matches("form", "waves"),
    ]
    findings = findings_for(checks, ascent="symmetry", frozen="not needed")
    trials = pd.DataFrame(findings["trials"])
    assert set(trials["role"]) == {"evidence", "control"} and "at most 1" in set(trials["expected"])
    assert len(trials) == 3 * 4 and set(trials["unchanged_outcome"]) == {"pass"}
    rejections = trials[trials["rejects"]].groupby("mutant")["check"].agg(list).to_dict()
    assert rejections == {"frozen": ["bound", "rate", "form"], "half_step": ["form"]}
    assert trials.query("mutant == 'half_step' and check == 'form'")["measured"].item() == pytest.approx(4, rel=1e-3)
    matrix = [(e["mutant"], e["rejections"], e["reason"]) for e in findings["panels"][0]["matrix"]]
    assert matrix == [("frozen", 3, ""), ("half_step", 1, ""), ("ascent", 0, "symmetry")]
    assert (counts(findings), findings["status"]) == ([0, 0, 0], "consistent as stated")
    summary = Mutants(findings["trials"])
    assert (summary.rejected("ogd"), summary.rejected("another")) == ("2 of 3", "")
    assert "in 2 of 3 cases" in summary.summary and "fails 1 of the 1 checks" in summary.summary


def test_a_check_that_fails_for_every_learner_rejects_none_and_is_noticed():
    findings = findings_for(
        [lr.holds("false", "waves", "tiny"), lr.exponent("flat", "waves:frozen", "w", 0, headline="w")]
    )
    assert (counts(findings), findings["status"]) == ([1, 3, 1], "not established")
    assert findings["verdicts"][1]["cell"] == "ogd, frozen; ogd, half_step; ogd, ascent"
    assert "We can explain 0 of the 3 cases that they missed" in Mutants(findings["trials"]).summary


def test_none_of_counts_and_names_the_trials_that_meet_a_condition():
    trials = pd.DataFrame({"claim": list("aabc"), "mutant": list("xxyy"), "survives": [True, True, True, False]})
    check = none_of("name", "survives", ["claim", "mutant"])
    assert (check.name, check.accepted(TOLERANCES)) == ("name", (0, 0))
    assert check.measure(trials) == [Estimate(2, cell="a, x; b, y")]


def test_a_failing_control_rejects_nothing():
    trials = findings_for([lr.holds("bound", "waves"), lr.control(lr.matches("form", "waves"))])["trials"]
    assert [(t["outcome"], t["survives"]) for t in trials if (t["mutant"], t["check"]) == ("half_step", "form")] == [
        ("fail", True)
    ]


def test_the_mutants_cover_the_paper_and_every_headline_exponent():
    plan = plan_all(resolve({}))
    with_headlines = {name for name in BUILT_IN_CLAIMS if any(check.headline for check in plan[name].claim.checks)}
    frozen = {subject.claim.name for subject in mutants.SUBJECTS if mutants.FROZEN in subject.mutations}
    assert len(PAPER_CLAIMS) == 15 and frozen >= set(PAPER_CLAIMS) | with_headlines
