"""Runs the exporter for a target format, and replaces the files of the previous export."""

from collections.abc import Callable
from functools import partial

from boardgen.exporters.job import ExportJob
from boardgen.exporters.print_files import export_png, export_shop_pdfs
from boardgen.exporters.print_services import GAME_CRAFTER, MAKE_PLAYING_CARDS, export_for_vendor
from boardgen.exporters.tabletop_simulator import export_tts
from boardgen.files.atomic_writes import replace_output_files
from boardgen.i18n.translation import use_locale

_EXPORTERS: dict[str, Callable[[ExportJob], None]] = {
    "png": export_png,
    "tts": export_tts,
    "gamecrafter": partial(export_for_vendor, GAME_CRAFTER),
    "mpc": partial(export_for_vendor, MAKE_PLAYING_CARDS),
    "shop": export_shop_pdfs,
}


def run_export(target: str, job: ExportJob) -> None:
    with use_locale(job.plan.game):
        _EXPORTERS[target](job)
    job.warnings += replace_output_files(job.output_directory, job.files, f".boardgen-{target}.txt")
