"""The rulebook sections on the legend, hex line of sight, ties and arenas (boards of loose tiles)."""

from collections.abc import Collection

from boardgen.i18n.translation import N_, NP_, pgettext
from boardgen.routing.map_features import get_hex_obstacle_kinds, has_beats
from boardgen.rulebook.writer import ListValue, RulebookWriter

_NODE_LEGEND_TEXTS = {
    "color": N_(
        "A *coloured arrow* shows where that colour leads from the node behind its tail: round its "
        "patrol, or by the shortest way to it."
    ),
    "white": N_("A *white arrow* stands for every colour that has no arrow at that node, except the node's own."),
    "hollow": N_("A *beat* is a patrol that goes there and back: out by solid arrows, back by *hollow* ones."),
    "length": N_(
        "Any path takes one move, whatever its *length*. “Within”, “farther” and “shortest” always "
        "mean lengths added up, not moves."
    ),
    "pip": N_("A node on no patrol has a *pip*: the colour of the nearest patrol."),
    "one-way": N_(
        "A *one-way path* is walked only the way that its chevrons point, which is toward the "
        "no-entry sign. Sight runs both ways."
    ),
    "stub": N_(
        "A path to another floor stops at a *lettered square*, and goes on from the other square with "
        "that letter. The squares are not nodes: it is one path, and its length counts once."
    ),
}
_HEX_LEGEND_TEXTS = {
    "floor": N_("Pieces stand on *floor* hexes."),
    "line": N_("Pieces stand on *floor* hexes. Coloured *lines* are the patrols. Each colour has its own symbol."),
    "junction": N_("A *junction* is a hex that lines leave by three sides or more. Lines side by side count once."),
    "guard": N_("A *guard starts* here, facing the side with the black point."),
    "wall": N_("A *wall* blocks moves and sight. So does the edge of the board."),
    "pit": N_("A *pit* blocks moves, but not sight."),
    "thin-wall": N_("A *thin wall* blocks moves and sight across one side."),
    "door": N_("A *door* blocks sight across one side, but anyone may step through it."),
    "white": N_("A *white arrow* stands for every colour that has no arrow on that hex, except the hex's own."),
    "hollow": _NODE_LEGEND_TEXTS["hollow"],
    "pip": N_("A hex on no patrol has a *pip*: the colour of the nearest patrol."),
}
_STEP_METRIC_ARROW_TEXT = N_(
    "A *coloured arrow* shows where that colour leads from the node behind its tail: round its "
    "patrol, or by the fewest moves to it."
)
_SIGHT_BLOCKER_NAME_BY_KIND = {
    "wall": NP_("what a line of sight crosses", "a wall"),
    "thin wall": NP_("what a line of sight crosses", "a thin wall"),
    "door": NP_("what a line of sight crosses", "a door"),
    "stairs": NP_("what a line of sight crosses", "stairs"),
    "vent": NP_("what a line of sight crosses", "a vent"),
}


def write_board_legend(writer: RulebookWriter, legend_kinds: Collection[str]) -> None:
    """Write the explanation of each kind of legend entry in `legend_kinds`."""
    mission = writer.mission
    writer.add_section("Reading the board")
    if not writer.is_hex_board:
        writer.add_paragraph(
            "Pieces stand on *nodes*. A node's ring shows its colours, and each colour has a symbol.", "node"
        )
        if any(mission.map.patrols_by_edge.values()):
            writer.add_sentence("A path's *line* has the colours of the patrols that walk it.")
    for kind, text in (_HEX_LEGEND_TEXTS if writer.is_hex_board else _NODE_LEGEND_TEXTS).items():
        if kind in legend_kinds:
            uses_step_metric = kind == "color" and mission.rules.metric != "length"
            writer.add_paragraph(_STEP_METRIC_ARROW_TEXT if uses_step_metric else text, kind)
    if writer.is_hex_board and has_beats(mission) and "hollow" not in legend_kinds:
        writer.add_paragraph("A *beat* is a patrol that goes there and back.")
    if writer.is_hex_board and mission.map.has_arrows and mission.map.patrols_by_color:
        writer.add_paragraph(
            "A *coloured arrow* shows where that colour leads from its hex: round its patrol, or back to it."
        )


def write_destinations(writer: RulebookWriter) -> None:
    mission = writer.mission
    for patrol in mission.map.patrols_by_color.values():
        if patrol.kind == "destination":
            writer.add_paragraph("{place} marks a place, and no guard follows it.", place=patrol)
            if mission.map.has_arrows:
                writer.add_sentence("Its arrows show the way there.")
    if mission.map.get_nodes_with_role("spawn") and not mission.has_automa:
        writer.add_paragraph(
            writer.select_text(
                N_("A node marked SPAWN is an ordinary node in these rules."),
                N_("A hex marked SPAWN is an ordinary hex in these rules."),
            )
        )


def write_line_of_sight(writer: RulebookWriter) -> None:
    obstacle_kinds = get_hex_obstacle_kinds(writer.mission)
    blocker_names = [
        pgettext(*message) for kind, message in _SIGHT_BLOCKER_NAME_BY_KIND.items() if kind in obstacle_kinds
    ]
    writer.add_chapter("Line of sight")
    writer.add_paragraph("Sight runs straight from the dot in the middle of the guard's hex to the dot in yours.")
    if blocker_names:
        writer.add_sentence(
            "The line is *clear* unless it leaves the board or crosses {any}.", any=ListValue(blocker_names, "or")
        )
    else:
        writer.add_sentence("The line is *clear* unless it leaves the board.")
    writer.add_sentence("Pieces never block it. If in doubt, lay a card's edge along it.")
    writer.add_sentence("Count the *distance* in hexes, as the crow flies: a neighbour is at 1.")
    writer.add_paragraph(
        "*If the line runs along a hex's edge,* or through a corner, slide it a hair to each side in turn."
    )
    writer.add_sentence("It is clear if either of the two is.")
    if "wall" in obstacle_kinds:
        writer.add_figure("edges")


def write_tie_breaks(writer: RulebookWriter) -> None:
    mission = writer.mission
    writer.add_section("Ties")
    if not writer.is_hex_board:
        writer.add_paragraph(
            "If two ways are equally good for a guard, it takes the node whose printed name comes first: "
            "numbers before letters, 2 before 10, A before B."
        )
    elif mission.map.topology.is_modular:
        writer.add_paragraph(
            "If two ways are equally good for a guard, it takes the hex whose printed name comes first: "
            "the lower number."
        )
    else:
        writer.add_paragraph(
            "If two ways are equally good for a guard, it takes the hex whose printed name comes first: "
            "by letter, then by number, so A2 before B1, and B1 before B2."
        )


def write_arena_rules(writer: RulebookWriter) -> None:
    writer.add_chapter("Laying an arena")
    writer.add_paragraph("The numbered tiles make an arena of your own.")
    writer.add_sentence("Turn them any way that you like: every line ends in the middle of a side, so any two meet.")
    writer.add_sentence("The arena below uses every tile once.")
    writer.add_bullet("Close a loop for each guard's colour, and let the loops meet at forks and crossings.")
    writer.add_bullet("A line may change colour from one tile to the next. A guard follows it all the same.")
    writer.add_bullet("A line that meets a blank side, a wall or the edge ends there, and does not lead on.")
    writer.add_bullet(
        "Put the start and goal markers far apart, and each guard on a line of its colour, facing along it."
    )
    writer.add_sentence("Leave out a guard whose colour has no line.")
