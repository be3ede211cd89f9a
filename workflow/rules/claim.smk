# The stages of one claim. RUN.dependencies(stage) stands for the code and settings that pipeline/fingerprints.py lists.
# No rule has a conda environment: jobs run in Snakemake's own, whose library versions are hashed into the results' names.


rule simulate:
    """Stage: play one shard of a sweep"""
    input:
        RUN.dependencies("simulate"),
    output:
        # The shard is not listed, because Snakemake would delete it before the new one is complete.
        paths.SHARD_STAMP,
    log:
        paths.SHARD_LOG,
    resources:
        mem_mb=1000,
        runtime=lambda wildcards: RUN.plan[wildcards.claim].minutes(wildcards.sweep),
    run:
        RUN.simulate(wildcards, log[0])


rule aggregate:
    """Stage: average a claim's runs over seeds"""
    input:
        RUN.shard_stamps,
        RUN.dependencies("aggregate"),
    output:
        paths.outputs("aggregate"),
    log:
        paths.log("aggregate"),
    resources:
        mem_mb=1000,
        runtime=10,
    run:
        RUN.run_stage("aggregate", wildcards, log[0])


rule check:
    """Stage: judge a claim's checks"""
    input:
        paths.CELLS,
        RUN.dependencies("check"),
    output:
        paths.outputs("check"),
    log:
        paths.log("check"),
    resources:
        mem_mb=1000,
        runtime=10,
    run:
        RUN.run_stage("check", wildcards, log[0])


rule notebook:
    """Stage: execute a claim's notebook, which saves its figure and tables"""
    input:
        paths.FINDINGS,
        paths.CELLS,
        RUN.dependencies("notebook"),
    output:
        paths.NOTEBOOK,
        paths.NOTEBOOK_HTML,
        in_snakemake_report(paths.FIGURE_PNG, "figure"),
        paths.FIGURE_PDF,
        paths.POINTS,
        in_snakemake_report(paths.TABLE_CSV, "table"),
        paths.TABLE_TEX,
        paths.MEASUREMENTS_TEX,
        paths.stamp("notebook"),
    log:
        paths.log("notebook"),
    resources:
        mem_mb=1000,
        runtime=lambda wildcards: notebook_minutes(RUN.plan[wildcards.claim]),
    params:
        caption=lambda wildcards: caption(RUN.plan[wildcards.claim].claim),
    run:
        RUN.run_stage("notebook", wildcards, log[0])
