"""The `playtest`, `apply` and `studio` commands, which test a game before it is printed."""

from pathlib import Path

import click

import boardgen
from boardgen.cli.common import (
    ALLOW_OPTION,
    OUT_OPTION,
    SPEC_ARGUMENT,
    DocumentedCommand,
    print_proposed_patrols,
    quote_path,
    report_errors,
)
from boardgen.cli.progress import show_progress
from boardgen.diagnostics import limits
from boardgen.model.mission import DIFFICULTIES, Difficulty


@click.command(cls=DocumentedCommand, manual_text="Writes a [playtest](playtest.md) report.")
@SPEC_ARGUMENT
@OUT_OPTION
@click.option(
    "--games",
    type=click.IntRange(1, limits.GAMES),
    default=1000,
    show_default=True,
    metavar="N",
    help="For each player and each way to play.",
)
@click.option("--seed", type=int, default=0, show_default=True, metavar="N", help="Another gives other games.")
@click.option("--target", type=click.Choice(DIFFICULTIES, case_sensitive=False), help="Advise how to get there.")
@ALLOW_OPTION
def playtest(
    spec: Path, allow: tuple[Path, ...], out: Path | None, games: int, seed: int, target: Difficulty | None
) -> None:
    """Solve and play SPEC, and write a report."""
    from boardgen.api import write_playtest

    with report_errors(), show_progress("Playing") as report_progress:
        game = boardgen.load(spec, allow=allow)
        result = write_playtest(game, out, games, seed, report_progress, target, may_use_two_cores=True)
    print_proposed_patrols(game)
    for line in result.summary:
        click.echo(line)
    if result.facts.get("advice"):
        report = f" --report {quote_path(out)}" if out else ""
        click.echo(f"To make change 1, run: boardgen apply {quote_path(spec)} 1{report}")
    for mission_game, mission_report in zip(game.missions.values(), result.facts.get("missions", ())):
        if mission_report["advice"]:
            report = quote_path(result.folder / "missions" / mission_report["name"])
            command = f"boardgen apply {quote_path(Path(mission_game.location.file))} 1 --report {report}"
            click.echo(f"To make the change to {mission_game.title}, run: {command}")
    click.echo(f"Wrote {result.files[1]}")
    click.echo(f"Wrote {result.files[0]}. Open it in a browser.")


@click.command(cls=DocumentedCommand, manual_text="Makes a change that the playtest [advised](playtest.md#advice).")
@SPEC_ARGUMENT
@click.argument("number", type=click.IntRange(1), default=1)
@click.option(
    "--report",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The playtest's folder.  [default: output/<spec's name>]",
)
@ALLOW_OPTION
def apply(spec: Path, allow: tuple[Path, ...], number: int, report: Path | None) -> None:
    """Make a change that the last playtest advised, in SPEC itself."""
    from boardgen.api import apply_advice
    from boardgen.spec.yaml.patching import YamlEditError

    try:
        with report_errors():
            lines = apply_advice(spec, number, report, allow)
    except YamlEditError as error:
        raise click.ClickException(str(error)) from None
    click.echo("\n".join(lines))
    click.echo(f"Changed {spec}")


@click.command(
    cls=DocumentedCommand, manual_text="Opens [the studio](studio.md), by default on port 8642 or else any free one."
)
@SPEC_ARGUMENT
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="[default: 8642, or any that is free]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@ALLOW_OPTION
def studio(spec: Path, allow: tuple[Path, ...], port: int | None, no_browser: bool) -> None:
    """Draw, prove and play SPEC in a browser. It need not exist yet."""
    import time

    from boardgen.studio.server.browser import open_browser
    from boardgen.studio.server.http_server import PortUnavailableError, serve_studio

    try:
        with report_errors(), serve_studio(spec, port, allow) as url:
            click.echo(f"The studio is at {url} (Ctrl-C stops it)")
            if not no_browser:
                with open_browser(url):
                    time.sleep(60)  # for the browser to start and read the redirect file
            while True:
                time.sleep(1)
    except PortUnavailableError as error:
        raise click.ClickException(str(error)) from None
    except KeyboardInterrupt:
        click.echo("Stopped.")
