"""The text of an automa's reference cards."""

from boardgen.automa.horde_text import build_horde_lists
from boardgen.automa.reference_list import ReferenceList, format_bold, localize_pile_name
from boardgen.i18n.translation import _, ngettext, translate_custom_text
from boardgen.model.custom_content import Automa, TriggerSettings


def get_turn_steps(automa: Automa) -> tuple[str, ...]:
    """Return the designer's turn steps, or else a default turn that uses every pile."""
    if automa.turn_steps:
        return tuple(map(translate_custom_text, automa.turn_steps))
    # The queue and trigger piles are not played directly each turn.
    deferred_piles = {settings.pile for settings in (automa.queue, automa.triggers) if settings}
    steps = [
        _("Turn over one {pile} card and play it.").format(pile=format_bold(localize_pile_name(pile.name)))
        for pile in automa.piles
        if pile.name not in deferred_piles
    ]
    if automa.horde.move:
        steps.append(_("Move each monster one step, by the Move list."))
    elif automa.horde.hunger:
        steps.append(_("Move each hungry monster one step."))
    if automa.queue:
        pile = format_bold(localize_pile_name(automa.queue.pile))
        steps += [_("Add one {pile} card to the queue.").format(pile=pile), _("Trim the queue.")]
    if not steps:
        return (_("Play nothing until one of its moments comes."),)
    return tuple(steps)


def format_trigger_rule(triggers: TriggerSettings) -> str:
    return ngettext(
        "At each of these moments, draw {count} {pile} card. Play it if it fits, or else shuffle it back.",
        "At each of these moments, draw {count} {pile} cards. Play the first drawn that fits, "
        "and shuffle the rest back.",
        triggers.draw_count,
    ).format(count=triggers.draw_count, pile=format_bold(localize_pile_name(triggers.pile)))


def format_tie_break(automa: Automa) -> str:
    """Return the tie-break rule, or "". A horde that compares distances has a default rule."""
    if automa.tie_break:
        rule = " ".join(translate_custom_text(automa.tie_break).split())
    elif automa.horde.uses_distances:
        rule = _("Roll a die for each option, and take the highest. Roll again among equals.")
    else:
        return ""
    if automa.horde.overriding_rule is None:
        return rule
    condition = _("Use this only if the rule for open choices leaves a tie.")
    return f"{condition} {rule}"


def build_reference_lists(automa: Automa) -> list[ReferenceList]:
    reference_lists = [ReferenceList(_("The turn"), "", get_turn_steps(automa)), *build_horde_lists(automa)]
    for name, items in automa.priorities.items():
        intro = _("Take the first that applies; the next breaks a tie.")
        reference_lists.append(
            ReferenceList(translate_custom_text(name), intro, tuple(map(translate_custom_text, items)))
        )
    if automa.triggers:
        events = tuple(map(translate_custom_text, automa.triggers.events))
        reference_lists.append(
            ReferenceList(_("Moments"), format_trigger_rule(automa.triggers), events, is_ordered=False)
        )
    if tie_break := format_tie_break(automa):
        reference_lists.append(ReferenceList(_("Tie-break"), tie_break))
    return reference_lists
