"""The `build`, `export` and `calibrate` commands, which write files to print."""

from collections.abc import Callable
from pathlib import Path

import click

import boardgen
from boardgen.cli.common import (
    ALLOW_OPTION,
    LANGUAGE_OPTION,
    OUT_OPTION,
    SPEC_ARGUMENT,
    DocumentedCommand,
    print_proposed_patrols,
    print_warnings,
    report_errors,
)
from boardgen.cli.progress import show_progress
from boardgen.diagnostics.errors import format_count
from boardgen.model import print_settings


def _make_validator(
    parse: Callable[[str], object],
) -> Callable[[click.Context, click.Parameter, str | None], str | None]:
    def validate_option(_context: click.Context, _parameter: click.Parameter, text: str | None) -> str | None:
        try:
            if text is not None:
                parse(text)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None
        return text

    return validate_option


def _format_files_to_print(paths: list[Path]) -> str:
    """Return the names of the paper-specific files, `paths[1:]`, or else the name of the only file."""
    return " or ".join(path.name for path in paths[1:] or paths)


def _describe_duplex_pages(double_sided_pages: range, page_count: int) -> str:
    if not double_sided_pages:
        return "single-sided"
    if len(double_sided_pages) == page_count:
        return "double-sided"
    if double_sided_pages[-1] < page_count:
        return f"pages {double_sided_pages[0]}-{double_sided_pages[-1]} double-sided, the rest single-sided"
    if double_sided_pages[0] > 2:
        return f"pages 1-{double_sided_pages[0] - 1} single-sided, the rest double-sided"
    return "page 1 single-sided, the rest double-sided"


_PAPER_OPTION = click.option(
    "--paper",
    callback=_make_validator(print_settings.parse_paper_size),
    shell_complete=lambda _context, _option, prefix: [
        name for name in print_settings.PAPER_SIZES if name.startswith(prefix)
    ],
    help=f"{', '.join(print_settings.PAPER_SIZES)}, or a size. The default, universal, writes for A4 and Letter.",
)
_CARD_OPTION = click.option(
    "--card",
    callback=_make_validator(print_settings.parse_card_size),
    help=f"{', '.join(print_settings.CARD_SIZES)}, or a size.",
)
_LOW_INK_OPTION = click.option("--low-ink", is_flag=True, help="Outlines and symbols, to spare ink.")


@click.command(
    cls=DocumentedCommand, manual_text="Writes the kit, or [some cards](cards.md#printing-some-cards-again)."
)
@SPEC_ARGUMENT
@OUT_OPTION
@_PAPER_OPTION
@_CARD_OPTION
@click.option(
    "--duplex", type=click.Choice(print_settings.DUPLEX_MODES, case_sensitive=False), help="How cards get their backs."
)
@_LOW_INK_OPTION
@click.option("--release", is_flag=True, help="Also write a zip for strangers: A4 and Letter, colour and low-ink.")
@click.option(
    "--only", multiple=True, metavar="NAME", help="Print just this card, card id or deck again. Can be repeated."
)
@LANGUAGE_OPTION
@ALLOW_OPTION
def build(
    spec: Path,
    allow: tuple[Path, ...],
    out: Path | None,
    paper: str | None,
    card: str | None,
    duplex: str | None,
    low_ink: bool,
    release: bool,
    only: tuple[str, ...],
    language: str | None,
) -> None:
    """Write the whole kit for SPEC."""
    if only and release:
        raise click.UsageError("a release holds the whole kit; leave out --only or --release")
    with report_errors():
        game = boardgen.load(spec, allow=allow, language=language)
        result = boardgen.build(
            game, out, paper=paper, card=card, duplex=duplex, low_ink=low_ink, release=release, only=only
        )
    for path in result.files:
        click.echo(f"Wrote {path}")
    width, height = result.board_size
    if width:
        click.echo(f"Board: {width:.0f} x {height:.0f} mm, in {format_count(result.tiles, 'tile')}")
    duplex_note = _describe_duplex_pages(result.double_sided, result.pages)
    stem = result.files[0].stem
    kit_paths = [path for path in result.files if path.suffix == ".pdf" and path.stem.startswith(stem)]
    click.echo(
        f"Print: {_format_files_to_print(kit_paths)} at 100%, {format_count(result.sheets, 'sheet')} ({duplex_note})"
    )
    print_proposed_patrols(game)
    print_warnings(result.warnings)


@click.command(cls=DocumentedCommand, manual_text="[Exports](publishing.md#exports) the game.")
@SPEC_ARGUMENT
@click.option(
    "--to",
    required=True,
    type=click.Choice(print_settings.EXPORT_TARGETS, case_sensitive=False),
    help="Plain images, Tabletop Simulator, The Game Crafter, MakePlayingCards, or PDFs for a print shop.",
)
@click.option(
    "-o", "--out", type=click.Path(path_type=Path), metavar="DIR", help="[default: output/<spec's name>/<to>]"
)
@click.option("--dpi", type=int, help="For png.  [default: 300]")
@click.option("--base-url", metavar="URL", help="For tts: where you will host the images.")
@_CARD_OPTION
@_LOW_INK_OPTION
@LANGUAGE_OPTION
@ALLOW_OPTION
def export(
    spec: Path,
    allow: tuple[Path, ...],
    to: str,
    out: Path | None,
    dpi: int | None,
    base_url: str | None,
    card: str | None,
    low_ink: bool,
    language: str | None,
) -> None:
    """Write files for a print service or a virtual table."""
    from boardgen import api

    try:
        api.validate_export_options(to, dpi, base_url)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    with report_errors(), show_progress("Drawing images") as progress:
        result = boardgen.export(
            boardgen.load(spec, allow=allow, language=language),
            to,
            out,
            dpi=dpi,
            base_url=base_url,
            card=card,
            low_ink=low_ink,
            progress=progress,
        )
    click.echo(f"Wrote {format_count(len(result.files), 'file')} to {result.folder}")
    if to == "tts":
        click.echo(f"Copy {result.files[-1].name} to Tabletop Simulator's Saves/Saved Objects folder.")
        if base_url:
            click.echo(f"Upload the images to {base_url}")
        else:
            click.echo("Only you will see the images, unless you host them and give --base-url.")
    print_warnings(result.warnings)


@click.command(
    cls=DocumentedCommand, manual_text="Writes a [printer test sheet](printing.md#when-backs-miss-their-fronts)."
)
@click.argument("spec", required=False, type=click.Path(path_type=Path))
@click.option(
    "-o", "--out", type=click.Path(path_type=Path), default="output/calibration.pdf", metavar="FILE", show_default=True
)
@_PAPER_OPTION
@click.option(
    "--duplex",
    type=click.Choice(("long-edge", "short-edge"), case_sensitive=False),
    help="The edge that your printer flips on.",
)
@ALLOW_OPTION
def calibrate(spec: Path | None, allow: tuple[Path, ...], out: Path, paper: str | None, duplex: str | None) -> None:
    """Write a sheet that measures how far your printer's backs drift."""
    from boardgen import api

    if spec and out.resolve() == spec.resolve():
        raise click.UsageError(f"{out} is the spec itself; give -o another name")
    with report_errors():
        game = boardgen.load(spec, allow=allow) if spec else None
        paths, warnings = api.write_calibration(game, out, paper, duplex)
    for path in paths:
        click.echo(f"Wrote {path}")
    click.echo(f"Print {_format_files_to_print(paths)} double-sided at 100%, and follow its steps.")
    print_warnings(warnings)
