"""What an edit to a user's claim, or to a file beside it, makes out of date. The stages run in this process."""

import importlib
import json
import sys
from functools import partial
from pathlib import Path

import pandas as pd
import pytest

import localregret as lr
from localregret import user_files
from localregret.experiments.store import read_origin
from localregret.fingerprint.code import read_source
from localregret.pipeline import fingerprints, paths, stages, stamps
from localregret.pipeline.config import resolve
from localregret.pipeline.plan import PlannedClaim

# On a straight slope s, a frozen learner has regret s^2 per round.
CLAIM = """
import importlib
import sys
from dataclasses import dataclass
from pathlib import Path

import localregret as lr

HERE = Path(__file__).parent
{top}

def slope():
    {body}

@dataclass(frozen=True)
class OnSlope(lr.Play):
    def run(self, seed):
        steepness = slope()
        stream = lr.FunctionStream(lambda t, x: steepness * x[0], lambda t, x: [steepness], dim=1)
        return [{{"regret": lr.play(lr.Frozen(), stream, window=1, rounds=1).regret, "deterministic": True}}]

def mine(w: int):
    return lr.Cell(OnSlope(lr.Frozen(), lr.BlinkingWell(1), window=w, rounds=w), bound=0.5)

CLAIM = lr.Claim(
    name="mine", title="Mine", statement="", sweeps={{"mine": mine}}, grids={{"mine": {{"w": 1, "seeds": 1}}}},
    checks=[lr.holds("holds", "mine"), lr.breaks("breaks", "mine")], panels=[lr.Panel("", "mine", "w", y="regret")],
    inputs={inputs},
)
"""


def claim_text(body="return 0.25", top="", inputs=()):
    return CLAIM.format(top=top, body=body, inputs=inputs)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield tmp_path
    planned_afresh()


def planned_afresh():
    """As in a new process, which has read none of the user's files."""
    for name in list(sys.modules):
        if name.partition(".")[0] in ("helper", "tools") or name.startswith("user_file_"):
            del sys.modules[name]
    importlib.invalidate_caches()
    user_files.load.cache_clear()
    read_source.cache_clear()
    return PlannedClaim(resolve({}), Path("claim.py").resolve())


def bring_up_to_date():
    """Run what is out of date, as far as the check, and return the stages that ran."""
    planned = planned_afresh()
    shards = stamps.outdated_shards(planned)
    first = "aggregate" if shards else stamps.first_outdated_stage(planned)
    for shard in shards:
        work = partial(stages.simulate, planned_afresh(), "mine", shard)
        stamps.run_and_stamp(work, [paths.shard_stamp(shard)], fingerprints.of_shard(shard))
    later = {"aggregate": ["aggregate", "check"], "check": ["check"], "notebook": []}[first]
    for stage in later:
        work = partial(getattr(stages, stage), planned_afresh())
        stamps.run_and_stamp(work, paths.outputs(stage, "mine"), fingerprints.of_claim(stage, planned_afresh()))
    return ["simulate"] * bool(shards) + later


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def change(name, old, new):
    assert old in Path(name).read_text()
    write({name: Path(name).read_text().replace(old, new)})


def regret():
    return pd.read_parquet("results/data/mine.parquet")["regret"].item()


EVERYTHING = ["simulate", "aggregate", "check"]
PACKAGE = {"tools/__init__.py": "from .inner.deep import S", "tools/inner/deep.py": "S = 0.25"}
# What stands at the top of the claim's file, the body of slope(), further files, and the one to edit.
IMPORTED = {
    "its own experiment class": ("", "return 0.25", {}, "claim.py"),
    "a module": ("from helper import S", "return S", {"helper.py": "S = 0.25"}, "helper.py"),
    "a package": ("import tools", "return tools.S", PACKAGE, "tools/inner/deep.py"),
    "an import in a function": ("", "import helper; return helper.S", {"helper.py": "S = 0.25"}, "helper.py"),
}
DECLARED = {
    "an import by name": ("", "return importlib.import_module('helper').S", {"helper.py": "S = 0.25"}, "helper.py"),
    "data read on loading": ("S = float((HERE / 's.txt').read_text())", "return S", {"s.txt": "0.25"}, "s.txt"),
    "data read in a game": ("", "return float(Path('data/s').read_text())", {"data/s": "0.25"}, "data/s"),
}


@pytest.mark.parametrize("source", IMPORTED | DECLARED)
def test_editing_what_a_simulation_imports_or_declares_reruns_it(source):
    top, body, files, edited = (IMPORTED | DECLARED)[source]
    write({"claim.py": claim_text(body, top, inputs=[edited] if source in DECLARED else []), **files})
    assert (bring_up_to_date(), regret()) == (EVERYTHING, 1 / 16)
    write({"notes.txt": "unrelated", "other.py": "S = 1"})
    assert (bring_up_to_date(), planned_afresh().advice_on_inputs) == ([], "")
    change(edited, "0.25", "0.5")
    assert (bring_up_to_date(), regret()) == (EVERYTHING, 1 / 4)
    assert bring_up_to_date() == []


def store_slope(slope):
    pd.DataFrame({"s": [slope]}).to_parquet("in/slope.parquet")


# Ways to read a slope that no scan of the source would find, and what turns it from 0.25 to 0.5.
UNSEEN = {
    "a glob": ("max(float(file.read_text()) for file in HERE.glob('in/*.txt'))", lambda: write({"in/b.txt": "0.5"})),
    "exists()": ("0.5 if (HERE / 'in' / 'flag').exists() else 0.25", lambda: write({"in/flag": ""})),
    "pandas": ("pd.read_parquet(HERE / 'in' / 'slope.parquet').s[0]", lambda: store_slope(0.5)),
    "Arrow": ("pq.read_table(HERE / 'in' / 'slope.parquet')['s'][0].as_py()", lambda: store_slope(0.5)),
}


@pytest.mark.parametrize("inputs", [None, ["in"]])
@pytest.mark.parametrize("way", UNSEEN)
def test_no_change_to_a_file_leaves_a_stale_number(way, inputs):
    slope, make_steeper = UNSEEN[way]
    top = "import pandas as pd, pyarrow.parquet as pq"
    write({"claim.py": claim_text(f"return {slope}", top, inputs), "in/a.txt": "0.25"})
    store_slope(0.25)
    assert (bring_up_to_date(), regret()) == (EVERYTHING, 1 / 16)
    assert bring_up_to_date() == ([] if inputs else EVERYTHING)
    make_steeper()
    assert (bring_up_to_date(), regret()) == (EVERYTHING, 1 / 4)


def test_without_declared_inputs_a_changed_variable_counts_and_one_line_says_how_to_reuse(monkeypatch):
    write({"claim.py": claim_text("return float(os.environ['SLOPE'])", "import os", inputs=None)})
    for slope in (0.25, 0.5):
        monkeypatch.setenv("SLOPE", str(slope))
        assert (bring_up_to_date(), regret()) == (EVERYTHING, slope**2)
    (line,) = planned_afresh().advice_on_inputs.splitlines()
    assert "inputs=[...]" in line


def test_a_misspelt_input_is_named_and_nothing_is_reused():
    write({"claim.py": claim_text(inputs=["dta.csv"]), "data.csv": ""})
    assert bring_up_to_date() == bring_up_to_date() == EVERYTHING
    assert "missing: dta.csv" in planned_afresh().advice_on_inputs


@pytest.mark.parametrize(("inputs", "message"), [("'data.csv'", "a list of paths"), (["."], "holds the results too")])
def test_inputs_that_cannot_be_hashed_as_meant_are_refused(inputs, message):
    write({"claim.py": claim_text(inputs=inputs)})
    with pytest.raises(lr.InputError, match=message):
        planned_afresh().check_sweeps()


def test_an_input_that_changes_while_a_job_runs_stores_no_shard():
    write({"claim.py": claim_text("Path('s').write_text('new'); return 0.25", inputs=["s"]), "s": "old"})
    with pytest.raises(lr.InputError, match="changed while the pipeline ran"):
        bring_up_to_date()
    assert not list(Path().glob("results/data/runs/*/*"))


def test_editing_a_check_in_an_imported_claim_reruns_it():
    base = claim_text().replace('"holds", "mine"', '"holds", lambda t: t.assign(bound=0.5)')
    write({"helper.py": base, "claim.py": "from helper import CLAIM"})
    bring_up_to_date()
    change("helper.py", "assign(bound=0.5)", "assign(bound=0.01)")
    assert "check" in bring_up_to_date()
    assert json.loads(Path("results/data/mine.json").read_text())["status"] == "contradicted"


def test_editing_the_text_or_a_check_reruns_no_simulation():
    write({"claim.py": claim_text()})
    bring_up_to_date()
    change("claim.py", "def slope():", "def slope():  # a comment")
    assert bring_up_to_date() == []
    change("claim.py", 'title="Mine"', 'title="Yours"')
    assert bring_up_to_date() == ["check"]
    change("claim.py", 'lr.holds("holds", "mine")', 'lr.attains("holds", "mine", "bound", "regret")')
    assert bring_up_to_date() == ["check"]


@pytest.mark.parametrize("inputs", [None, ["bound"]])
def test_a_file_that_only_a_check_reads_changes_its_verdict(inputs):
    rows = "lambda table: table.assign(bound=float((HERE / 'bound').read_text()))"
    text = claim_text(inputs=inputs).replace('"holds", "mine"', f'"holds", {rows}')
    for bound, share in (("0.5", 1 / 8), ("0.25", 1 / 4)):
        write({"claim.py": text, "bound": bound})
        assert "check" in bring_up_to_date()
        assert json.loads(Path("results/data/mine.json").read_text())["verdicts"][0]["measured"] == share


def test_two_claims_cannot_share_the_name_of_a_helper():
    text = claim_text("return helper.S", "import helper")
    write({"a/claim.py": text, "a/helper.py": "S = 1", "b/claim.py": text, "b/helper.py": "S = 2"})
    assert user_files.load(Path("a/claim.py")).slope() == 1
    with pytest.raises(lr.InputError, match=r"a/helper.py hides .*b/helper.py"):
        user_files.load(Path("b/claim.py"))


def test_a_shard_records_its_machine_and_versions():
    write({"claim.py": claim_text()})
    bring_up_to_date()
    origin = read_origin(next(Path().glob("results/data/runs/mine/*.parquet")))
    for library in ("numpy", "numba"):
        assert origin["versions"][library] == importlib.import_module(library).__version__
    assert origin["machine"]["Python"] == sys.version.split()[0]


def test_a_job_refuses_to_store_new_numbers_under_an_old_name():
    write({"claim.py": claim_text()})
    (shard,) = planned_afresh().all_shards
    change("claim.py", "0.25", "0.5")
    with pytest.raises(lr.InputError, match="changed while the pipeline ran"):
        stages.simulate(planned_afresh(), "mine", shard)


@pytest.mark.parametrize(
    ("top", "body"), [("sys.exit()", "pass"), ("", "sys.exit(0)")], ids=["on loading", "in a game"]
)
def test_sys_exit_is_an_error_that_names_the_line(top, body):
    write({"claim.py": claim_text(body, top)})
    with pytest.raises(lr.InputError, match=r"claim.py, line \d+: sys.exit"):
        bring_up_to_date()
