"""The `import` command, which converts a drawing to a spec."""

import re
from pathlib import Path

import click

from boardgen.cli.common import DocumentedCommand, print_warnings, quote_path, report_errors


def _parse_tile_range(token: str) -> range:
    """Parse a tile number such as `7`, or an inclusive range such as `10-12`."""
    if match := re.fullmatch(r"([1-9][0-9]{0,5})(?:-([0-9]{1,6}))?", token):
        first = int(match[1])
        last = int(match[2] or match[1])
        if first <= last:
            return range(first, last + 1)
    raise click.BadParameter(f"'{token}' is no tile number; write them like 3,7,10-12, from 1 up")


def _parse_tile_numbers(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> set[int]:
    numbers: set[int] = set()
    for value in values:
        tokens = value.replace(",", " ").split() or [""]  # an empty value is an error too
        for token in tokens:
            numbers.update(_parse_tile_range(token))
    return numbers


@click.command("import", cls=DocumentedCommand, manual_text="[Imports](importing.md) a drawing.")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("-o", "--out", type=click.Path(path_type=Path), metavar="SPEC", help="[default: <FILE's name>.yaml]")
@click.option("--page", help="Which page to read: its number, from 1, or its name.")
@click.option("--one-way", is_flag=True, help="Take arrowheads for one-way paths.")
@click.option(
    "--wall",
    multiple=True,
    callback=_parse_tile_numbers,
    metavar="TILES",
    help="Tiled tiles that are walls, like 3,7,10-12.",
)
@click.option("--pit", multiple=True, callback=_parse_tile_numbers, metavar="TILES", help="Tiled tiles that are pits.")
@click.option("--force", is_flag=True, help="Replace SPEC if it is there.")
def import_drawing(
    file: Path, out: Path | None, page: str | None, one_way: bool, wall: set[int], pit: set[int], force: bool
) -> None:
    """Make a spec from a drawing.

    FILE is from draw.io, Excalidraw, Mermaid or Graphviz (DOT), a GraphML or GML graph, a CSV list of
    paths, or a Tiled hex map.
    """
    from boardgen.importers.pipeline import ImportOptions, get_base_name, import_file, save_spec

    if wall & pit:
        raise click.UsageError(f"tile {min(wall & pit)} is in both --wall and --pit; keep one")
    out = out or Path(f"{get_base_name(file)}.yaml")
    with report_errors():
        imported_spec = import_file(file, ImportOptions(page, one_way, frozenset(wall), frozenset(pit)))
        if out.exists() and out.samefile(file):
            raise click.UsageError(f"{out} is the drawing itself; give -o another name")
        if out.is_file() and not force:
            raise click.ClickException(f"{out} is already there; give --force to replace it, or pick another name")
        save_spec(imported_spec.text, out, force)
    click.echo(f"Wrote {out}: {imported_spec.summary}. Next, run: boardgen build {quote_path(out)}")
    print_warnings(imported_spec.warnings)
