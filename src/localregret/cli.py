"""The command line. Each command imports what it needs when it runs, so that --help is quick."""

import os
import shutil
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from localregret.errors import InputError
from localregret.experiments.presets import PRESETS
from localregret.files import PACKAGE, PROJECT


class App(typer.Typer):
    """Reports bad input as a message with exit status 2, and no traceback."""

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        try:
            return super().__call__(*arguments, **options)
        except (InputError, OSError) as error:
            print(f"Error: {error}", file=sys.stderr)
            sys.exit(2)


app = App(
    help="Replicate Guan, Zhou and Liang (COLT 2023), or try your own algorithm, theorem or data.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
Preset = StrEnum("Preset", list(PRESETS))  # type: ignore[misc]
Loss = StrEnum("Loss", ["welsch", "sigmoid"])
Order = StrEnum("Order", ["oldest-first", "newest-first"])
Format = StrEnum("Format", ["table", "json"])
Seed = Annotated[int, Option(min=0, help="The seed from which all random draws are derived.")]


def _split_at_commas(values: list[str] | None) -> list[str]:
    return [part.strip() for value in values or [] for part in value.split(",") if part.strip()]


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def reproduce(
    context: typer.Context,
    preset: Annotated[Preset | None, Option(case_sensitive=False, help="The grids. By default, full.")] = None,
    claim: Annotated[list[Path] | None, Option(exists=True, dir_okay=False, help="A file with your own claim.")] = None,
    # The short form -d is left to Snakemake. Typer would find it inside other flags, such as -Rverdicts.
    directory: Annotated[Path | None, Option(file_okay=False, help="Where results/ is made. By default, here.")] = None,
    slurm: Annotated[bool, Option("--slurm", help="Submit the jobs to SLURM.")] = False,
) -> None:
    """Simulate and check the paper's results: all of them, or those that you name, such as corollary_3.

    Flags after the names go to Snakemake, such as --cores 2, --config seed=7, --configfile FILE and --dry-run.
    """
    from localregret.pipeline.launch import launch

    settings = {
        "preset": preset,
        "claim_files": list(dict.fromkeys(str(file.resolve()) for file in claim or [])),
    }
    raise typer.Exit(launch(context.args, directory, settings, slurm))


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def lab(
    context: typer.Context,
    directory: Annotated[Path, Option(file_okay=False, help="The folder that holds results/.")] = Path(),
) -> None:
    """Open copies of the executed notebooks in JupyterLab. Name a claim, such as corollary_3, to open it first.

    Flags after the claim go to JupyterLab, such as --no-browser and --port 8890.
    """
    from localregret.commands.lab import open_lab

    open_lab(directory, context.args)


@app.command()
def evaluate(
    files: Annotated[list[Path], Argument(exists=True, dir_okay=False, help="Your algorithms, as Python files.")],
    grid: Annotated[
        list[str] | None, Option(help="A hyper-parameter's values, such as eta=0.1,0.5. Repeatable.")
    ] = None,
    sigma: Annotated[
        float, Option(help="The standard deviation of the noise on each function value or gradient.")
    ] = 0.0,
    windows: Annotated[list[str] | None, Option(help="Window lengths w, such as 256,1024,2^12.")] = None,
    dims: Annotated[list[str] | None, Option(help="Dimensions d.")] = None,
    budgets: Annotated[list[str] | None, Option(help="Values of K, if the query budget depends on K.")] = None,
    seeds: Annotated[int | None, Option(help="How many seeds to run in each setting.")] = None,
    seed: Seed = 0,
    cores: Annotated[int | None, Option(min=1, help="How many cores to use. By default, all.")] = None,
    output: Annotated[Path | None, Option(file_okay=False, help="By default, results/evaluate/NAME.")] = None,
) -> None:
    """Rank your own algorithms and the paper's by their worst-case local regret on our hard losses."""
    from localregret.commands.evaluate.command import evaluate, parse_grid

    sizes = {
        "w": _split_at_commas(windows),
        "d": _split_at_commas(dims),
        "K": _split_at_commas(budgets),
        "seeds": seeds,
    }
    chosen = {name: size for name, size in sizes.items() if size not in ([], None)}
    name = files[0].stem if len(files) == 1 else "+".join(file.stem for file in files)[:100]
    evaluate(files, chosen, parse_grid(grid or []), sigma, seed, output or Path("results", "evaluate", name), cores)


@app.command()
def compare(
    file: Annotated[Path, Argument(exists=True, dir_okay=False, allow_dash=True, help="A table, or - for stdin.")],
    target: Annotated[str, Option(help="The column to forecast.")],
    features: Annotated[list[str] | None, Option(help="Input columns, such as a,b. By default, all numeric.")] = None,
    lags: Annotated[int | None, Option(min=0, help="Past targets to use. By default 0, or 3 with no features.")] = None,
    season: Annotated[float | None, Option(min=2, help="The period of a seasonal cycle, in rows.")] = None,
    loss: Annotated[Loss | None, Option(case_sensitive=False, help="By default, sigmoid for two classes.")] = None,
    missing: Annotated[list[str] | None, Option(help="A code for a missing value, such as -999. Repeatable.")] = None,
    genuine: Annotated[list[float] | None, Option(help="A true value that looks like such a code. Repeatable.")] = None,
    only: Annotated[list[str] | None, Option(help="Keep one series, such as shop=north. Repeatable.")] = None,
    sheet: Annotated[str | None, Option(help="The worksheet, or the file in a zip archive.")] = None,
    encoding: Annotated[str, Option(help="The encoding of a text file, such as cp1252.")] = "UTF-8",
    order: Annotated[Order | None, Option(case_sensitive=False, help="By default, read from the times.")] = None,
    learner: Annotated[list[Path] | None, Option(exists=True, dir_okay=False, help="Your learner. Repeatable.")] = None,
    window: Annotated[int | None, Option(min=1, help="The window w. By default 32, or all rows if fewer.")] = None,
    inner_steps: Annotated[int, Option(min=1, help="The query budget K of LoopOGD and of your learner.")] = 1,
    seeds: Annotated[int, Option(min=1, help="How many seeds to run. Several give 99% intervals.")] = 1,
    seed: Seed = 0,
    format: Annotated[Format, Option(case_sensitive=False, help="How to print the results.")] = Format.table,
    output: Annotated[Path | None, Option(file_okay=False, help="By default, results/compare/NAME.")] = None,
) -> None:
    """Compare the algorithms on your time series, with one row per round: CSV, Parquet, a workbook or a zip."""
    from localregret.commands.compare import compare
    from localregret.commands.tables.dataset import load_dataset

    file = Path("/dev/stdin") if str(file) == "-" else file
    options: dict[str, Any] = {
        "target": target,
        "features": features,
        "lags": lags,
        "season": season,
        "loss": loss,
        "missing": missing or [],
        "encoding": encoding,
        "order": order,
        "sheet": sheet,
        "only": only or [],
        "genuine": genuine or [],
    }
    stream, notes = load_dataset(file, **options)
    print(*notes, sep="\n", file=sys.stderr)
    folder = output or Path("results", "compare", file.stem.removesuffix(".csv"))
    compare(
        stream,
        window,
        inner_steps,
        seed,
        folder,
        as_json=format == "json",
        seeds=seeds,
        files=learner or [],
        table=file,
        table_options=options,
    )


@app.command()
def examples(folder: Annotated[Path, Argument(file_okay=False)] = Path()) -> None:
    """Copy example algorithms, claims and a data set into a folder. No file is overwritten."""
    ours = PROJECT / "examples"
    sources = {file.relative_to(ours): file for file in sorted([*ours.rglob("*.py"), *ours.rglob("*.yaml")])}
    for name, source in (sources | {Path("co2.csv"): PACKAGE / "paper" / "data" / "co2.csv"}).items():
        copy = folder / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        print(f"Kept your {copy}" if os.path.lexists(copy) else f"Wrote {shutil.copyfile(source, copy)}")
