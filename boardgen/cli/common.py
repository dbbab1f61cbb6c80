"""The options, warnings and error reports that the commands share."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

import boardgen
from boardgen.model.declarations import remove_links

SPEC_ARGUMENT = click.argument("spec", type=click.Path(path_type=Path))
ALLOW_OPTION = click.option(
    "--allow",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Let the spec read files in this folder too.",
)
OUT_OPTION = click.option(
    "-o", "--out", type=click.Path(path_type=Path), metavar="DIR", help="[default: output/<spec's name>]"
)


def _parse_language_option(_context: click.Context, _parameter: click.Parameter, text: str | None) -> str | None:
    from boardgen.model.locale import parse_language

    try:
        return None if text is None else parse_language(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


LANGUAGE_OPTION = click.option(
    "--language", callback=_parse_language_option, metavar="CODE", help="In place of the spec's `language`, such as de."
)


class DocumentedCommand(click.Command):
    """A command with its text for the manual. The help of its options may link to the manual's pages."""

    def __init__(self, *args: Any, manual_text: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.manual_text = manual_text
        self.option_markdown = {}
        for option in self.params:
            if isinstance(option, click.Option) and option.help:
                self.option_markdown[option.name] = option.help
                option.help = remove_links(option.help)


@contextmanager
def report_errors() -> Iterator[None]:
    try:
        yield
    except boardgen.SpecError as error:
        click.echo(str(error), err=True)
        sys.exit(1)
    except FileExistsError as error:
        raise click.ClickException(f"{error.filename} is already there; pick another name") from None
    except OSError as error:
        target = error.filename2 or error.filename or "the files"
        suggestion = ""
        if isinstance(error, PermissionError):
            suggestion = "; close it if it is open, or write somewhere else"
        raise click.ClickException(f"cannot write {target}: {error.strerror}{suggestion}") from None


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"{click.style('warning:', fg='yellow', bold=True)} {warning}")


def quote_path(path: Path) -> str:
    """Return `path` as a shell argument, in double quotes if it contains a space."""
    return f'"{path}"' if " " in str(path) else str(path)


def print_proposed_patrols(game: boardgen.Game) -> None:
    if game.map.has_proposed_patrols:
        from boardgen.routing.sight import find_blind_spots
        from boardgen.spec.serialization import format_patrols_section

        coverage_percent = 100 * (len(game.nodes) - len(find_blind_spots(game.mission))) // len(game.nodes)
        click.echo(
            f"# Proposed patrols, which see {coverage_percent}% of the map. To keep or edit them, paste into the spec:"
        )
        click.echo("\n".join(format_patrols_section(game)))
