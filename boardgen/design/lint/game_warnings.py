"""Warnings about a game that builds, but may not play or print as its designer intends."""

import math
from collections import defaultdict
from itertools import combinations

from boardgen.automa.reference_text import build_reference_lists
from boardgen.design.lint.ineffective_elements import check_ineffective_elements
from boardgen.diagnostics.errors import format_list, format_other_occurrences
from boardgen.layout.graph.outlier_nodes import format_outlier_warnings
from boardgen.model.colors import PATROL_COLORS
from boardgen.model.game import Game
from boardgen.model.guard_cards import Decks
from boardgen.model.node_names import find_case_collisions
from boardgen.model.print_settings import DEFAULT_MARGIN, SAFE_BORDER, PrintSettings
from boardgen.routing.sight import find_blind_spots
from boardgen.typography.markup import find_unknown_icons

_UNPRINTABLE_MARGIN = 4.0  # mm
_MIN_BLEED = 0.5  # mm
_MIN_COLOR_DIFFERENCE = 10  # CIEDE2000; closer colors are indistinguishable
_COLOR_BLINDNESS_LABELS = {"protan": "red-blind", "deutan": "green-blind", "tritan": "blue-blind"}


def lint_game(game: Game, decks: Decks) -> list[str]:
    warnings = [*game.warnings, *format_outlier_warnings(game.map)]
    if game.map.patrols:
        warnings += _check_guards(game, decks)
        warnings += _check_start_and_goals(game)
    if game.mission.is_stealth:
        warnings += check_ineffective_elements(game.mission)
    warnings += _check_stacked_nodes(game)
    warnings += _check_similar_colors(game)
    warnings += _check_similar_names(game)
    warnings += _check_automa(game)
    warnings += _check_icons(game)
    warnings += _check_print_settings(game.print_settings)
    return warnings


def _check_stacked_nodes(game: Game) -> list[str]:
    """Warn about nodes that share a position on a map with stairs, which probably needs `floors`."""
    if game.map.hex_map or not any(edge.kind == "stairs" for edge in game.map.edges):
        return []
    nodes_by_position = defaultdict(list)
    for node in game.nodes.values():
        if node.position is not None:
            nodes_by_position[node.position, game.map.floor_by_node[node.name]].append(node.name)
    stacks = [format_list(names) for names in nodes_by_position.values() if len(names) > 1]
    if not stacks:
        return []
    return [
        (
            f"{stacks[0]} have one position; if they lie above each other, "
            f"add `floors`{format_other_occurrences(stacks[1:])}"
        )
    ]


def _check_print_settings(print_settings: PrintSettings) -> list[str]:
    warnings = []
    if 0 < print_settings.bleed < _MIN_BLEED:
        warnings.append(f"a bleed of {print_settings.bleed:g} mm is too small to matter; for inches, add `in`")
    max_offset = max(abs(offset) for offset in print_settings.back_offset)
    if not print_settings.bleed:
        # The blank border of a card back absorbs part of the offset.
        max_offset -= SAFE_BORDER
    if print_settings.is_double_sided and max_offset > 0 and print_settings.margin - max_offset < _UNPRINTABLE_MARGIN:
        required_margin = math.ceil(DEFAULT_MARGIN + max_offset)
        warnings.append(
            f"`back_offset` may push backs to where a printer cannot ink; set `margin: {required_margin}mm`"
        )
    return warnings


def _check_automa(game: Game) -> list[str]:
    automa = game.custom.automa
    if not automa:
        return []
    warnings = []
    empty_piles = [f"'{pile.name}'" for pile in automa.piles if not pile.cards]
    if len(empty_piles) == 1:
        warnings.append(f"the pile {empty_piles[0]} is empty; check its rule, and the rules above it")
    elif empty_piles:
        warnings.append(f"the piles {format_list(empty_piles)} are empty; check their rules, and the rules above them")
    if automa.queue:
        queued_cards = automa.get_pile(automa.queue.pile).cards
        untriggered_cards = [card.name for card in queued_cards if not card.trigger]
        if untriggered_cards:
            warnings.append(
                f"nothing would ever play {format_list(untriggered_cards)} from the queue; fill in a `trigger` column"
            )
    return warnings


def _collect_designer_texts(game: Game) -> list[tuple[str, str]]:
    """Return (source description, text) for each designer-written text that may contain icons."""
    texts = [(f"the chapter '{title}'", text) for title, text in game.custom.chapters.items()]
    for deck in game.custom.printed_decks:
        for card in deck.cards:
            parts = [card.name, card.text, card.type, card.trigger, card.ruling]
            parts += [value for _, value in card.stats]
            texts.append((f"card '{card.name}'", "\n".join(parts)))
    if game.custom.automa:
        for reference in build_reference_lists(game.custom.automa):
            parts = [reference.intro, *reference.items]
            texts.append((f"the reference card '{reference.title}'", "\n".join(parts)))
    return texts


def _check_icons(game: Game) -> list[str]:
    sources_by_icon = defaultdict(list)
    for source, text in _collect_designer_texts(game):
        for icon in dict.fromkeys(find_unknown_icons(game, text)):
            sources_by_icon[icon].append(source)
    occurrences_by_cause = defaultdict(list)
    for icon, sources in sources_by_icon.items():
        cause = "a cell cannot hold slots" if "{{" in icon else "it is no colour and is not under `icons:`"
        occurrences_by_cause[cause].append(f"{icon} on {format_list(sources, 3)}")
    warnings = []
    for cause, (first_occurrence, *other_occurrences) in occurrences_by_cause.items():
        warnings.append(
            f"{first_occurrence} prints as typed, since {cause}{format_other_occurrences(other_occurrences)}"
        )
    return warnings


def _check_guards(game: Game, decks: Decks) -> list[str]:
    warnings = []
    grid = game.map.hex_map
    tile_set = game.arena.map.hex_map if game.arena else grid
    if tile_set and tile_set.missing_tile_kinds:
        missing_kinds = format_list(tile_set.missing_tile_kinds, conjunction="or")
        warnings.append(f"the set has no {missing_kinds} tile; use more tiles, and two colours or more")
    is_modular = grid and grid.is_modular
    # A mission's blind spots are intentional, and its proof shows whether they suffice.
    if not is_modular and not game.mission.has_mission_page and (unseen_nodes := find_blind_spots(game.mission)):
        warnings.append(
            f"no patrolling guard ever sees {format_list(unseen_nodes)}; "
            "if you want no safe place there, raise `vision` or route a patrol nearer"
        )
    if game.mission.has_card_mode and not decks["patrol"] and not game.mission.has_mission_page:
        warnings.append(
            f"no {game.map.space_type} has three coloured exits, so the kit has no Patrol deck; let two patrols meet"
        )
    if game.mission.has_card_mode and not decks["pursuit"]:
        cause = "no hex has a neighbour in sight with" if grid else "every path stops sight or is longer than"
        warnings.append(
            f"{cause} vision {game.mission.vision_ranges[-1]}, so guards see only their own {game.map.space_type} "
            "and the kit has no Pursuit deck; raise `vision`"
        )
    return warnings


def _check_start_and_goals(game: Game) -> list[str]:
    warnings = []
    starts = game.map.get_nodes_with_role("start")
    goals = game.map.get_nodes_with_role("goal")
    if guards_on_start := [guard for guard in game.map.guards if guard.node in starts]:
        first_guard, *other_guards = guards_on_start
        warnings.append(
            f"guard {first_guard.number} starts on the player's start; begin '{first_guard.patrol.name}' elsewhere"
            + format_other_occurrences([f"guard {guard.number} of '{guard.patrol.name}'" for guard in other_guards])
        )
    sentries = [guard for guard in game.map.guards if not guard.patrol.walk]
    sentries_on_goal = [f"'{guard.patrol.name}'" for guard in sentries if goals == [guard.node]]
    if sentries_on_goal:
        warnings.append(
            f"sentry {sentries_on_goal[0]} stands on the only goal, "
            f"so it has to be lured away{format_other_occurrences(sentries_on_goal[1:])}"
        )
    missing_roles = []
    if not starts:
        missing_roles.append("`role: start`")
    if not goals and not game.map.get_nodes_with_role("exit"):
        missing_roles.append("`role: goal`")
    if missing_roles:
        warnings.append(
            f"no {game.map.space_type} has {format_list(missing_roles, conjunction='or')}, "
            f"so the rules leave that to the player"
        )
    return warnings


def _find_affected_viewers(first: str, second: str) -> list[str]:
    """Return the kinds of viewer who cannot distinguish the colors `first` and `second`."""
    if {first, second} <= set(PATROL_COLORS.values()):
        return []  # the palette is distinguishable, so skip the slow import
    from coloraide import Color

    first_color = Color(first)
    second_color = Color(second)
    if first_color.delta_e(second_color, method="2000") < _MIN_COLOR_DIFFERENCE:
        return ["anyone"]
    viewers = []
    for deficiency, label in _COLOR_BLINDNESS_LABELS.items():
        first_simulated = first_color.filter(deficiency).fit()
        second_simulated = second_color.filter(deficiency).fit()
        if first_simulated.delta_e(second_simulated, method="2000") < _MIN_COLOR_DIFFERENCE:
            viewers.append(label)
    return viewers


def _check_similar_colors(game: Game) -> list[str]:
    similar_pairs = []
    color_blind_pairs = []
    for first, second in combinations(game.map.patrols_by_color.values(), 2):
        pair = f"'{first.name}' and '{second.name}'"
        viewers = _find_affected_viewers(first.color, second.color)
        if viewers == ["anyone"]:
            similar_pairs.append(pair)
        elif viewers:
            color_blind_pairs.append((pair, viewers))
    warnings = []
    if similar_pairs:
        warnings.append(
            f"{similar_pairs[0]} have nearly the same ink; "
            f"give one another `color`{format_other_occurrences(similar_pairs[1:])}"
        )
    if color_blind_pairs:
        pair, viewers = color_blind_pairs[0]
        other_pairs = [other for other, _ in color_blind_pairs[1:]]
        warnings.append(
            f"{pair} look alike to colour-blind players ({format_list(viewers)}); give one another `color`"
            + format_other_occurrences(other_pairs)
        )
    return warnings


def _check_similar_names(game: Game) -> list[str]:
    collisions = [f"'{first}' and '{second}'" for first, second in find_case_collisions(game.nodes)]
    if not collisions:
        return []
    return [
        f"{collisions[0]} are two nodes; if you meant one, spell them alike{format_other_occurrences(collisions[1:])}"
    ]
