"""Reads the spec's `missions:` key, which makes the spec a campaign."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import SourceLocation
from boardgen.files.file_resolver import FileResolver
from boardgen.model.game import Campaign, Game
from boardgen.model.pages import CustomPage, PageSettings
from boardgen.spec.schema.reader import SpecReader
from boardgen.spec.sections.images import read_file_name
from boardgen.spec.yaml.parser import MappingNode, ScalarNode, YamlNode

_MISSION_ONLY_KEYS = (
    *("nodes", "paths", "hex", "tiles", "patrols", "destinations", "cameras", "mission"),
    *("rooms", "floors", "layout", "scale", "background", "automa"),
)


class MissionReference(NamedTuple):
    """An entry in a campaign's `missions:` list."""

    file_name: str
    location: SourceLocation
    path: Path


def reject_map_keys(reader: SpecReader, top_fields: dict[str, YamlNode]) -> None:
    for key in _MISSION_ONLY_KEYS:
        if key in top_fields:
            reader.add_error(
                top_fields.pop(key).location, f"a campaign has no `{key}` of its own; put that in a mission's file"
            )


def merge_campaign_rules(mission_rules: YamlNode | None, campaign_rules: YamlNode | None) -> YamlNode | None:
    """Return `mission_rules`, with each key of `campaign_rules` overriding the mission's value."""
    if not isinstance(campaign_rules, MappingNode) or not isinstance(mission_rules, MappingNode):
        return campaign_rules if isinstance(campaign_rules, MappingNode) else mission_rules
    campaign_keys = {key.text for key, _ in campaign_rules.pairs if isinstance(key, ScalarNode)}
    mission_pairs = [
        (key, value)
        for key, value in mission_rules.pairs
        if not (isinstance(key, ScalarNode) and key.text in campaign_keys)
    ]
    return MappingNode(mission_rules.location, [*mission_pairs, *campaign_rules.pairs])


def read_mission_references(reader: SpecReader, value: YamlNode, resolver: FileResolver) -> dict[str, MissionReference]:
    """Return the listed missions, keyed by the name of each one's output directory."""
    items = reader.read_list(value, "missions", "[museum.yaml, bank.yaml]")
    reader.enforce_limit(value.location, len(items), limits.MISSIONS, "missions")
    if not items and not reader.problems:
        reader.add_error(value.location, "the campaign has no missions; list their files")
    references_by_name: dict[str, MissionReference] = {}
    seen_paths = []
    for item in items:
        try:
            name = read_file_name(item, "a mission").replace("\\", "/")
            resolved_path = resolver.resolve(name)
        except ValueError as error:
            reader.add_error(item.location, str(error))
            continue
        if resolved_path in seen_paths:
            reader.add_error(item.location, f"'{name}' is in the campaign twice; keep one")
            continue
        seen_paths.append(resolved_path)
        path = resolver.base_directory / name
        references_by_name[_make_unique_name(path.stem, references_by_name)] = MissionReference(
            name, item.location, path
        )
    return references_by_name


def make_mission_resolver(mission_path: Path, campaign_resolver: FileResolver) -> FileResolver:
    """Return a resolver based in the mission's directory that also allows the campaign's directories."""
    return replace(
        campaign_resolver,
        base_directory=mission_path.parent,
        allowed_directories=(campaign_resolver.base_directory, *campaign_resolver.allowed_directories),
    )


def assemble_campaign(campaign: Game, missions: Mapping[str, Game], has_theme: bool) -> Game:
    """Return `campaign` with `missions` attached. Unless `has_theme`, use the first mission's theme."""
    theme = campaign.theme if has_theme else next(iter(missions.values())).theme
    missions = {name: _apply_campaign_settings(mission_game, campaign) for name, mission_game in missions.items()}
    fonts = (
        *campaign.custom.fonts,
        *(face for mission_game in missions.values() for face in mission_game.custom.fonts),
    )
    custom = replace(campaign.custom, fonts=tuple(dict.fromkeys(fonts)))
    # All missions are printed in one file, so each can fall back on every font.
    missions = {
        name: replace(mission_game, custom=replace(mission_game.custom, fonts=custom.fonts))
        for name, mission_game in missions.items()
    }
    return replace(campaign, campaign=Campaign(missions), theme=theme, custom=custom)


def explain_invalid_mission(game: Game) -> str:
    """Return why `game` cannot be a campaign's mission, or "" if it can."""
    if game.map.topology.is_modular:
        return "a set of tiles has no board of its own; give it a `grid`"
    if not game.map.has_objective:
        return "it needs a node with `role: start`, and one with `role: goal` or `role: exit`"
    if game.mission.is_automa_only:
        return "an automa's board with no patrols is another game; build it on its own"
    return ""


def _make_unique_name(stem: str, used_names: Collection[str]) -> str:
    """Return a directory name from `stem` that is not in `used_names`, ignoring case."""
    is_used = stem.casefold() in map(str.casefold, used_names)
    return _make_unique_name(f"{stem}-{len(used_names) + 1}", used_names) if is_used else stem


def _apply_campaign_settings(game: Game, campaign: Game) -> Game:
    """Return `game` with the print settings and locale of `campaign`, except for node and board size."""
    mission_content = game.custom
    return replace(
        game,
        print_settings=replace(
            campaign.print_settings, node_size=game.print_settings.node_size, board_size=game.print_settings.board_size
        ),
        locale=campaign.locale,
        pages=PageSettings(contents=tuple(page for page in game.pages.contents if isinstance(page, CustomPage))),
        custom=replace(
            mission_content,
            title_fonts=mission_content.title_fonts or campaign.custom.title_fonts,
            body_fonts=mission_content.body_fonts or campaign.custom.body_fonts,
            icons={**campaign.custom.icons, **mission_content.icons},
        ),
        metadata=replace(
            game.metadata, version=campaign.metadata.version, author=game.metadata.author or campaign.metadata.author
        ),
    ).replace_mission(in_campaign=True, has_mission_keys=True)
