"""A seeded random search among sums of cosines. Each candidate is a vector of genes, between 0 and 1."""

import itertools
import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from localregret.engine.constants import Constants
from localregret.engine.vectors import Vector
from localregret.streams.cosines import ChasingWave, Cosines, RandomPhases, Term
from localregret.streams.wave import TravellingWave

MAX_TERMS, TERM_GENES = 3, 5
FINALISTS = 3
MUTATED_SHARE, MUTATION_SIZE = 0.4, 0.1


def between(low: float, high: float, gene: float) -> float:
    """Log-uniform, and rounded so that a reader can retype it."""
    return float(f"{low * (high / low) ** gene:.3g}")


def genes_of_cosines(d: int) -> int:
    """One gene for the number of terms. Each term has its own, and then one for each coordinate of its direction."""
    return 1 + MAX_TERMS * (TERM_GENES + d)


def _term(genes: Vector, w: int, top: float) -> Term:
    motion, amplitude, wavenumber, speed, phase = genes[:TERM_GENES].tolist()
    heading = genes[TERM_GENES:] - 0.4
    length = top * between(1 / (4 * math.sqrt(w)), 16, wavenumber)
    k = [float(f"{entry:.3g}") for entry in length * heading / np.linalg.norm(heading)]
    # Each term is sized to fit alone, so that a short one does not flatten the others.
    a, angle = between(0.1, 1, amplitude) / max(1.0, length / top) ** 2, round(math.tau * phase, 2)
    if motion < 0.75:
        return TravellingWave(a, tuple(k), 0.0 if motion < 0.2 else between(0.25 / w, 16 / w, speed), angle)
    return ChasingWave(a, tuple(k), angle) if motion < 0.9 else RandomPhases(a, tuple(k))


def tallest_cosines(genes: Vector, d: int, w: int, top_wavenumber: float, allowed: Constants) -> Cosines:
    """The sum of cosines that these genes stand for, scaled up to just within the constants."""
    chosen = genes[1:].reshape(MAX_TERMS, -1)[: round(between(1, MAX_TERMS, genes[0]))]
    terms = [_term(own[: TERM_GENES + d], w, top_wavenumber) for own in chosen]
    used = Cosines(terms).constants
    room = 0.995 * min(allowed.M / used.M, allowed.L0 / used.L0, allowed.L1 / used.L1)
    return Cosines([replace(term, amplitude=float(f"{room * term.amplitude:.3g}")) for term in terms])


def mutate(parent: Vector, rng: np.random.Generator) -> Vector:
    """Nudge a random share of the genes."""
    chosen = rng.random(parent.size) < MUTATED_SHARE
    child: Vector = np.clip(parent + chosen * rng.normal(0, MUTATION_SIZE, parent.size), 0, 1)
    return child


def evolve(score: Callable[[Vector, int], float], size: int, draws: int, rng: np.random.Generator) -> list[Vector]:
    """The finalists, best first. Half of the draws are random, and half perturb one of the best so far.

    `score` gets the genes and a seed. The search goes on while a finalist scores below 0.
    """
    leaders: list[tuple[float, Vector]] = []
    for draw in itertools.count():
        if draw >= draws and len(leaders) == FINALISTS and leaders[-1][0] >= 0:
            break
        is_mutation = leaders and 2 * draw >= draws
        genes = mutate(leaders[rng.integers(len(leaders))][1], rng) if is_mutation else rng.random(size)
        leaders.append((score(genes, int(rng.integers(2**63))), genes))
        leaders = sorted(leaders, key=lambda leader: -leader[0])[:FINALISTS]
    return [genes for _, genes in leaders]
