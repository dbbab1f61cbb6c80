"""The `generate` command, which writes a mission from a seed."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from boardgen.cli.common import DocumentedCommand, print_warnings, quote_path, report_errors
from boardgen.cli.progress import show_progress

if TYPE_CHECKING:
    from boardgen.model.mission import Difficulty


def _parse_mechanics(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    names = [name for value in values for name in value.lower().replace(",", " ").split()]
    if "none" in names and len(set(names)) > 1:
        raise click.BadParameter("give `none` alone, or leave it out")
    return tuple(name for name in dict.fromkeys(names) if name != "none")


@click.command(cls=DocumentedCommand, manual_text="[Generates](generating.md) a mission or a campaign.")
@click.option(
    "-o",
    "--out",
    type=click.Path(path_type=Path),
    default="mission.yaml",
    show_default=True,
    metavar="SPEC",
    help="The spec to write.",
)
@click.option(
    "--seed",
    type=int,
    default=1,
    show_default=True,
    metavar="N",
    help="The same flags give the same bytes, in one version of boardgen.",
)
@click.option(
    "--nodes",
    type=int,
    default=24,
    show_default=True,
    metavar="N",
    help="The exact number, from 8 to 72. Three mechanics need 10, and each further one 2 more.",
)
@click.option(
    "--difficulty",
    type=click.Choice(["easy", "normal", "hard"]),
    default="normal",
    show_default=True,
    help="`easy`, `normal` or `hard`.",
)
@click.option(
    "--with",
    "mechanics",
    multiple=True,
    default=["keys,hides"],
    show_default=True,
    callback=_parse_mechanics,
    metavar="LIST",
    help="Any of keys, hides, cameras, vents, dogs and coins, or none. No others appear, apart from plain doors.",
)
@click.option(
    "--theme",
    metavar="NAME",
    show_default="by the seed",
    help="A [theme](layout.md#themes), which also decides the English room names, title and brief.",
)
@click.option("--missions", type=int, metavar="N", help="Write a campaign of 2 to 8 missions.")
@click.option("--from", "source", type=click.Path(path_type=Path), metavar="MAP", help="Furnish this spec's map.")
@click.option("--force", is_flag=True, help="Replace an existing file.")
def generate(
    out: Path,
    seed: int,
    nodes: int,
    difficulty: Difficulty,
    mechanics: tuple[str, ...],
    theme: str | None,
    missions: int | None,
    source: Path | None,
    force: bool,
) -> None:
    """Write a mission from a seed, or furnish a map.

    It is proved to have an unseen win, which each mechanic that you ask for changes.
    """
    from boardgen.design.generator import pipeline
    from boardgen.design.generator.output_files import find_existing_output, save_specs

    if source and click.get_current_context().get_parameter_source("nodes") != ParameterSource.DEFAULT:
        raise click.UsageError("a map of your own keeps its nodes; leave out --nodes")
    options = pipeline.GeneratorOptions(seed, nodes, difficulty, mechanics, theme, missions, source)
    suffixes = {".yaml", ".yml", source.suffix.lower() if source else ".yaml"}
    if out.is_dir() or out.suffix.lower() not in suffixes:
        kind = "a folder" if out.is_dir() else "no name for a spec"
        raise click.UsageError(f"{out} is {kind}; give -o the name of a file, such as night.yaml")
    try:
        pipeline.validate_options(options)
    except pipeline.GenerationError as error:
        raise click.ClickException(str(error)) from None
    if not force and (existing_path := find_existing_output(options, out)):
        raise click.ClickException(
            f"{existing_path} is already there; give --force to replace it, or pick another name"
        )
    with report_errors():
        try:
            with show_progress("Searching") as report_progress:
                generated_specs = pipeline.generate_specs(options, out, report_progress)
        except pipeline.GenerationError as error:
            raise click.ClickException(str(error)) from None
        save_warnings = save_specs(generated_specs, out, force)
    for summary in generated_specs.summaries:
        click.echo(f"{summary}.")
    click.echo(f"Wrote {out}. Next, run: boardgen build {quote_path(out)}")
    print_warnings([*generated_specs.warnings, *save_warnings])
