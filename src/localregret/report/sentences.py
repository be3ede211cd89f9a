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


def counted(count: int, noun: str) -> str:
    """Write a count with its noun.

    >>> counted(1, "check"), counted(2, "check")
    ('1 check', '2 checks')
    """
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def amount(verdict: Verdict) -> str:
    """Say what a check measured, and what it accepts: "340 times the bound, where at most 1 is accepted"."""
    if not math.isfinite(verdict.measured):
        return f"{verdict.formatted}, because {verdict.note}"
    value = _measured_value(verdict)
    # A check of the kind "bound" that accepts only 0 counts the runs that violate the bound, and so is not a ratio.
    if verdict.kind in ("bound", "printed") and verdict.accept_high > 0:
        value += " times the printed bound" if verdict.kind == "printed" else " times the bound"
    elif verdict.kind == "floor":
        value += " times the lower bound"
    elif verdict.kind == "exponent":
        value = f"an exponent of {value}"
    return f"{value}, where {verdict.expected} is accepted"


def _measured_value(verdict: Verdict) -> str:
    """The value with its interval, and with more digits if three would make a failure look like a pass."""
    if verdict.outcome == "fail" and verdict.accept_low <= float(f"{verdict.measured:.3g}") <= verdict.accept_high:
        return f"{verdict.measured:.12g}"
    if verdict.kind == "exponent":
        return verdict.formatted
    value, low, high = map(number, (verdict.measured, verdict.ci_low, verdict.ci_high))
    return value if low == high else f"{value} [{low}, {high}]"


def most_telling_first(verdict: Verdict) -> tuple[bool, bool, bool]:
    """Order the checks that did not pass: evidence before controls, a value before none, and then bounds first."""
    return verdict.role != "evidence", verdict.diverged, verdict.kind not in ("bound", "printed", "floor")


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
        "A lower bound is a statement about every learner, so only a proof can establish it. "
        f"On the learners that we tried, {sum(lower)} of the {len(lower)} lower bounds passed our checks."
    )
    return " ".join(sentence for sentence, results in ((of_upper, upper), (of_lower, lower)) if results)


def exponents_summary(verdicts: Sequence[Verdict]) -> str:
    gaps = [abs(verdict.measured - claimed_exponent(verdict)) for verdict in verdicts if verdict.headline]
    if not gaps or not all(map(math.isfinite, gaps)):
        return ""
    which = f"Each of the {len(gaps)} headline exponents" if len(gaps) > 1 else "The headline exponent"
    return (
        "We test a rate by fitting the exponent with which regret depends on a parameter such as $w$ or $d$. "
        f"{which} that we fitted in this way is within {math.ceil(1000 * max(gaps)) / 1000:g} of the claimed one."
    )


def share_of_bound(attained: str) -> str:
    """In a table, `Findings.attained` may be a bare percentage. A sentence must say of what."""
    return f"{attained} of the bound" if attained.endswith("%") else attained


def from_checks(verdicts: Sequence[Verdict], attained: str) -> str:
    """Describe the outcome for a claim that has no sentence of its own, or whose sentence may be false."""
    sentences = [_count_with_example(verdicts)]
    sentences += [
        f"The exponent ({v.headline}) was {v.formatted}, where {claimed_exponent(v)} is claimed."
        for v in verdicts
        if v.headline
    ]
    if attained:
        sentences.append(f"In the worst setting, the mean over seeds was {share_of_bound(attained)}.")
    return markdown_text(" ".join(sentences))


def _count_with_example(verdicts: Sequence[Verdict]) -> str:
    """Count the checks with the worst outcome, and quote one."""
    checks = counted(len(verdicts), "check")
    for outcome, words in (("fail", "failed"), ("inconclusive", "could not be decided")):
        if found := [verdict for verdict in verdicts if verdict.outcome == outcome]:
            first = min(found, key=most_telling_first)
            return f"{len(found)} of {checks} {words}: “{first.check}” gave {amount(first)}."
    return f"{len(verdicts)} of {checks} passed."
