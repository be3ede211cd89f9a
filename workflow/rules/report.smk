# What is made once a run, from the claims that were asked for.


localrules:
    verdicts,
    overview,
    report,
    gate,


rule verdicts:
    input:
        for_each_claim(paths.FINDINGS),
    output:
        paths.VERDICTS,
        paths.COMPARISON,
        paths.SUMMARY,
        "results/tables/claims.csv",
        "results/tables/claims.tex",
    log:
        "results/logs/verdicts.log",
    benchmark:
        "results/logs/verdicts.tsv"
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        claims=claims,
        fingerprint=source_digest("report/verdicts.py", PROJECT / "reference") + drawing_code(),
    shell:
        "{JOB} report.verdicts.write_verdicts {paths.RESULTS} {params.claims} >{log} 2>&1"


rule overview:
    input:
        for_each_claim(paths.FINDINGS),
    output:
        expand(paths.FIGURES, claim=["headline", "wave"]),
    log:
        "results/logs/overview.log",
    benchmark:
        "results/logs/overview.tsv"
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        claims=claims,
        fingerprint=source_digest("report/overview.py") + drawing_code(),
    shell:
        "{JOB} report.overview.write_overview {paths.RESULTS} {params.claims} >{log} 2>&1"


rule report:
    input:
        rules.verdicts.output,
        rules.overview.output,
        for_each_claim(*paths.OF_A_CLAIM),
    output:
        paths.REPORT,
    log:
        "results/logs/report.log",
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        claims=claims,
        fingerprint=digest(source_digest("report"), provenance.commit(), CONFIG),
    shell:
        "{JOB} report.page.write_report {paths.RESULTS} {params.claims} >{log} 2>&1"


rule gate:
    input:
        paths.REPORT,
    output:
        paths.PASSED,
    resources:
        mem_mb=1000,
        runtime=5,
    shell:
        "{JOB} pipeline.summary.gate"
