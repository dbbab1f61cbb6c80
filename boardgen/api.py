"""The public functions. Each imports its stages when called, so that `import boardgen` is quick."""

import errno
import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import format_list, make_spec_error
from boardgen.model.game import Game
from boardgen.model.locale import parse_language
from boardgen.model.mission import DIFFICULTIES, Difficulty
from boardgen.model.print_settings import (
    EXPORT_TARGETS,
    PAPER_SIZES,
    PrintSettings,
    format_pdf_name,
    parse_card_size,
    parse_duplex,
    parse_paper_size,
)
from boardgen.model.route import Route

if TYPE_CHECKING:
    from boardgen.kit.plan import KitPlan

type Spec = Game | str | os.PathLike[str]
_KIT_MANIFEST_NAME = ".boardgen-build"


@dataclass(frozen=True)
class BuildResult:
    folder: Path
    files: tuple[Path, ...]
    board_size: tuple[float, float]
    tiles: int
    pages: int
    sheets: int
    warnings: tuple[str, ...]
    double_sided: range = range(0)  # the numbers of the duplex pages


@dataclass(frozen=True)
class ExportResult:
    folder: Path
    files: tuple[Path, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class PlaytestResult:
    folder: Path
    files: tuple[Path, ...]
    facts: dict[str, Any]
    summary: tuple[str, ...]


def load(
    spec: str | os.PathLike[str], *, allow: Iterable[str | os.PathLike[str]] = (), language: str | None = None
) -> Game:
    """Load the file `spec`, in `language` if given. If it is invalid, raise `SpecError` with all its errors."""
    return _load_spec(spec, allow, language, is_extracting=False)


def load_for_extraction(spec: Path, allow: Iterable[Path], language: str | None) -> Game:
    """Load `spec` for message extraction, which does not require its catalog file to exist."""
    return _load_spec(spec, allow, language, is_extracting=True)


def _load_spec(
    spec: str | os.PathLike[str], allow: Iterable[str | os.PathLike[str]], language: str | None, is_extracting: bool
) -> Game:
    from boardgen.files.file_resolver import FileResolver
    from boardgen.loading import load_game
    from boardgen.spec.sections.locale_settings import LocaleOptions

    allowed_directories = [allow] if isinstance(allow, str | os.PathLike) else allow
    resolver = FileResolver(Path(spec).parent, tuple(map(Path, allowed_directories)))
    locale_options = LocaleOptions(None if language is None else parse_language(language), is_extracting)
    return load_game(Path(spec), None, resolver, locale_options=locale_options)


def _get_kit_name(game: Game) -> str:
    """Return the spec's file stem, with a language suffix for a translation so that both kits coexist."""
    stem = Path(game.location.file).stem
    return f"{stem}-{game.locale.language}" if game.locale.is_translation else stem


def to_game(spec: Spec) -> Game:
    return spec if isinstance(spec, Game) else load(spec)


def to_single_map_game(spec: Spec) -> Game:
    game = to_game(spec)
    if game.missions:
        first_mission_file = next(iter(game.missions.values())).location.file
        raise make_spec_error(
            game.location, f"a campaign has no map of its own; give one of its missions, like {first_mission_file}"
        )
    return game


def route(spec: Spec) -> dict[str, dict[str, Route]]:
    """Return the routing table, indexed as `route(spec)[node][color]`."""
    from boardgen.routing.arrows import compute_routing

    return {node: dict(row) for node, row in compute_routing(to_single_map_game(spec).mission).table.items()}


def check(spec: Spec) -> tuple[str, ...]:
    """Return the warnings that a build would give, without writing any file."""
    game = to_game(spec)
    from boardgen.kit.pipeline import plan_and_check_kit

    return plan_and_check_kit(game).warnings


def _apply_print_overrides(
    print_settings: PrintSettings, paper: str | None, card: str | None, duplex: str | None, low_ink: bool
) -> PrintSettings:
    return replace(
        print_settings,
        paper_size=parse_paper_size(paper) if paper else print_settings.paper_size,
        card_size=parse_card_size(card) if card else print_settings.card_size,
        duplex=parse_duplex(duplex) if duplex else print_settings.duplex,
        low_ink=low_ink or print_settings.low_ink,
    )


def _write_output_files(
    game: Game,
    output_directory: Path,
    files: dict[str, bytes],
    manifest_name: str,
    archive_names: Mapping[str, str] | None = None,
) -> tuple[str, ...]:
    """Write `files` to `output_directory`, and return any warnings."""
    from boardgen.files.atomic_writes import replace_output_files

    spec_path = Path(game.location.file)
    if spec_path.name in files and (output_directory / spec_path.name).resolve() == spec_path.resolve():
        raise OSError(errno.EINVAL, "it is the spec itself; write to another folder", str(spec_path))
    return tuple(replace_output_files(output_directory, files, manifest_name, archive_names))


def build(
    spec: Spec,
    out: str | os.PathLike[str] | None = None,
    *,
    paper: str | None = None,
    card: str | None = None,
    duplex: str | None = None,
    low_ink: bool = False,
    release: bool = False,
    only: Iterable[str] = (),
) -> BuildResult:
    """Write the kit to `out`, by default output/<spec name>/. The options override the spec's `print:`.

    With `only`, write just the sheets of the named cards and decks, and leave the kit unchanged.
    """
    reprint_names = [only] if isinstance(only, str) else list(only)
    if reprint_names and release:
        raise ValueError("a release holds the whole kit, so it cannot be built with `only`")
    game = to_game(spec)
    from boardgen.i18n.missing_translations import format_untranslated_warnings
    from boardgen.i18n.translation import record_messages
    from boardgen.kit.pipeline import plan_kit, render_kit_files

    print_settings = _apply_print_overrides(game.print_settings, paper, card, duplex, low_ink)
    kit_name = _get_kit_name(game)
    output_directory = Path("output", kit_name) if out is None else Path(out)
    with record_messages() as used_messages:
        plan = plan_kit(replace(game, print_settings=print_settings))
        if reprint_names:
            is_kit_directory = out is None or (output_directory / _KIT_MANIFEST_NAME).exists()
            return _build_reprint(
                plan, reprint_names, output_directory / "reprint" if is_kit_directory else output_directory
            )
        archive_names = {}
        warnings = plan.warnings
        if release:
            from boardgen.exporters import release as release_exporter

            release_exporter.check_winnable(plan)
        files, kit = render_kit_files(plan)
        if release:
            zip_name = f"{kit_name}.zip"
            files[zip_name] = release_exporter.build_release_zip(plan)
            if archive_name := release_exporter.get_backup_name(output_directory / zip_name, game.metadata.version):
                archive_names[zip_name] = archive_name
            warnings += tuple(release_exporter.get_release_warnings(game))
    warnings += format_untranslated_warnings(game.locale, used_messages)
    warnings += _write_output_files(game, output_directory, files, _KIT_MANIFEST_NAME, archive_names)
    duplex_pages = kit.card_page_numbers if print_settings.is_double_sided else range(0)
    return BuildResult(
        folder=output_directory,
        files=tuple(output_directory / file_name for file_name in files),
        board_size=plan.map.board.size if plan.map else (0, 0),
        tiles=kit.tile_count,
        pages=len(kit.pages),
        sheets=len(kit.pages) - len(duplex_pages) // 2,
        warnings=warnings,
        double_sided=duplex_pages,
    )


def _build_reprint(plan: KitPlan, reprint_names: list[str], output_directory: Path) -> BuildResult:
    from boardgen.kit.pipeline import render_reprint

    files, page_count = render_reprint(plan, reprint_names)
    warnings = plan.warnings + _write_output_files(plan.game, output_directory, files, ".boardgen-reprint")
    duplex_pages = range(1, page_count + 1) if plan.game.print_settings.is_double_sided else range(0)
    sheet_count = page_count - len(duplex_pages) // 2
    written_paths = tuple(output_directory / name for name in files)
    return BuildResult(output_directory, written_paths, (0, 0), 0, page_count, sheet_count, warnings, duplex_pages)


def export(
    spec: Spec,
    to: str,
    out: str | os.PathLike[str] | None = None,
    *,
    dpi: int | None = None,
    base_url: str | None = None,
    card: str | None = None,
    low_ink: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> ExportResult:
    """Write files for the print service or virtual tabletop `to`, by default to output/<name>/<to>/."""
    validate_export_options(to, dpi, base_url)
    game = to_game(spec)
    from boardgen.exporters.dispatch import run_export
    from boardgen.exporters.job import ExportJob
    from boardgen.i18n.missing_translations import format_untranslated_warnings
    from boardgen.i18n.translation import record_messages
    from boardgen.kit.pipeline import plan_kit

    print_settings = _apply_print_overrides(game.print_settings, None, card, None, low_ink)
    print_settings = replace(print_settings, dpi=max(print_settings.dpi, dpi or 0))
    output_directory = Path("output", _get_kit_name(game), to) if out is None else Path(out)
    with record_messages() as used_messages:
        # Exports do not impose cards on sheets, so the cards need not fit the paper.
        plan = plan_kit(replace(game, print_settings=print_settings), are_cards_on_sheets=False).with_print_settings(
            print_settings
        )
        job = ExportJob(plan, output_directory, dpi or 300, base_url, progress)
        run_export(to, job)
    warnings = (*plan.warnings, *job.warnings, *format_untranslated_warnings(game.locale, used_messages))
    return ExportResult(output_directory, tuple(output_directory / name for name in job.files), warnings)


def playtest(
    spec: Spec,
    out: str | os.PathLike[str] | None = None,
    *,
    games: int = 1000,
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
    target: Difficulty | None = None,
) -> PlaytestResult:
    """Write playtest.json and playtest.html to `out`, by default output/<spec name>/.

    With `target`, the advice aims for that difficulty.
    """
    if target is not None and target not in DIFFICULTIES:
        raise ValueError(f"the target must be {format_list(DIFFICULTIES, conjunction='or')}")
    if not 1 <= games <= limits.GAMES:
        raise ValueError(f"games must be from 1 to {limits.GAMES:,}")
    return write_playtest(to_game(spec), out, games, seed, progress, target, may_use_two_cores=False)


def write_playtest(
    game: Game,
    out: str | os.PathLike[str] | None,
    game_count: int,
    seed: int,
    progress: Callable[[int, int], None] | None,
    target: Difficulty | None,
    may_use_two_cores: bool,
) -> PlaytestResult:
    """Run a playtest. Only the CLI sets `may_use_two_cores`: a subprocess could rerun a caller's script."""
    from boardgen.report.playtest import run_playtest

    files, summary = run_playtest(game, game_count, seed, progress, target, may_use_two_cores)
    output_directory = Path("output", Path(game.location.file).stem) if out is None else Path(out)
    summary += _write_output_files(game, output_directory, files, ".boardgen-playtest")
    report_data = json.loads(files["playtest.json"])
    return PlaytestResult(
        output_directory, tuple(output_directory / name for name in files), report_data, tuple(summary)
    )


def apply_advice(
    spec: Path, advice_number: int, report_directory: Path | None, allow: Iterable[Path] = ()
) -> list[str]:
    """Apply advice `advice_number` of the playtest in `report_directory`, and return the changed lines."""
    from boardgen.design.advice.spec_patch import apply_patch
    from boardgen.files.file_resolver import FileResolver
    from boardgen.loading import load_game

    def load_from_bytes(raw: bytes) -> Game:
        return load_game(spec, raw, FileResolver(spec.parent, tuple(allow)))

    report_path = (report_directory or Path("output", spec.stem)) / "playtest.json"
    return apply_patch(spec, report_path, advice_number, load_from_bytes)


def validate_export_options(to: str, dpi: int | None, base_url: str | None) -> None:
    if to not in EXPORT_TARGETS:
        raise ValueError(f"cannot export to '{to}'; use {', '.join(EXPORT_TARGETS)}")
    if dpi is not None and to != "png":
        raise ValueError(f"dpi is for png only; {to} has sizes of its own")
    if dpi is not None and not 20 <= dpi <= 1200:
        raise ValueError("dpi must be from 20 to 1200")
    if base_url is not None and to != "tts":
        raise ValueError("a base URL is for tts only")
    if base_url is not None and not re.fullmatch(r"(https?|file)://[^\s?#]+", base_url):
        raise ValueError(
            "the base URL must be a folder's address with no space, ? or #, like https://example.com/game/"
        )


def write_calibration(
    spec: Spec | None, output_path: Path, paper: str | None, duplex: str | None
) -> tuple[list[Path], list[str]]:
    """Write the duplex calibration PDFs. Return their paths, per-paper copies last, and the warnings."""
    from boardgen.files.atomic_writes import write_file
    from boardgen.graphics.backends.pdf import render_pdf
    from boardgen.i18n.translation import use_locale
    from boardgen.kit.pages.duplex_calibration import build_calibration_pages

    game = to_game(spec) if spec else None
    print_settings = game.print_settings if game else PrintSettings()
    print_settings = _apply_print_overrides(print_settings, paper, card=None, duplex=duplex, low_ink=False)
    print_settings = replace(print_settings, margin=PrintSettings().margin)
    if not print_settings.is_double_sided:
        print_settings = replace(print_settings, duplex="long-edge")
    settings_by_path = {output_path: print_settings}
    for paper_name in print_settings.copy_paper_names:
        settings_by_path[output_path.parent / format_pdf_name(output_path.stem, paper_name)] = replace(
            print_settings, paper_size=PAPER_SIZES[paper_name]
        )
    if print_settings.copy_paper_names:
        settings_by_path[output_path] = replace(
            print_settings, paper_size=PAPER_SIZES[print_settings.copy_paper_names[0]]
        )
    title = "Duplex calibration"
    warnings = []
    for path, settings in settings_by_path.items():
        with use_locale(game) if game else nullcontext():
            data = render_pdf(build_calibration_pages(settings), title, "boardgen")
        warnings += write_file(path, data, f"/Title ({title})".encode())
    return list(settings_by_path), warnings
