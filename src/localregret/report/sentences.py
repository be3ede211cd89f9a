"""Sentences in Markdown that say what a claim's checks found."""

import math
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from localregret.evidence.check import Verdict
from localregret.evidence.claim import EARNED, MEASURED
from localregret.paper.headline import LOWER_BOUNDS


def markdown_text(text: str) -> str:
    """Escape a user's text, so that Markdown shows it as it is."""
    return re.sub(r"([\\`*_|<>$&~#]|\](?=\())", r"\\\1", text).replace("\n", "<br>")


def claimed_exponent(verdict: Verdict) -> Fraction:
    """A check accepts a range that is centred on the claimed exponent."""
    return Fraction((verdict.accept_low + verdict.accept_high) / 2).limit_denominator(100)


def number(value: float) -> str:
    """Write three significant digits, with no exponent where a reader would not write one.

    >>> [number(value) for value in (0.048812, 100.0, 2591.7)]
    ['0.0488', '100', '2,590']
    """
    return f"{float(f'{value:.3g}'):,.0f}" if 1000 <= value < 1e9 else f"{value:.3g}"


def filled_in(finding: str, verdicts: Sequence[Verdict]) -> str:
    """Replace each <<check>> in a claim's own sentence by the value that this check measured."""
    by_name = {verdict.check: verdict for verdict in verdicts}

    def value(placeholder: re.Match[str]) -> str:
        verdict = by_name[placeholder[1]]
        if verdict.kind == "exponent":
            return f"{verdict.measured:z.3f}"
        return f"{number(100 * verdict.measured)}%" if placeholder[2] else number(verdict.measured)

    return MEASURED.sub(value, finding)


def results_summary(statuses: Mapping[str, str]) -> str:
    """Count the paper's results, given by name, that passed. Runs say much less of a lower bound, so those go apart."""
    lower = [status in EARNED for name, status in statuses.items() if name in LOWER_BOUNDS]
    upper = [status in EARNED for name, status in statuses.items() if name not in LOWER_BOUNDS]
    of_upper = f"**Simulation agrees with {sum(upper)} of the {len(upper)} upper bounds and lemmas that we ran.**"
    of_lower = (
        "A lower bound is about every learner, so only a proof can establish it. "
        f"On the learners that we tried, {sum(lower)} of the {len(lower)} lower bounds passed our checks."
    )
    return " ".join(sentence for sentence, results in ((of_upper, upper), (of_lower, lower)) if results)


def exponents_summary(verdicts: Sequence[Verdict]) -> str:
    gaps = [abs(verdict.measured - claimed_exponent(verdict)) for verdict in verdicts if verdict.headline]
    if not gaps or not all(map(math.isfinite, gaps)):
        return ""
    which = f"Each of the {len(gaps)} headline exponents" if len(gaps) > 1 else "The headline exponent"
    return f"{which} that we measured is within {math.ceil(1000 * max(gaps)) / 1000:g} of the claimed one."


def from_checks(verdicts: Sequence[Verdict], attained: str) -> str:
    """Describe the outcome for a claim that has no sentence of its own, or whose sentence may be false."""
    sentences = [_count_with_example(verdicts)]
    if exponents := [
        f"{v.headline}: {v.formatted} for the claimed {claimed_exponent(v)}" for v in verdicts if v.headline
    ]:
        sentences.append(f"Measured exponents in {'; '.join(exponents)}.")
    if attained:
        extreme = f"{attained} of the bound" if attained.endswith("%") else attained
        sentences.append(f"At its extreme, the mean was {extreme}.")
    return markdown_text(" ".join(sentences))


def _count_with_example(verdicts: Sequence[Verdict]) -> str:
    """Count the checks with the worst outcome, and quote one. Evidence with a finite value is the best example."""
    for outcome, words in (("fail", "failed"), ("inconclusive", "could not be settled")):
        if found := [verdict for verdict in verdicts if verdict.outcome == outcome]:
            first = min(found, key=lambda verdict: (verdict.role != "evidence", verdict.diverged))
            why = f"where {first.expected} is accepted" if math.isfinite(first.measured) else f"because {first.note}"
            example = f"“{first.check}” gave {first.formatted}, {why}"
            return f"{len(found)} of the {len(verdicts)} checks {words}: {example}."
    return f"All {len(verdicts)} checks passed."
