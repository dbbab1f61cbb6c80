"""The `boardgen` command group, which registers the subcommands of this package."""

import atexit
import gc
import io
import os
import signal
import sys
import threading

import click

import boardgen
from boardgen.cli.build_commands import build, calibrate, export
from boardgen.cli.generate_command import generate
from boardgen.cli.import_command import import_drawing
from boardgen.cli.playtest_commands import apply, playtest, studio
from boardgen.cli.spec_commands import check, new, route, schema, template
from boardgen.cli.wording_command import wording


@click.group(
    commands=[
        new,
        generate,
        import_drawing,
        check,
        route,
        studio,
        playtest,
        apply,
        build,
        export,
        wording,
        calibrate,
        template,
        schema,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(boardgen.__version__, prog_name="boardgen")
def main() -> None:
    """Turn a map spec into a print-and-play stealth game whose guards run themselves.

    Start with: boardgen new game, then boardgen build game.yaml
    """
    # A build allocates millions of small objects and few cycles, so garbage collection rarely helps.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    # OpenBLAS threads give no speedup here, and they busy-wait for a while after numpy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if threading.current_thread() is threading.main_thread():
        # Handle SIGTERM like Ctrl-C, so that cleanup code runs.
        previous_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
        click.get_current_context().call_on_close(lambda: signal.signal(signal.SIGTERM, previous_handler))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a Windows console cannot encode every name
