import pytest
import yaml

from localregret.errors import InputError
from localregret.experiments.presets import PRESETS
from localregret.paper.catalogue import BUILT_IN_CLAIMS
from localregret.pipeline.config import resolve
from localregret.pipeline.plan import chosen, plan_all


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_is_valid_and_its_resolved_form_opens_again(preset):
    config = resolve({"preset": preset})
    plan = plan_all(config)
    assert set(plan) == set(BUILT_IN_CLAIMS)
    for planned in plan.values():
        planned.check_sweeps()
    assert resolve(yaml.safe_load(config.as_yaml())) == config


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sede: 1", "'sede' is not known. Did you mean 'seed'"),
        ("seed: -1", "seed: Input should be greater"),
        ("preset: fast", "Choose from: smoke, full, deep"),
        ("format_version: 2", "format_version"),
        ("tolerances: {exponant: 1}", "Did you mean 'exponent'"),
        ("tolerances: {exponent: 0}", "tolerances.exponent"),
        ("tolerances: {exponent: '0,05'}", "tolerances.exponent: '0,05' is not a number"),
        ("claims: {corolary_3: {}}", "Did you mean 'corollary_3'"),
        ("claims: {corollary_3: {windows: {}}}", "claims.corollary_3: 'windows'"),
        ("claims: {corollary_3: {window: {W: 4}}}", "corollary_3.window: 'W' is not known. Did you mean 'w'"),
        ("claims: {corollary_3: {window: {w: []}}}", "corollary_3.window.w: needs at least one"),
        ("claims: {corollary_3: {window: {w: [512, 2^9]}}}", "none twice"),
        ("claims: {corollary_3: {window: {w: 512.5}}}", "window.w: must be a whole number"),
        ("claims: {corollary_3: {window: {w: 8}}}", "window at d=4, w=8: w = 8 is too small for a matched wave"),
        ("claims: {corollary_3: {window: {w: 2^40}}}", "window.w: .* past the limit"),
        ("claims: {corollary_3: {window: {seeds: [1, 2]}}}", "window.seeds"),
        ("claims: {corollary_3: {horizon: {T: 100}}}", "corollary_3.horizon .* exceeds the number of rounds T = 100"),
        ("claims: {corollary_4: {budget: {K: 0}}}", "corollary_4.budget.K: must be a whole number, 1 or more"),
        ("claims: {corollary_4: {budget: {K: 2^20, w: 2^20}}}", "limit of a core-hour"),
        ("claims: {theorem_2: {step: {eta: -1}}}", "theorem_2.step.eta: must be a finite number, 0 or more"),
        ("claims: {theorem_2: {step: {eta: 0}}}", "theorem_2.step at .*eta must be a positive"),
        ("claims: {stress_test: {search: {theorem: 1}}}", "theorem: '1' is not known"),
        ("recorded_failures: {errata: {B99: why}}", "recorded_failures.errata: 'B99'"),
        ("recorded_failures: {errata: {B4: ''}}", "recorded_failures.errata.B4"),
    ],
)
def test_a_bad_config_is_refused_with_its_key(text, message):
    with pytest.raises(InputError, match=message):
        plan_all(resolve(yaml.safe_load(text)))


def test_targets_come_in_the_papers_order():
    plan = plan_all(resolve({}))
    assert chosen(plan, ["corollary_3", "theorem_3"]) == ["theorem_3", "corollary_3"]
    assert chosen(plan, []) == chosen(plan, ["all", "errata"]) == list(plan)
