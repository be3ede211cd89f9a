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
from localregret.pipeline import stages, stamps
from localregret.pipeline.config import resolve
from localregret.pipeline.plan import PlannedClaim

# On a straight slope s, a frozen learner pays s^2 a round.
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
        stream = lr.FunctionStream(lambda t, x: 0.0, lambda t, x: [slope()], dim=1)
        return [{{"regret": lr.play(lr.Frozen(), stream, window=1, rounds=1).regret, "deterministic": True}}]

def mine(w: int):
    return lr.Cell(OnSlope(lr.Frozen(), lr.BlinkingWell(1), window=w, rounds=w), bound=0.5)

CLAIM = lr.Claim(
    name="mine", title="Mine", statement="", sweeps={{"mine": mine}}, grids={{"mine": {{"w": 1, "seeds": 1}}}},
    checks=[lr.holds("holds", "mine"), lr.breaks("breaks", "mine")], panels=[lr.Panel("", "mine", "w", y="regret")],
)
"""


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
    first, shards = stamps.first_outdated_stage(planned), stamps.shards_to_make(planned)
    for shard in shards:
        stages.simulate(planned_afresh(), "mine", shard)
    later = {"aggregate": ["aggregate", "check"], "check": ["check"], "notebook": []}[first]
    for stage in later:
        work, fingerprint = partial(getattr(stages, stage), planned_afresh()), stamps.of_claim(stage, planned_afresh())
        stamps.run_and_stamp(work, stage, "mine", fingerprint)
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


PACKAGE = {"tools/__init__.py": "from .inner.deep import S", "tools/inner/deep.py": "S = 0.25"}
SOURCES = {
    "its own experiment class": ("", "return 0.25", {}, "claim.py"),
    "a module": ("from helper import S", "return S", {"helper.py": "S = 0.25"}, "helper.py"),
    "a package": ("import tools", "return tools.S", PACKAGE, "tools/inner/deep.py"),
    "an import in a function": ("", "import helper; return helper.S", {"helper.py": "S = 0.25"}, "helper.py"),
    "an import by name": ("", "return importlib.import_module('helper').S", {"helper.py": "S = 0.25"}, "helper.py"),
    "a script that is run": ("import runpy", "return runpy.run_path('p.py')['S']", {"p.py": "S = 0.25"}, "p.py"),
    "data opened for update": ("", "return float(open(HERE / 's', 'r+').read())", {"s": "0.25"}, "s"),
    "data read on loading": ("S = float((HERE / 's.txt').read_text())", "return S", {"s.txt": "0.25"}, "s.txt"),
    "data read in a game": ("", "return float(Path('data/s').read_text())", {"data/s": "0.25"}, "data/s"),
}


@pytest.mark.parametrize("source", SOURCES)
def test_editing_what_a_simulation_uses_reruns_it(source):
    top, body, files, edited = SOURCES[source]
    write({"claim.py": CLAIM.format(top=top, body=body), **files})
    assert (bring_up_to_date(), regret()) == (["simulate", "aggregate", "check"], 1 / 16)
    write({"notes.txt": "unrelated", "other.py": "S = 1"})
    assert bring_up_to_date() == []
    change(edited, "0.25", "0.5")
    assert (bring_up_to_date(), regret()) == (["simulate", "aggregate", "check"], 1 / 4)
    assert bring_up_to_date() == []


def test_a_file_that_a_library_opens_in_c_counts_if_the_source_names_it():
    body = "return pq.read_table(str(HERE / 'slope.parquet'))['s'][0].as_py()"
    write({"claim.py": CLAIM.format(top="import pyarrow.parquet as pq", body=body)})
    for slope in (0.25, 0.5):
        pd.DataFrame({"s": [slope]}).to_parquet("slope.parquet")
        assert ("simulate" in bring_up_to_date(), regret()) == (True, slope**2)


def test_a_file_that_the_claim_writes_itself_is_not_an_input():
    body = "log = HERE / 'log'; print(1, file=log.open('a'), flush=True); log.read_text(); return 0.25"
    write({"claim.py": CLAIM.format(top="", body=body)})
    bring_up_to_date()
    write({"log": ""})
    assert bring_up_to_date() == []


def test_another_programs_temporary_output_is_not_an_input():
    body = "os.system('echo 0.25 >out'); text = Path('out').read_text(); os.remove('out'); return float(text)"
    write({"claim.py": CLAIM.format(top="import os", body=body)})
    bring_up_to_date()
    assert (regret(), bring_up_to_date()) == (1 / 16, [])


def test_editing_a_check_in_an_imported_claim_reruns_it():
    base = CLAIM.format(top="", body="return 0.25").replace('"holds", "mine"', '"holds", lambda t: t.assign(bound=0.5)')
    write({"helper.py": base, "claim.py": "from helper import CLAIM"})
    bring_up_to_date()
    change("helper.py", "assign(bound=0.5)", "assign(bound=0.01)")
    assert "check" in bring_up_to_date()
    assert json.loads(Path("results/data/mine.json").read_text())["status"] == "contradicted"


def test_editing_the_text_or_a_check_reruns_no_simulation():
    write({"claim.py": CLAIM.format(top="", body="return 0.25")})
    bring_up_to_date()
    change("claim.py", "def slope():", "def slope():  # a comment")
    assert bring_up_to_date() == []
    change("claim.py", 'title="Mine"', 'title="Yours"')
    assert bring_up_to_date() == ["check"]
    change("claim.py", 'lr.holds("holds", "mine")', 'lr.attains("holds", "mine", "bound", "regret")')
    assert bring_up_to_date() == ["check"]


def test_a_file_that_only_a_check_reads_reruns_that_check():
    rows = "lambda table: table.assign(bound=float((HERE / 'bound').read_text()))"
    text = CLAIM.format(top="", body="return 0.25").replace('"holds", "mine"', f'"holds", {rows}')
    for bound, ran, share in (("0.5", ["simulate", "aggregate", "check"], 1 / 8), ("0.25", ["check"], 1 / 4)):
        write({"claim.py": text, "bound": bound})
        assert bring_up_to_date() == ran
        assert json.loads(Path("results/data/mine.json").read_text())["verdicts"][0]["measured"] == share


def test_two_claims_cannot_share_the_name_of_a_helper():
    text = CLAIM.format(top="import helper", body="return helper.S")
    write({"a/claim.py": text, "a/helper.py": "S = 1", "b/claim.py": text, "b/helper.py": "S = 2"})
    assert user_files.load(Path("a/claim.py")).slope() == 1
    with pytest.raises(lr.InputError, match=r"a/helper.py hides .*b/helper.py"):
        user_files.load(Path("b/claim.py"))


def test_a_shard_records_its_machine_and_versions():
    write({"claim.py": CLAIM.format(top="", body="return 0.25")})
    bring_up_to_date()
    origin = read_origin(next(Path().glob("results/data/runs/mine/*")))
    for library in ("numpy", "numba"):
        assert origin["versions"][library] == importlib.import_module(library).__version__
    assert origin["machine"]["Python"] == sys.version.split()[0]


def test_a_job_refuses_to_store_new_numbers_under_an_old_name():
    write({"claim.py": CLAIM.format(top="", body="return 0.25")})
    (shard,) = planned_afresh().all_shards
    change("claim.py", "0.25", "0.5")
    with pytest.raises(lr.InputError, match="changed while the pipeline ran"):
        stages.simulate(planned_afresh(), "mine", shard)


@pytest.mark.parametrize(
    ("top", "body"), [("sys.exit()", "pass"), ("", "sys.exit(0)")], ids=["on loading", "in a game"]
)
def test_sys_exit_is_an_error_that_names_the_line(top, body):
    write({"claim.py": CLAIM.format(top=top, body=body)})
    with pytest.raises(lr.InputError, match=r"claim.py, line \d+: sys.exit"):
        bring_up_to_date()
