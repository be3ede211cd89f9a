"""The scorecard's files, and its table on the terminal."""

import base64
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from localregret.commands.evaluate.contenders import PAPERS, YOURS
from localregret.commands.evaluate.scores import WORST, estimate_in, findings, scores, with_worst
from localregret.commands.evaluate.trial import CHAIN
from localregret.commands.run_folders import RECORD, RunFolders, record_of
from localregret.evidence.panel import Panel
from localregret.experiments.store import write_csv, write_frame
from localregret.files import FORMAT_VERSION
from localregret.report.figures import Sheet, charts_of
from localregret.report.labels import caption
from localregret.report.measurements import with_interval
from localregret.report.pages import write_page
from localregret.report.style import as_svg, save
from localregret.terminal import print_table

OUTPUTS = [
    *(f"scorecard.{kind}" for kind in ("html", "csv", "png", "pdf")),
    "worst.png",
    "worst.pdf",
    "seeds.parquet",
    RECORD,
]
BEATS = "†"
FOOTNOTE = f"{BEATS} This exponent beats that of the learner's floor, so these losses are easier for it than the worst."
_BY_SEED = [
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
]


def _readable(card: pd.DataFrame) -> pd.DataFrame:
    def exponent(row: pd.Series, axis: str) -> str:
        value, high = row[f"exponent_{axis}"], row[f"exponent_{axis}_high"]
        spread = f" ± {high - value:.2g}" * bool(high - value > 1e-9)
        return (
            "none" if pd.isna(value) else f"{value:z.2f}{spread}" + f" {BEATS}" * (axis == "w" and row["beats_floor"])
        )

    def readable(row: pd.Series) -> dict[str, str]:
        return {
            "Instance": row["instance"],
            "Learner": row["learner"],
            "Queries": f"{row['queries']:.3g}",
            "Regret per round": with_interval(estimate_in(row, "regret")),
            "Floor": "" if pd.isna(row["floor"]) or not row["kind"] else f"{row['floor']:.3g}",
            **{f"Exponent in {axis}": exponent(row, axis) for axis in "wdK" if f"exponent_{axis}" in row},
        }

    return pd.DataFrame(readable(row) for _, row in card.iterrows())


def _panel(table: pd.DataFrame, title: str, axis: str, instance: str) -> dict[str, Any]:
    """The rivals are drawn at their best tuning alone, and the floors are those of the user's learners."""
    rows = table[(table["sweep"] == axis) & (table["arm"] == instance) & (table["kind"] != PAPERS)]
    rows = rows.assign(arm="", floor=rows["floor"].where(rows["kind"] == YOURS))
    panel = Panel(title, axis, axis, y="regret", lines=["floor"]).resolve(rows)
    colours = dict(zip(rows["learner"], rows["method"], strict=True))
    return panel | {
        "fixed": {},
        "curves": [curve | {"learner": colours[curve["learner"]]} for curve in panel["curves"]],
    }


def write_scorecard(
    output: RunFolders,
    files: Sequence[Path],
    settings: Mapping[str, Any],
    cells: pd.DataFrame,
    runs: pd.DataFrame,
    notes: Sequence[str],
    left_out: Sequence[str],
) -> None:
    table = with_worst(cells)
    card = scores(table).dropna(subset="kind")
    readable, said = _readable(card), [*findings(card, cells), *left_out]
    own = card[(card["instance"] == WORST) & (card["kind"] == YOURS)]
    sigma, base = settings["sigma"], own.iloc[0]
    has_chain = CHAIN in cells["arm"].tolist()
    setting = (
        f"Regret is for w = {base['w']:.0f}, d = {base['d']:.0f}, sigma = {sigma:g} and T = 8w, "
        f"over {settings['seeds']} seeds, with 99% intervals. Seed {settings['seed']}."
    ) + " The sine chain has T = 2w, and up to 2w dimensions." * has_chain
    parameters = dict(zip(own["learner"], own["parameters"], strict=True))
    record = record_of(files, {**settings, "parameters": parameters})
    run = output.of_run(record, card.to_csv())

    noise = f", σ = {sigma:g}" * bool(sigma)
    but = {"d": " but the chain" * has_chain}
    wanted = [(f"Worst of all{but.get(axis, '')}, by {axis}{noise}", axis, WORST) for axis in cells["sweep"].unique()]
    wanted += [(instance.capitalize() + noise, "w", instance) for instance in card["instance"].unique()[1:]]
    panels = [_panel(table, *picture) for picture in wanted]
    charts = charts_of(panels)
    sheet = Sheet(charts)
    svgs = [base64.b64encode(as_svg(figure).encode()).decode() for figure in sheet.one_by_one()]
    save(sheet.whole(), run / "scorecard", json.dumps(record))
    save(Sheet(charts[: cells["sweep"].nunique()]).whole(), run / "worst", json.dumps(record))
    by_seed = runs[[*_BY_SEED, "deterministic", "sigma", "seed", "parameters"]].rename(columns={"arm": "instance"})
    write_frame(run / "seeds.parquet", by_seed, record)
    write_csv(run / "scorecard.csv", card.assign(sigma=sigma, seed=settings["seed"], format_version=FORMAT_VERSION))
    write_page(
        run / "scorecard.html",
        "scorecard.html",
        title=", ".join(file.name for file in files),
        findings=said,
        notes=[setting, *notes],
        table=readable,
        is_yours=(card["kind"] == YOURS).tolist(),
        footnote=FOOTNOTE * bool(card["beats_floor"].any()),
        worst=card[card["instance"] == WORST],
        pictures=[(panel["title"], caption(panel), svg) for panel, svg in zip(panels, svgs, strict=True)],
    )
    output.finish(run, record)

    is_shown = (card["instance"] == WORST) | ((card["kind"] == YOURS) & (len(own) <= 3))
    print_table(list(readable.columns), readable[is_shown.to_numpy()].to_numpy().tolist())
    print(*[FOOTNOTE] * bool(card["beats_floor"][is_shown].any()), setting, "", *said, sep="\n")
    for row in own.itertuples():
        print(f"\n{row.learner}, with {row.parameters or 'no parameters'}. To replay its worst case:\n{row.replay}")
    print(f"\nScorecard: {(run / 'scorecard.html').resolve()}")
