"""The `wording` command, which writes a kit's messages to a .po file for the designer to edit."""

from pathlib import Path

import click

from boardgen.cli.common import ALLOW_OPTION, LANGUAGE_OPTION, SPEC_ARGUMENT, DocumentedCommand, report_errors
from boardgen.diagnostics.errors import format_count


@click.command(
    cls=DocumentedCommand,
    manual_text="Writes a [catalogue](wording.md#catalogues): by default the spec's own, "
    "or else `<name>-<language>.po` beside the spec.",
)
@SPEC_ARGUMENT
@click.option(
    "-o",
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="[default: the spec's `wording`, or <spec's name>-<language>.po beside it]",
)
@LANGUAGE_OPTION
@ALLOW_OPTION
def wording(spec: Path, allow: tuple[Path, ...], out: Path | None, language: str | None) -> None:
    """Write the words that SPEC's kit prints to a .po file, to translate or change."""
    from boardgen import api

    if out and out.suffix.lower() not in (".po", ".pot"):
        raise click.UsageError(f"a catalogue's name ends in .po, like {out.stem}.po")
    with report_errors():
        game = api.load_for_extraction(spec, allow, language)
        from boardgen.exporters.message_catalog import write_catalog

        language = game.locale.language
        configured_path = game.locale.catalog_file
        path = out or Path(configured_path or spec.with_name(f"{spec.stem}-{language}.po"))
        result = write_catalog(game, path)
    click.echo(
        f"Wrote {path}: this kit has {format_count(result.message_count, 'message')}, {result.added_count} of them new"
    )
    if not configured_path or Path(configured_path).resolve() != path.resolve():
        spec_value = f"{{{language}: {path.name}}}" if game.locale.is_translation else path.name
        click.echo(f"Change its msgstr lines, keep it beside the spec, and add: wording: {spec_value}")
