"""Progress and tables on the terminal."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import Progress, TimeElapsedColumn
from rich.table import Table


def escape_what_cannot_be_printed() -> None:
    """Print a character that the terminal's encoding lacks, such as σ, as an escape. By default Python raises."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


@contextmanager
def progress(title: str) -> Iterator[Callable[[float, float], None]]:
    """Yield a function of (done, total). It draws a bar on a terminal, and elsewhere prints a line at every 10%."""
    console = Console(stderr=True)
    tenths_shown = 0
    columns = (*Progress.get_default_columns()[:3], TimeElapsedColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=None)

        def advance_to(done: float, total: float) -> None:
            nonlocal tenths_shown
            bar.update(task, completed=done, total=total)
            if not console.is_terminal and int(10 * done / total) > tenths_shown:
                tenths_shown = int(10 * done / total)
                print(f"{title}: {done / total:.0%}", file=sys.stderr, flush=True)

        yield advance_to


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*row)
    Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 140).print(table)
