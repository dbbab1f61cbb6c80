"""The sentences that describe the engine's events."""

from boardgen.engine.events import (
    CameraSawPlayer,
    CaughtPlayer,
    ChangedMode,
    ChasedToken,
    ChoseLine,
    DrewCard,
    EvaluatedPursuitCard,
    EvaluatedSearchCard,
    Event,
    FollowedArrow,
    GuardStepped,
    HeardNoise,
    LostSight,
    MadeNoise,
    PlacedToken,
    PlayerMoved,
    PlayerWon,
    RoundLimitReached,
    SawPlayer,
    ThrewCoin,
    TookItem,
    TookLoot,
    Turned,
    Waited,
)
from boardgen.i18n.translation import N_, translate_custom_text
from boardgen.rulebook.guards.card_text import get_action_label
from boardgen.rulebook.writer import NodeName, RulebookWriter


def write_event(writer: RulebookWriter, event: Event) -> None:
    """Append the sentences about `event` to the last paragraph of `writer`."""
    match event:
        case PlayerMoved():
            if event.start == event.end:
                writer.add_sentence("You stay on {node}.", node=NodeName(event.end))
            else:
                writer.add_sentence("You move to {node}.", node=NodeName(event.end))
        case TookLoot():
            writer.add_sentence("You take the loot.")
        case TookItem():
            writer.add_sentence("You take the {item}.", item=translate_custom_text(event.item))
        case PlayerWon():
            writer.add_sentence("You win, before any Look.")
        case ThrewCoin():
            writer.add_sentence("You stay, and throw a coin to {to}.", to=NodeName(event.to))
        case MadeNoise():
            writer.add_sentence("That makes a noise.")
        case HeardNoise():
            writer.add_sentence("The guard hears the noise, and steps to {to}.", to=NodeName(event.to))
        case CameraSawPlayer():
            writer.add_sentence("The {camera} camera sees you.", camera=translate_custom_text(event.camera))
        case CaughtPlayer():
            writer.add_sentence("Guard {guard} catches you.", guard=event.guard)
        case RoundLimitReached():
            writer.add_sentence("Time is up.")
        case SawPlayer():
            writer.add_sentence("Guard {guard} sees you, {distance} away.", guard=event.guard, distance=event.distance)
        case GuardStepped():
            writer.add_sentence("It steps to {to}.", to=NodeName(event.to))
        case PlacedToken():
            if event.token == "alert":
                writer.add_sentence(
                    writer.select_text(
                        N_("The alert token goes on your node."), N_("The alert token goes on your hex.")
                    )
                )
            else:
                writer.add_sentence(
                    writer.select_text(
                        N_("The curiosity token goes on your node."), N_("The curiosity token goes on your hex.")
                    )
                )
        case ChasedToken():
            if event.token == "alert":
                writer.add_sentence("The guard chases the alert token to {to}.", to=NodeName(event.to))
            else:
                writer.add_sentence("The guard chases the curiosity token to {to}.", to=NodeName(event.to))
        case FollowedArrow():
            patrol = writer.mission.map.patrols_by_color[event.patrol]
            if event.in_alert:
                writer.add_sentence(
                    "It is too far off to chase, and the colour under the token is {patrol}.", patrol=patrol
                )
            if event.is_white:
                writer.add_sentence(
                    "With no arrow of that colour, it follows the white one to {to}.", to=NodeName(event.to)
                )
            else:
                writer.add_sentence("It follows the {patrol} arrow to {to}.", patrol=patrol, to=NodeName(event.to))
        case ChangedMode():
            if event.mode == "pursuit":
                writer.add_sentence("It goes to Pursuit.")
            else:
                writer.add_sentence("It goes to Search.")
        case DrewCard():
            writer.add_sentence("It draws {id}.", id=event.card.id)
        case Turned():
            if event.node:
                writer.add_sentence("It faces {node}.", node=NodeName(event.node))
            else:
                writer.add_sentence("It faces an obstacle.")
        case ChoseLine():
            patrol = writer.mission.map.patrols_by_color[event.patrol]
            if event.color_index:
                writer.add_sentence("The first colour on the card that leads on is {patrol}.", patrol=patrol)
            else:
                writer.add_sentence("The card starts with {patrol}, which leads on.", patrol=patrol)
            if event.tie_break == "left":
                writer.add_sentence("Two lines have that colour, and the card says left.")
            elif event.tie_break:
                writer.add_sentence("Two lines have that colour, and the card says right.")
        case Waited():
            writer.add_sentence("Guard {guard} waits.", guard=event.guard)
        case EvaluatedPursuitCard():
            values = {"range": event.range, "action": get_action_label(event.action)}
            if event.distance is None:
                writer.add_sentence("You are outside its cone, so it does the ELSE: {action}.", **values)
            elif event.distance > event.range:
                writer.add_sentence(
                    "You are in its cone and farther than {range}, so it does the THEN: {action}.", **values
                )
            else:
                writer.add_sentence("You are no farther than {range}, so it does the ELSE: {action}.", **values)
        case LostSight():
            writer.add_sentence("It cannot see you, so it goes to Search {countdown}.")
        case EvaluatedSearchCard():
            values = {"distance": event.distance, "range": event.range, "action": get_action_label(event.action)}
            if event.distance > event.range:
                writer.add_sentence(
                    "The way ahead ends at {distance}, farther than {range}, so it does the THEN: {action}.", **values
                )
            else:
                writer.add_sentence(
                    "The way ahead ends at {distance}, not past {range}, so it does the ELSE: {action}.", **values
                )
        case _:
            raise TypeError(f"event has no description: {event!r}")
