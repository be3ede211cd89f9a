# Guan, Zhou and Liang (COLT 2023), result by result. A target runs what its claim needs.


include: "workflow/rules/common.smk"
include: "workflow/rules/claim.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        deliverables,


# Section 4: one gradient a round


rule theorem_1:
    input:
        verdict_on("theorem_1"),


rule corollary_1:
    input:
        verdict_on("corollary_1"),


rule theorem_2:
    input:
        verdict_on("theorem_2"),


rule corollary_2:
    input:
        verdict_on("corollary_2"),


# Section 5: one value a round


rule lemma_1:
    input:
        verdict_on("lemma_1"),


rule theorem_3:
    input:
        verdict_on("theorem_3"),


rule corollary_3:
    input:
        verdict_on("corollary_3"),


# Section 6: 2K values a round


rule lemma_2:
    input:
        verdict_on("lemma_2"),


rule theorem_4:
    input:
        verdict_on("theorem_4"),


rule corollary_4:
    input:
        verdict_on("corollary_4"),


# Appendix: the standard one-point estimators


rule theorem_5:
    input:
        verdict_on("theorem_5"),


rule corollary_5:
    input:
        verdict_on("corollary_5"),


rule lemma_3:
    input:
        verdict_on("lemma_3"),


rule theorem_6:
    input:
        verdict_on("theorem_6"),


rule corollary_6:
    input:
        verdict_on("corollary_6"),


# Across the results


rule multi_gradient:
    input:
        verdict_on("multi_gradient"),


rule why_skipping:
    input:
        verdict_on("why_skipping"),


rule stress_test:
    input:
        verdict_on("stress_test"),


rule errata:
    input:
        verdict_on("errata"),


rule real_data:
    input:
        verdict_on("real_data"),


# Any other claim, such as one given with --claim

for other in [claim for claim in PLAN if not workflow.is_rule(claim)]:

    rule:
        name:
            other
        input:
            verdict_on(other),
