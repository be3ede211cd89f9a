"""Which statements of proofs/Statements.v belong to which claim, and what they leave unproved.

This stands apart from the claims' files, so that an edit here reruns no check and no notebook.
"""

from localregret.coq import sources

_PROVED_UNDER_THEIR_OWN_NAME = [
    *("lemma_1", "lemma_2", "theorem_2", "theorem_3", "theorem_4", "theorem_5", "theorem_6"),
    *("corollary_4", "corollary_5", "staircase", "moving_pit"),
]
STATEMENTS = {name: [name] for name in _PROVED_UNDER_THEIR_OWN_NAME} | {
    "theorem_1": ["theorem_1_exact", "theorem_1_noisy", "fixed_chain"],
    "corollary_1": ["corollary_1_exact", "corollary_1_noisy", "restarted_chain", "staircase", "moving_pit"],
    # These three state the theorem's own bound at their tuning, which their formal statements round up.
    "corollary_2": ["corollary_2_exact", "corollary_2_noisy", "theorem_2"],
    "corollary_3": ["corollary_3", "theorem_3"],
    "corollary_6": ["corollary_6", "theorem_6"],
    "lemma_3": ["lemma_3", "lemma_3_mean"],
    "sharp_constant": ["sharp_ogd"],
    "multi_gradient": ["double_loop"],
    "residual_retuned": ["residual_by_slope", "residual_retuned", "one_point_retuned"],
    "noisy_values": [
        *("noisy_skip", "noisy_loop", "noisy_one_point", "noisy_residual"),
        *("theorem_3", "theorem_4", "theorem_5", "theorem_6"),
    ],
}
# What the statements leave out, for each claim that they cover only in part.
LEFT = {
    "staircase": "the lower bound for a learner that plays or queries several points per round",
    "sharp_constant": (
        "the losses that attain the constant, the choice of the best step size, or the certified bounds for momentum"
    ),
    "multi_gradient": "the termination of the inner loop, or the number of gradients that it needs",
    "noisy_values": "the lower bounds, such as the growth of regret with the window at the paper's parameters",
}
# The sections of Statements.v that belong to no claim, each with the word that stands for it in tables/proofs.csv.
SHARED_SECTIONS = {"The setting": "setting", "The hypotheses can be met": "instances"}


def rows() -> list[tuple[str, str]]:
    """Each pair of a claim and a statement, in the order of Statements.v. A name that it lacks comes last."""
    statements = sources.definitions(sources.STATEMENTS)
    names = dict.fromkeys([*statements, *(name for names in STATEMENTS.values() for name in names)])

    def claims_of(name: str) -> list[str]:
        claims = [claim for claim in STATEMENTS if name in STATEMENTS[claim]]
        return claims or [SHARED_SECTIONS.get(statements[name].section, "")]

    return [(claim, name) for name in names for claim in claims_of(name)]
