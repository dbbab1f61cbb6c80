"""Reports the progress of a long job on stderr."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import click

_MIN_LOGGED_STEPS = 100


@contextmanager
def show_progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a callback that draws a bar on a terminal, or else logs each quarter of a long job."""
    with ExitStack() as stack:
        bar: Any = None

        def report_progress(completed_count: int, total_count: int) -> None:
            nonlocal bar
            if sys.stderr.isatty():
                if bar is None:
                    bar = stack.enter_context(click.progressbar(length=total_count, label=label, file=sys.stderr))
                bar.update(1)
            elif (
                total_count >= _MIN_LOGGED_STEPS
                and 4 * completed_count // total_count > 4 * (completed_count - 1) // total_count
            ):
                click.echo(f"{label}: {completed_count} of {total_count}", err=True)

        yield report_progress
