"""Putting stored certificates, and forgeries of them, through the exact checker."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from localregret.evidence.check import Check, Tolerances
from localregret.evidence.claim import Claim
from localregret.evidence.estimate import Estimate, Source
from localregret.paper.theory.checker import is_valid

if TYPE_CHECKING:
    from pandas import DataFrame

Certificate = dict[str, Any]


def stored_certificates(cells: DataFrame) -> dict[str, Certificate]:
    """By the name of their cell."""
    found = cells.query("found == 1")
    return {cell: json.loads(text) for cell, text in zip(found["cell"], found["certificate"], strict=True)}


class CertifiedClaim(Claim):
    """Its findings also hold the certificates, where the checker's command reads them."""

    def findings(self, cells: DataFrame, tolerances: Tolerances, reasons: Mapping[str, str]) -> dict[str, Any]:
        return super().findings(cells, tolerances, reasons) | {"certificates": [*stored_certificates(cells).values()]}


def checker_answers(name: str, wanted: bool, forge: Callable[[Certificate], Certificate] = dict) -> Check:
    """The checker gives this answer for every stored certificate, or for its forgery."""

    @cache  # every mutant meets the same certificates
    def answer(text: str) -> float:
        return float(is_valid(forge(json.loads(text))))

    def answers(cells: DataFrame) -> list[Estimate]:
        formula = "is_valid(certificate)" if forge is dict else f"is_valid({forge.__name__}(certificate))"
        found = cells.query("found == 1")
        return [
            Estimate(answer(text), cell=cell, source=Source(sweep, "certificate", formula))
            for sweep, cell, text in zip(found["sweep"], found["cell"], found["certificate"], strict=True)
        ]

    return Check(name, answers, lambda _: (float(wanted), float(wanted)))


def one_per_cent_too_good(certificate: Certificate) -> Certificate:
    """Every number shrinks by 1%, so the weights still match the constant, and only the matrix can give it away."""
    shrunk = np.vectorize(lambda entry: str(Fraction(entry) * Fraction(99, 100)))
    return certificate | {key: shrunk(certificate[key]).tolist() for key in ("constant", "form", "multipliers")}


def with_an_entry_changed(certificate: Certificate) -> Certificate:
    form = np.array(certificate["form"], dtype=object)
    form[1, 1] = str(Fraction(form[1, 1]) - Fraction(1, 10))
    return certificate | {"form": form.tolist()}
