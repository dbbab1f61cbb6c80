"""Extracts the messages that a kit prints, and writes them to the designer's .po catalog."""

import contextlib
import errno
from dataclasses import dataclass
from pathlib import Path

from boardgen.diagnostics.errors import SpecError, make_spec_error
from boardgen.exporters.release import build_release_zip
from boardgen.files.atomic_writes import create_files, replace_file
from boardgen.i18n.po_parser import parse_po_file
from boardgen.i18n.po_writer import build_po_text
from boardgen.i18n.translation import record_messages, use_locale
from boardgen.kit.components.flat_tokens import build_flat_tokens
from boardgen.kit.pipeline import plan_kit, render_kit_files
from boardgen.model.game import Game
from boardgen.model.locale import Message, get_base_language


@dataclass(frozen=True)
class CatalogStats:
    message_count: int
    added_count: int


def extract_messages(game: Game) -> list[Message]:
    """Return the kit's messages, followed by those that only its release and exports use."""
    with record_messages() as used_messages:
        plan = plan_kit(game)
        render_kit_files(plan)
        with contextlib.suppress(SpecError):  # a large-paper kit may have no release
            build_release_zip(plan)
        with use_locale(game):
            build_flat_tokens(plan)
    return list(used_messages)


def write_catalog(game: Game, path: Path) -> CatalogStats:
    """Create or update the catalog at `path`.

    Raise SpecError if the existing catalog is invalid, or is not in the language of `game`.
    """
    language = game.locale.language
    old_data = path.read_bytes() if path.exists() else None
    existing_catalog = parse_po_file(old_data, str(path), language) if old_data and old_data.strip() else None
    if (
        existing_catalog
        and existing_catalog.language
        and get_base_language(existing_catalog.language) != get_base_language(language)
    ):
        raise make_spec_error(
            existing_catalog.language_location,
            f"this catalogue is in '{existing_catalog.language}', and not in '{language}'; "
            f"give --language {existing_catalog.language}, or write to another file",
        )
    messages = extract_messages(game)
    updated_catalog = build_po_text(messages, game.locale, existing_catalog)
    new_data = (
        updated_catalog.text.replace("\n", "\r\n") if old_data and b"\r\n" in old_data else updated_catalog.text
    ).encode()
    if old_data is None:
        create_files(path.parent, {path.name: new_data})
    elif not replace_file(path, old_data, new_data):
        raise OSError(errno.EAGAIN, "it changed meanwhile; run the command again", str(path))
    return CatalogStats(len(messages), updated_catalog.added_count)
