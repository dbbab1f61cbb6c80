"""Translates the designer's free text, such as the title and the pages, into the kit's language.

A name that other spec keys refer to, such as a room's, is translated where it is printed instead.
"""

from dataclasses import replace

from boardgen.i18n.translation import translate_custom_text
from boardgen.model.game import Campaign, Game
from boardgen.model.pages import CustomPage


def translate_game_texts(game: Game) -> Game:
    """Return `game` with its custom texts translated. Call this inside `use_locale`."""
    contents = tuple(part if isinstance(part, str) else _translate_page(part) for part in game.pages.contents)
    return replace(
        game,
        pages=replace(game.pages, contents=contents),
        arena=game.arena
        and replace(
            game.arena,
            locale=game.locale,
            metadata=replace(game.arena.metadata, title=translate_custom_text(game.arena.title)),
        ),
        campaign=game.campaign
        and Campaign({name: translate_game_texts(mission_game) for name, mission_game in game.missions.items()}),
        metadata=replace(
            game.metadata,
            title=translate_custom_text(game.title),
            intro=translate_custom_text(game.metadata.intro),
            license=translate_custom_text(game.metadata.license),
        ),
    )


def _translate_page(page: CustomPage) -> CustomPage:
    return replace(page, blocks=tuple(replace(block, text=translate_custom_text(block.text)) for block in page.blocks))
