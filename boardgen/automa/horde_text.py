"""Builds the reference lists of a horde (an automa that moves monsters by priority lists).

Each builder returns None if the spec omits the list.
"""

from boardgen.automa.reference_list import ReferenceList, escape_markdown, format_bold, localize_pile_name
from boardgen.i18n.translation import N_, _, format_localized_list, ngettext, translate_custom_text
from boardgen.model.automa import Horde, MoveCriterion, Ranking, SpawnCriterion, UnplayableCardPolicy, Zone
from boardgen.model.custom_content import Automa

_MOVE_CRITERION_TEXTS: dict[MoveCriterion, str] = {
    "objective": N_("An **objective** in its own area."),
    "doorway": N_("Through a **doorway** from its own area, into a building with a hero inside."),
    "hero": N_("The **nearest hero** anywhere, if the monster is in the central zone ({zone})."),
    "centre": N_("The **centre**."),
}
_SPAWN_CRITERION_TEXTS: dict[SpawnCriterion, str] = {
    "empty": N_("In an area with no monsters."),
    "fewer": N_("In an area with fewer spawn points: {order}."),
    "hunger": N_("With a hero in hunger range."),
    "objective": N_("Nearest to an objective: {order}."),
    "centre": N_("Nearest to the centre: {order}."),
    "die": N_("The highest roll of a die."),
}
_UNPLAYABLE_POLICY_TEXTS: dict[UnplayableCardPolicy, str] = {
    "discard": N_("If no part of a card that you turn over can be carried out, discard it."),
    "replace": N_(
        "If no part of a card that you turn over can be carried out, discard it, and play the next of its "
        "pile. If that fails too, discard it and stop."
    ),
    "shuffle": N_("If no part of a card that you turn over can be carried out, shuffle it back into its pile."),
}


def format_zone(zone: Zone) -> str:
    return format_localized_list([escape_markdown(translate_custom_text(room)) for room in zone])


def build_hunger_list(horde: Horde) -> ReferenceList | None:
    hunger = horde.hunger
    if not hunger:
        return None
    sentences = [
        ngettext(
            "A monster is **hungry** if a hero is within **{count} step**.",
            "A monster is **hungry** if a hero is within **{count} steps**.",
            hunger.range,
        ).format(count=hunger.range)
    ]
    if hunger.unlimited_zone:
        unlimited_template = _("The range has no limit while monster and hero are both in this zone: {zone}.")
        sentences.append(unlimited_template.format(zone=format_zone(hunger.unlimited_zone)))
    sentences.append(_("A hungry monster stays if it stands with a hero. Otherwise it heads for one in range:"))
    targets = tuple(map(translate_custom_text, hunger.targets)) or (_("The nearest hero."),)
    return ReferenceList(_("Hunger"), " ".join(sentences), targets)


def build_move_list(horde: Horde) -> ReferenceList | None:
    if not horde.move:
        return None
    if horde.hunger:
        intro = _("A hungry monster follows the Hunger list. Any other heads for the first that applies:")
    else:
        intro = _("A monster heads for the first that applies:")
    items = []
    for criterion in horde.move:
        if criterion == "centre" and horde.map_data.center_color:
            color_icon = f"{{{horde.map_data.center_color}}}"
            items.append(_("The {chip} **centre**, along the arrows.").format(chip=color_icon))
        else:
            items.append(_(_MOVE_CRITERION_TEXTS[criterion]).format(zone=format_zone(horde.center_zone)))
    return ReferenceList(_("Move"), intro, tuple(items))


def _format_ranking(ranking: Ranking) -> str:
    return " > ".join(format_bold("/".join(tied_nodes)) for tied_nodes in ranking)


def build_spawn_list(horde: Horde) -> ReferenceList | None:
    if not horde.spawn:
        return None
    point_count = horde.map_data.spawn_point_count
    if point_count == 1:
        return ReferenceList(_("Spawn"), _("Put every new monster on the only spawn point."))
    intro = _(
        "While {count} or more are left to place, put one on every spawn point. Place the rest one at a "
        "time, each on a different point:"
    ).format(count=point_count)
    ranking_by_criterion = horde.map_data.spawn_rankings
    items = [
        _(_SPAWN_CRITERION_TEXTS[criterion]).format(order=_format_ranking(ranking_by_criterion.get(criterion, ())))
        for criterion in horde.spawn
    ]
    return ReferenceList(_("Spawn"), intro, tuple(items))


def build_item_list(horde: Horde) -> ReferenceList | None:
    if not horde.items:
        return None
    intro = _("When this side must choose one of a hero's items, it takes:")
    return ReferenceList(_("Items"), intro, tuple(map(translate_custom_text, horde.items)))


def build_card_rules(automa: Automa) -> ReferenceList | None:
    horde = automa.horde
    rules = []
    if horde.move_pile:
        rule = _("A {pile} card goes to the monster that is **farthest** from its nearest hero.")
        rules.append(rule.format(pile=format_bold(localize_pile_name(horde.move_pile))))
    if horde.extra_draw_pile:
        if automa.queue and automa.queue.pile == horde.extra_draw_pile:
            rule = _("If this side must draw and no pile is named, draw from {pile} into the queue.")
        else:
            rule = _("If this side must draw and no pile is named, draw from {pile} and play the card.")
        rules.append(rule.format(pile=format_bold(localize_pile_name(horde.extra_draw_pile))))
    if horde.unplayable_policy:
        rules.append(_(_UNPLAYABLE_POLICY_TEXTS[horde.unplayable_policy]))
    if horde.shares_discards:
        rules.append(_("For a card that speaks of the discards, those of all its piles count as one."))
    return ReferenceList(_("Playing its cards"), "", tuple(rules), is_ordered=False) if rules else None


def build_open_choice_rules(horde: Horde) -> ReferenceList | None:
    """Return the rules for decisions that the cards and lists do not determine."""
    rules = []
    if horde.overriding_rule:
        rules.append(" ".join(translate_custom_text(horde.overriding_rule).split()))
    elif horde.overriding_rule is not None:
        rules.append(_("Where the cards and lists leave a choice open, do what is **best for the monsters**."))
    if horde.arbiter_formula:
        rules += [
            _(
                "If players disagree, the one with the lowest score is the **arbiter**, and decides. "
                "Among equals, it is the one who rolls highest."
            ),
            _("**Score** = {formula}").format(formula=escape_markdown(translate_custom_text(horde.arbiter_formula))),
        ]
    return ReferenceList(_("Open choices"), "", tuple(rules), is_ordered=False) if rules else None


def build_horde_lists(automa: Automa) -> list[ReferenceList]:
    horde = automa.horde
    priority_lists = (build_hunger_list(horde), build_move_list(horde), build_spawn_list(horde), build_item_list(horde))
    return [
        reference_list
        for reference_list in (*priority_lists, build_card_rules(automa), build_open_choice_rules(horde))
        if reference_list
    ]
