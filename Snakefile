# The results of Guan, Zhou and Liang (COLT 2023), in the paper's order. Each target simulates and checks one claim.


include: "workflow/rules/common.smk"
include: "workflow/rules/claim.smk"
include: "workflow/rules/report.smk"


rule all:
    """Run every claim: the paper's results and ours, or the claims of your own project"""
    default_target: True
    input:
        RUN.all_outputs,


rule proofs:
    """Have Coq check the proofs in proofs/, and write results/tables/proofs.csv"""
    input:
        RUN.all_outputs,


# A user's project has only its own claims, which may reuse the names below.
if not RUN.config.project:

    # Section 4: one gradient per round (Window-SGO)

    rule theorem_1:
        """Theorem 1: if w grows as T^alpha and gamma > 1/alpha, a linear-span learner with one gradient per round has worst-case regret of order at least T/w^gamma + sigma T/w^(gamma/2)"""
        input:
            verdict_on("theorem_1"),

    rule corollary_1:
        """Corollary 1: a linear-span learner with one gradient per round has worst-case regret of order at least T/w, or sigma T/sqrt(w) with stochastic gradients"""
        input:
            verdict_on("corollary_1"),

    rule theorem_2:
        """Theorem 2: OGD has regret O(T/(eta w) + eta sigma^2 T)"""
        input:
            verdict_on("theorem_2"),

    rule corollary_2:
        """Corollary 2: with a tuned step size, OGD has regret O(T/w), or O(sigma T/sqrt(w)) with stochastic gradients"""
        input:
            verdict_on("corollary_2"),

    # Section 5: one function value per round (Window-SVO)
    rule lemma_1:
        """Lemma 1: SkipOGD's gradient estimator has second moment O(d |grad F|^2 + d^2/(w delta)^2 + d^2 delta^2)"""
        input:
            verdict_on("lemma_1"),

    rule theorem_3:
        """Theorem 3: SkipOGD has regret O(dT/w + dT/(w delta)^2 + d delta^2 T)"""
        input:
            verdict_on("theorem_3"),

    rule corollary_3:
        """Corollary 3: with one function value per round, tuned SkipOGD has regret O(dT/w)"""
        input:
            verdict_on("corollary_3"),

    # Section 6: 2K function values per round (Window-MVO)
    rule lemma_2:
        """Lemma 2: the two-point gradient estimator has second moment O(d |grad F|^2 + d^2 delta^2)"""
        input:
            verdict_on("lemma_2"),

    rule theorem_4:
        """Theorem 4: LoopOGD has regret O(dT/(wK) + T/w^2 + d delta^2 T)"""
        input:
            verdict_on("theorem_4"),

    rule corollary_4:
        """Corollary 4: with 2K function values per round, tuned LoopOGD has regret O(dT/(wK) + T/w^2)"""
        input:
            verdict_on("corollary_4"),

    # Appendix: the standard one-point estimators
    rule theorem_5:
        """Theorem 5: OGD with the one-point estimator has regret O(T/(eta w) + delta^2 T + d^2 eta T/delta^2)"""
        input:
            verdict_on("theorem_5"),

    rule corollary_5:
        """Corollary 5: tuned OGD with the one-point estimator has regret O(dT/w^(1/3))"""
        input:
            verdict_on("corollary_5"),

    rule lemma_3:
        """Lemma 3: the residual estimator has second moment O((d eta/delta)^2 |previous estimate|^2 + d^2/(w delta)^2 + d^2)"""
        input:
            verdict_on("lemma_3"),

    rule theorem_6:
        """Theorem 6: OGD with the residual estimator has regret O(T/(eta w) + delta^2 T + d^2 eta (T + T/(w delta)^2 + 1/delta^2))"""
        input:
            verdict_on("theorem_6"),

    rule corollary_6:
        """Corollary 6: tuned OGD with the residual estimator has regret O(dT/sqrt(w))"""
        input:
            verdict_on("corollary_6"),


# Every other claim gets a target too: our own claims in paper/beyond/, and the user's claims.

for other in [claim for claim in RUN.plan if RUN.config.project or claim not in PAPER_CLAIMS]:

    rule:
        name:
            other
        input:
            verdict_on(other),

    # The docstring within a rule must be a literal, so this one is set afterwards.
    workflow.get_rule(other).docstring = subject(RUN.plan[other].claim)
