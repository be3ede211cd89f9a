import os
import sys

from snakemake.utils import min_version

from localregret.errors import InputError
from localregret.files import PROJECT, digest, source_digest
from localregret.pipeline import paths, provenance
from localregret.pipeline.config import resolve
from localregret.pipeline.job import die_with_parent
from localregret.pipeline.plan import chosen, plan_all
from localregret.pipeline.start import prepare

min_version("9.27")


def or_refuse(function, *arguments):
    try:
        return function(*arguments)
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr, flush=True)
        os._exit(2)  # Snakemake would add a traceback to any exception


CONFIG = or_refuse(resolve, config)
PLAN = or_refuse(plan_all, CONFIG)

# The launcher prints the verdicts and sets the exit status itself. Plain Snakemake needs the gate.
LAUNCHED = "LOCALREGRET_LAUNCHED" in os.environ
FINISHED = paths.REPORT if LAUNCHED else paths.PASSED
if LAUNCHED and workflow.is_main_process:
    die_with_parent()

# In the environment, not in a rule: another spelling of the interpreter's path would rerun every job.
os.environ["LOCALREGRET_PYTHON"] = sys.executable
# Each job has one core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
JOB = 'exec "$LOCALREGRET_PYTHON" -P -m localregret.pipeline.job'


def deliverables(_wildcards=None):
    """Every file is asked for by name, because Snakemake would not remake a deleted intermediate."""
    once = [*rules.verdicts.output, *rules.overview.output, paths.REPORT, FINISHED]
    return expand(paths.OF_A_CLAIM, claim=claims()) + once


def verdict_on(claim):
    return [paths.NOTEBOOK.format(claim=claim), deliverables]


def claims(_wildcards=None):
    """The targets are known only once the Snakefile has been read."""
    return chosen(PLAN, workflow.dag_settings.targets)


def for_each_claim(*patterns):
    return lambda _: expand(patterns, claim=claims())


def planned(attribute):
    return lambda wildcards: getattr(PLAN[wildcards.claim], attribute)


def drawing_code():
    modules = ("execute", "figures", "findings", "layout", "markup", "notebook", "style", "tables")
    templates = ("base.html", "notebook.html", "style.css")
    return source_digest(
        *(f"report/{name}.py" for name in modules), *(f"report/templates/{name}" for name in templates)
    )


wildcard_constraints:
    claim="|".join(PLAN),
    sweep=r"\w+",


onstart:
    prepare(CONFIG, claims(), workflow.dag)
