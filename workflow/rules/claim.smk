# The stages of one claim. A hash in `params` reruns a rule when the code or settings behind it change.


rule simulate:
    output:
        paths.RUNS,
    log:
        "results/logs/simulate/{claim}/{sweep}-{fingerprint}-{shard}of{shards}.log",
    benchmark:
        "results/logs/simulate/{claim}/{sweep}-{fingerprint}-{shard}of{shards}.tsv"
    resources:
        mem_mb=1000,
        runtime=lambda wildcards: PLAN[wildcards.claim].minutes(wildcards.sweep),
    shell:
        "{JOB} pipeline.stages.simulate {wildcards.claim} {wildcards.sweep} {output} >{log} 2>&1"


rule aggregate:
    input:
        planned("all_runs"),
    output:
        paths.CELLS,
        paths.CELLS_CSV,
        paths.SEEDS,
    log:
        "results/logs/aggregate/{claim}.log",
    benchmark:
        "results/logs/aggregate/{claim}.tsv"
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        fingerprint=planned("aggregate_fingerprint"),
    shell:
        "{JOB} pipeline.stages.aggregate {wildcards.claim} >{log} 2>&1"


rule check:
    input:
        paths.CELLS,
    output:
        paths.FINDINGS,
    log:
        "results/logs/check/{claim}.log",
    benchmark:
        "results/logs/check/{claim}.tsv"
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        fingerprint=planned("check_fingerprint"),
    shell:
        "{JOB} pipeline.stages.check {wildcards.claim} >{log} 2>&1"


rule notebook:
    input:
        paths.FINDINGS,
        paths.CELLS,
    output:
        paths.FIGURES,
        paths.TABLES,
        paths.PAGE,
        notebook=paths.NOTEBOOK,
    log:
        "results/logs/notebook/{claim}.log",
    benchmark:
        "results/logs/notebook/{claim}.tsv"
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        template=lambda wildcards: PLAN[wildcards.claim].claim.notebook,
        fingerprint=lambda wildcards: source_digest(PLAN[wildcards.claim].notebook) + drawing_code(),
    shell:
        "{JOB} report.execute.execute {params.template} {wildcards.claim} {output.notebook} >{log} 2>&1"
