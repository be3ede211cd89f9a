# The stages that run once. They cover the claims that the targets ask for, and any others whose results are current.


localrules:
    coq,
    verdicts,
    overview,
    draw_losses,
    article,
    report,


rule coq:
    """Stage: build and audit the proofs, or record that Coq did not run"""
    input:
        RUN.dependencies("coq"),
    output:
        paths.outputs("coq"),
    log:
        paths.log("coq"),
    threads: RUN.coq_threads
    resources:
        mem_mb=2000,
        runtime=15,
    run:
        RUN.run_coq(threads, log[0])


rule verdicts:
    """Stage: gather the verdicts, and compare them with the reference"""
    input:
        RUN.outputs_of_claims("check"),
        RUN.outputs("coq"),
        RUN.dependencies("verdicts"),
    output:
        RUN.outputs("verdicts"),
    log:
        paths.log("verdicts"),
    resources:
        mem_mb=1000,
        runtime=5,
    run:
        RUN.run_stage("verdicts", wildcards, log[0])


rule overview:
    """Stage: draw the headline figure"""
    input:
        RUN.outputs_of_claims("check"),
        RUN.dependencies("overview"),
    output:
        paths.outputs("overview"),
    log:
        paths.log("overview"),
    resources:
        mem_mb=1000,
        runtime=5,
    run:
        RUN.run_stage("overview", wildcards, log[0])


rule draw_losses:
    """Stage: play and draw a small game on each hard instance"""
    input:
        RUN.dependencies("draw_losses"),
    output:
        paths.outputs("draw_losses"),
    log:
        paths.log("draw_losses"),
    resources:
        mem_mb=1000,
        runtime=5,
    run:
        RUN.run_stage("draw_losses", wildcards, log[0])


rule article:
    """Write results/article.pdf, a paper on what the run found"""
    input:
        RUN.outputs("coq"),
        RUN.outputs_of_claims("aggregate", "check"),
        RUN.dependencies("article"),
    output:
        paths.outputs("article"),
    log:
        paths.log("article"),
    resources:
        mem_mb=1000,
        runtime=5,
    run:
        RUN.write_article(log[0])


rule report:
    """Stage: write results/report.html and its other pages"""
    input:
        rules.verdicts.output,
        rules.overview.output,
        RUN.outputs("draw_losses"),
        RUN.outputs("coq"),
        RUN.article,
        RUN.outputs_of_claims("aggregate", "check", "notebook"),
        RUN.dependencies("report"),
    output:
        paths.outputs("report"),
    log:
        paths.log("report"),
    resources:
        mem_mb=1000,
        runtime=5,
    run:
        RUN.write_provenance()
        RUN.run_stage("report", wildcards, log[0])
