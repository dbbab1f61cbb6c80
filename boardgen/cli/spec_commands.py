"""The `new`, `check`, `route`, `schema` and `template` commands, which create and inspect specs."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

import boardgen
from boardgen.cli.common import (
    ALLOW_OPTION,
    LANGUAGE_OPTION,
    SPEC_ARGUMENT,
    DocumentedCommand,
    print_proposed_patrols,
    print_warnings,
    quote_path,
    report_errors,
)
from boardgen.design import starter_specs
from boardgen.diagnostics.errors import format_count
from boardgen.templates import TEMPLATE_DIRECTORY, list_built_in_templates

if TYPE_CHECKING:
    from boardgen.kit.plan import KitPlan


@click.command(
    cls=DocumentedCommand,
    manual_text="Writes a commented starter, `NAME.yaml`, or copies an [example](gallery.md) with its files. "
    "It never overwrites.",
)
@click.argument("name")
@click.option("--from", "example", type=click.Choice(list(starter_specs.find_examples())), help="Copy this example.")
def new(name: str, example: str | None) -> None:
    """Write a commented starter spec, NAME.yaml."""
    with report_errors():
        path = starter_specs.write_starter(name, example)
    click.echo(f"Wrote {path}. Edit it, then run: boardgen build {quote_path(path)}")


@click.command(
    cls=DocumentedCommand,
    manual_text="Reports mistakes, warnings and a mission's [proof](missions.md#the-proof), and writes nothing.",
)
@SPEC_ARGUMENT
@LANGUAGE_OPTION
@ALLOW_OPTION
def check(spec: Path, allow: tuple[Path, ...], language: str | None) -> None:
    """Report every mistake and warning in SPEC. Writes nothing."""
    with report_errors():
        game = boardgen.load(spec, allow=allow, language=language)
        from boardgen.kit.pipeline import plan_and_check_kit

        plan = plan_and_check_kit(game)
    click.echo(f"{spec} is valid: {_format_counts(game)}")
    _print_proof(plan)
    for number, mission_plan in enumerate(plan.missions.values(), 1):
        click.echo(f"Mission {number}, {mission_plan.game.title}: {_format_counts(mission_plan.game)}")
        _print_proof(mission_plan, "  ")
    print_warnings(plan.warnings)


def _format_counts(game: boardgen.Game) -> str:
    counts = []
    if game.missions:
        counts.append(format_count(len(game.missions), "mission"))
    if game.nodes:
        if game.map.hex_map:
            counts.append(format_count(len(game.map.hex_map.cells), "hex", "hexes"))
        else:
            counts.append(format_count(len(game.nodes), "node"))
            counts.append(format_count(len(game.map.edges), "path"))
        counts.append(format_count(len(game.map.patrols), "patrol"))
    piles = game.custom.automa.piles if game.custom.automa else ()
    for deck in (*piles, *game.custom.decks):
        counts.append(format_count(deck.card_count, f"{deck.name} card"))
    return ", ".join(counts)


def _print_proof(plan: KitPlan, indent: str = "") -> None:
    from boardgen.solver.proof import format_card_mode_message, format_solution_message
    from boardgen.spec.serialization import format_setup_line

    game = plan.game
    print_proposed_patrols(game)
    if plan.proofs.solution:
        click.echo(indent + format_solution_message(plan.proofs.solution))
    elif game.mission.has_mission_page and game.mission.play_modes == ["cards"]:
        click.echo(indent + format_card_mode_message(game.mission))
    for setup in game.mission.settings.setups:
        if (proof := plan.proofs.by_setup.get(setup.difficulty)) and proof.solution:
            click.echo(f"{indent}with `{format_setup_line(game, setup)}`, {proof.message}")


@click.command(cls=DocumentedCommand, manual_text="Prints where each colour leads from each node.")
@SPEC_ARGUMENT
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
@ALLOW_OPTION
def route(spec: Path, allow: tuple[Path, ...], as_json: bool) -> None:
    """Print where each colour leads from each node."""
    from boardgen.cli.routing_table import format_routing_json, format_routing_table

    with report_errors():
        game = boardgen.load(spec, allow=allow)
        table = boardgen.route(game)
    if as_json:
        click.echo(format_routing_json(game, table))
    elif game.nodes:
        click.echo(format_routing_table(game, table))
    else:
        click.echo(f"{spec} has no map, so there is nothing to route")


@click.command(cls=DocumentedCommand, manual_text="Prints the spec's [JSON Schema](spec.md#editors).")
def schema() -> None:
    """Print the spec's JSON Schema, for editors."""
    from boardgen.spec.schema.json_schema import build_schema_json

    click.echo(build_schema_json())


@click.command(cls=DocumentedCommand, manual_text="Prints a [built-in card template](templates.md#built-in-templates).")
@click.argument("name", type=click.Choice(list_built_in_templates()))
def template(name: str) -> None:
    """Print a built-in card template, to save and change."""
    # Write bytes, so that redirected output is UTF-8 regardless of the console's encoding.
    click.echo((TEMPLATE_DIRECTORY / f"{name}.yaml").read_bytes(), nl=False)
