"""Writing the scorecard's files, and printing its ranking."""

import base64
import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup

from localregret.commands.evaluate import sentences
from localregret.commands.evaluate.contenders import YOURS
from localregret.commands.evaluate.plots import charts_for, figure_of, has_curves
from localregret.commands.evaluate.scores import WORST, ranked, scores, with_worst
from localregret.commands.evaluate.tables import FOOTNOTE, as_latex, instances_table, ranking_table
from localregret.commands.run_folders import RECORD, RunFolders, record_of
from localregret.experiments.store import write_csv, write_frame
from localregret.files import FORMAT_VERSION
from localregret.ownership import save_text
from localregret.report import docs
from localregret.report.figures import Chart
from localregret.report.pages import write_page
from localregret.report.style import as_svg, save
from localregret.terminal import print_table

OUTPUTS = [
    *(f"scorecard.{kind}" for kind in ("html", "csv", "tex", "png", "pdf")),
    "worst.png",
    "worst.pdf",
    "seeds.parquet",
    RECORD,
]
_SEEDS_COLUMNS = [
    "sweep",
    "cell",
    "learner",
    "arm",
    "member",
    "w",
    "d",
    "K",
    "replicate",
    "total",
    "regret",
    "rate",
    "queries",
    "deterministic",
    "sigma",
    "seed",
    "parameters",
]


def write_scorecard(
    output: RunFolders,
    files: Sequence[Path],
    settings: Mapping[str, Any],
    cells: pd.DataFrame,
    runs: pd.DataFrame,
    notes: Sequence[str],
    left_out: Sequence[str],
) -> None:
    """Write every file of the scorecard, and print its ranking.

    `cells` has the means over seeds and `runs` each seed. `left_out` has a sentence for each game that was not played.
    """
    table = with_worst(cells)
    card = ranked(scores(table), runs)
    own = card[(card["instance"] == WORST) & (card["kind"] == YOURS)]
    record = record_of(files, {**settings, "parameters": dict(zip(own["learner"], own["parameters"], strict=True))})
    folder = output.of_run(record, card.to_csv())

    write_frame(folder / "seeds.parquet", runs[_SEEDS_COLUMNS].rename(columns={"arm": "instance"}), record)
    shared = {"sigma": settings["sigma"], "seed": settings["seed"], "format_version": FORMAT_VERSION}
    write_csv(folder / "scorecard.csv", card.assign(**shared))
    conditions = sentences.conditions(card, settings)
    save_text(folder / "scorecard.tex", as_latex(card, f"{conditions} {sentences.UNCONSTRAINED}"))

    worst_charts, (worst_by_window, *instance_charts) = charts_for(table, card)
    save(figure_of(worst_charts), folder / "worst", json.dumps(record))
    # One figure cannot mix charts of curves with charts that have a row for each learner.
    first_charts = worst_charts if has_curves(worst_by_window) else [worst_by_window]
    save(figure_of([*first_charts, *instance_charts]), folder / "scorecard", json.dumps(record))

    answer = list(sentences.answer(card))
    cautions = [*sentences.cautions(card), *left_out]
    write_page(
        folder / "scorecard.html",
        "scorecard.html",
        title=", ".join(file.name for file in files),
        answer=answer,
        conditions=conditions,
        unconstrained=sentences.UNCONSTRAINED,
        cautions=cautions,
        notes=notes,
        ranking=ranking_table(card),
        instances=instances_table(card),
        yours=card.index[card["kind"] == YOURS],
        footnote=FOOTNOTE if card["beats_floor"].any() else "",
        worst=card[card["instance"] == WORST],
        worst_pictures=map(_captioned_svg, worst_charts),
        instance_pictures=map(_captioned_svg, instance_charts),
        linked=_with_terms_linked,
        meanings=_meanings(),
    )
    output.finish(folder, record)

    print(*answer, sep="\n")
    _print(ranking_table(card))
    print(conditions, sentences.UNCONSTRAINED, *cautions, sep="\n")
    _print_details(card, own)
    print(f"\nScorecard: {(folder / 'scorecard.html').resolve()}")


def _captioned_svg(chart: Chart) -> tuple[str, str]:
    """Return the chart's caption, and its SVG in base 64 for the page to embed."""
    return chart.panel["caption"], base64.b64encode(as_svg(figure_of([chart])).encode()).decode()


@cache
def _meanings() -> dict[str, str]:
    """Read each term's meaning from the tables of docs/scorecard.md. The page lists them, since it stands alone."""
    return dict(re.findall(r"^\| \*\*(.+?)\*\* \| (.+) \|$", docs.text_of("scorecard"), re.MULTILINE))


def _with_terms_linked(text: str) -> Markup:
    """Link the first use of each term to its meaning. A learner's name, which stands in quotes, is left alone."""
    terms = "|".join(map(re.escape, sorted(_meanings(), key=len, reverse=True)))
    html, start, seen = Markup(), 0, set()
    for match in re.finditer(rf"“.*?”|(?<![\w-])({terms})s?(?![\w-])", text, re.IGNORECASE):
        term = (match[1] or "").lower()
        if term in _meanings() and term not in seen:
            html += text[start : match.start()]
            html += Markup('<a class="term" href="#{}">{}</a>').format(docs.anchor_of(term), match[0])
            start = match.end()
            seen.add(term)
    return html + text[start:]


def _print_details(card: pd.DataFrame, own: pd.DataFrame) -> None:
    """Print the user's best learner on each instance, and how to replay the worst case of each of their learners."""
    best = own["learner"].iloc[0]
    rows = card[card["learner"] == best]
    print(f"\n“{best}”, on each instance:")
    _print(instances_table(rows).drop(columns="Learner"))
    if rows["beats_floor"].any():
        print(FOOTNOTE)
    for row in own.itertuples():
        print(f"\n{row.learner}, with {row.parameters or 'no parameters'}. To replay its worst case:\n{row.replay}")


def _print(table: pd.DataFrame) -> None:
    print_table(list(table.columns), table.to_numpy().tolist())
