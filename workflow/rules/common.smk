from snakemake.utils import min_version

from localregret.paper.catalogue import PAPER_CLAIMS
from localregret.pipeline import paths
from localregret.pipeline.captions import caption, description, subject
from localregret.pipeline.live_cell import notebook_minutes
from localregret.pipeline.run import WorkflowRun

min_version("9.27")

RUN = WorkflowRun(workflow)
# The template of Snakemake's own report sees only the config.
config["description"] = description(RUN.config)


report: "../report/workflow.rst"


wildcard_constraints:
    claim="|".join(RUN.plan),
    sweep=r"\w+",


def verdict_on(claim):
    """The inputs of a claim's target: its notebook, the verdicts and the report."""
    return [paths.NOTEBOOK.format(claim=claim), RUN.all_outputs]


def in_snakemake_report(path, kind):
    """Put one of a claim's files into `snakemake --report`."""
    return report(
        path,
        caption=f"../report/{kind}.rst",
        category=lambda wildcards: RUN.report_category(wildcards),
        labels={"result": kind},
    )


onstart:
    RUN.start()


onsuccess:
    RUN.finish()
