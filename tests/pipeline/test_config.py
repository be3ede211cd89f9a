import os
from pathlib import Path

import numpy as np
import pytest

from localregret.errors import InputError
from localregret.experiments.presets import PRESETS, parse_yaml
from localregret.files import read_rows
from localregret.paper.catalogue import BUILT_IN_CLAIMS
from localregret.pipeline.config import resolve
from localregret.pipeline.config_files import read_config_file
from localregret.pipeline.launch import read_flags
from localregret.pipeline.migration import RENAMED_CHECKS
from localregret.pipeline.plan import chosen, plan_all
from localregret.streams.features import make_stream


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_is_valid_and_its_resolved_form_opens_again(preset):
    config = resolve({"preset": preset})
    plan = plan_all(config)
    assert set(plan) == set(BUILT_IN_CLAIMS)
    for planned in plan.values():
        planned.check_sweeps()
    assert resolve(parse_yaml(config.as_yaml())) == config


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sede: 1", "'sede' is not known. Did you mean 'seed'"),
        ("seed: -1", "seed: Input should be greater"),
        ("seed: true", "seed: True is not a number"),
        ("seed: 1/2", "seed: must be a whole number"),
        ("seed: 3^40", "seed: .* would be rounded"),
        ("format_version: true", "format_version: True is not a number"),
        ("claims: {real_data: {co2: {lags: 100000}}}", "real_data.co2 at lags=100000, .*only 0 rows"),
        ("preset: fast", "Choose from: smoke, full, deep"),
        ("format_version: 3", "format_version: this release reads versions 1 to 2, not 3"),
        ("shard_seconds: 1:30", "shard_seconds: '1:30' is not a number"),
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
        plan_all(resolve(parse_yaml(text)))


@pytest.mark.parametrize(
    ("text", "seed"), [("2^10", 1024), ("1e3", 1000), ("010", 10), ("'7'", 7), (str(2**64 + 1), 2**64 + 1)]
)
def test_a_seed_is_written_like_any_number(text, seed):
    assert resolve(parse_yaml(f"seed: {text}")).seed == seed


def test_lags_that_would_fill_the_memory_are_refused():
    with pytest.raises(InputError, match="use fewer lags"):
        make_stream(np.zeros(10**6), [], lags=10**5)


def check_flags(*words):
    read_flags(words, Path(), {}, slurm=False)


ALIASES = "a0: &a0 []\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 10}]\n" for i in range(10))
BAD_FILES = {
    ', line 3: .*duplicate key "seed"': b"seed: 1\npreset: smoke\n'seed': 2",
    ', line 3: .*duplicate key "lemma_1"': b"claims:\n  lemma_1: {mean: {seeds: 2}}\n  lemma_1: {}",
    ', line 1: .*duplicate key "seed"': b'{"seed": 1, "seed": 2}',
    ": the settings are nested more than 16 deep": b"seed:\n" + b"- " * 10**5,
    ": the settings are nested": b"claims: &all {a: *all}",
    ": it has more than 100,000 values": ALIASES.encode(),
    r", line 2: .*\n.*\n +'\\tlemma_1": b"claims:\n\tlemma_1: {}",
    ": month must be in": b"seed: 2024-13-01",
    " is not UTF-8": "seed: 1".encode("utf-16"),
    " has no settings": b"",
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_a_file_that_would_be_misread_is_refused_by_name(tmp_path, message):
    (tmp_path / "mine.yaml").write_bytes(BAD_FILES[message])
    with pytest.raises(InputError, match=f"mine.yaml{message}"):
        check_flags("--configfile", str(tmp_path / "mine.yaml"))


def test_so_is_a_missing_file_and_a_key_that_a_flag_has_twice():
    with pytest.raises(InputError, match=r"cannot read nowhere\.yaml: No such file"):
        check_flags("--configfile", "nowhere.yaml")
    with pytest.raises(InputError, match=r"--config tolerances.*duplicate key .knee"):
        check_flags("--config", "tolerances={knee: 2, knee: 3}")


@pytest.mark.parametrize(
    "text", ['{\n\t"seed": 7\n}', "\ufeffseed: 007\r\n", "claims: {a: &a {w: 1, d: 2}, b: {<<: *a, w: 2}}"]
)
def test_json_a_file_from_windows_and_merged_keys_are_let_through(tmp_path, text):
    (tmp_path / "mine.yaml").write_bytes(text.encode())
    check_flags("--configfile", str(tmp_path / "mine.yaml"), "--config", "seed=010")
    assert read_config_file(tmp_path / "mine.yaml") in (
        {"seed": 7},
        {"claims": {"a": {"w": 1, "d": 2}, "b": {"w": 2, "d": 2}}},
    )


def test_a_pipe_is_refused_without_waiting_for_it(tmp_path):
    os.mkfifo(tmp_path / "mine.yaml")
    with pytest.raises(InputError, match="is a pipe"):
        read_config_file(tmp_path / "mine.yaml")


@pytest.mark.parametrize(
    ("version", "sweep"), [({"format_version": 1}, "frozen"), ({"format_version": "1"}, "gone"), ({}, "frozen")]
)
def test_an_earlier_config_opens_with_a_note_on_the_names_that_are_gone(version, sweep, capsys):
    config = resolve({**version, "claims": {"corollary_3": {sweep: {"w": 4}, "window": {"seeds": 3}}}})
    assert f"ignored: claims.corollary_3.{sweep}\n" in capsys.readouterr().err
    assert (config.format_version, config.changes()) == (2, {"claims": {"corollary_3": {"window": {"seeds": 3}}}})
    assert resolve(parse_yaml(config.as_yaml())) == config and not capsys.readouterr().err


@pytest.mark.parametrize(
    "sources",
    [
        [{"format_version": 2, "claims": {"corollary_3": {"frozen": {}}}}],
        [{"claims": {"corollary_3": {"windw": {}}}}],
        [{"format_version": 1}, {"claims": {"corollary_3": {"windw": {}}}}],
        [{"format_version": 1, "claims": {"corolary_3": {}}}],
    ],
    ids=["a current config", "no version", "a flag beside an old file", "a claim in an old file"],
)
def test_migration_excuses_no_other_unknown_name(sources):
    with pytest.raises(InputError, match="is not known"):
        plan_all(resolve(*sources))


def test_targets_come_in_the_papers_order():
    plan = plan_all(resolve({}))
    assert chosen(plan, ["corollary_3", "theorem_3"]) == ["theorem_3", "corollary_3"]
    assert chosen(plan, []) == chosen(plan, ["all", "errata"]) == list(plan)


@pytest.mark.parametrize(("typed", "read"), [("All", "all"), ("Built-In", "built-in"), (None, "none")])
def test_allow_inconclusive_is_read_in_any_letter_case(typed, read):
    assert resolve({"allow_inconclusive": typed}).allow_inconclusive == read


def test_a_failure_recorded_under_a_checks_earlier_name_keeps_its_reason(capsys):
    renamed = read_rows(RENAMED_CHECKS)
    reasons = {}
    for row in renamed:
        reasons.setdefault(row["claim"], {})[row["earlier name"]] = row["earlier name"]
    for version in ({}, {"format_version": 1}, {"format_version": 2}):
        plan = plan_all(resolve({**version, "recorded_failures": reasons}))
        assert all(plan[row["claim"]].recorded_failures[row["name"]] == row["earlier name"] for row in renamed)
    assert not capsys.readouterr().err
    # An earlier name that another check now has would send its reason to the wrong check.
    assert not [row for row in renamed if row["earlier name"] in [c.name for c in plan[row["claim"]].claim.checks]]
    both = {renamed[0]["claim"]: {renamed[0]["earlier name"]: "one", renamed[0]["name"]: "another"}}
    with pytest.raises(InputError, match="two reasons"):
        resolve({"recorded_failures": both})
