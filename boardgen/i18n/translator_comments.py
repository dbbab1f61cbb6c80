"""The .po comments that tell a translator what each placeholder of a message holds."""

from boardgen.i18n.placeholders import PLACEHOLDER_PATTERN
from boardgen.model.locale import SPEC_TEXT_CONTEXT, Message

_PLACEHOLDERS_BY_DESCRIPTION = {
    "a number": "count distance limit number par range sides total",
    "a number of millimetres": "height size width",
    "some pages, such as page 2 or pages 3–5": "cards pages plain",
    "the name of a paper, such as A4": "paper",
    "a list of pieces": "things",
    "what that part of the kit holds": "what",
    "the mission's title": "title",
    "the spec's licence": "licence",
    "one number or several": "entries numbers",
    "a number of rounds": "rounds",
    "the guard's number": "guard",
    "how far guards see, such as 2, or 2 (red 1)": "vision",
    "how far guards hear": "hearing",
    "the number that an alert or a search counts down from": "countdown",
    "the number of lives": "lives",
    "a place, as the board names it": "faced facing hex node start to",
    "one place or several, as the board names them": "codes exits goal goals nodes places where",
    "a place, or the colour that leads to it": "place",
    "a list of doorways, such as A–B and C–D": "doorways",
    "a list of rooms": "zone",
    "a list of obstacles, each of which is a message of its own": "any",
    "a list in order of rank": "order",
    "a list, without its last item if {last} follows": "others",
    "the last item of a list, or the number of the last round": "last",
    "a colour's symbol and name": "color patrol",
    "one colour or several, each with its symbol": "patrols",
    "a colour's symbol": "chip",
    "the name of a pile of cards": "pile",
    "the name or the letter of an item": "item",
    "the name of a camera": "camera",
    "the letter of a camera or an item": "letter",
    "the name of an action, as its card has it": "action",
    "a code, such as a card's PA04": "id",
    "a name": "name",
    "the name of a part of the kit, such as Board": "part",
    "the spec's author": "author",
    "the spec's version": "version",
    "the spec's formula": "formula",
    "a line to type in a spec": "example",
    "two numbers of millimetres": "offset",
}
DESCRIPTION_BY_PLACEHOLDER = {
    name: description for description, names in _PLACEHOLDERS_BY_DESCRIPTION.items() for name in names.split()
}


def make_translator_comments(message: Message) -> list[str]:
    if message.context == SPEC_TEXT_CONTEXT:
        return ["A text of your own. Leave this empty to print it as it is."]
    names = dict.fromkeys(PLACEHOLDER_PATTERN.findall(f"{message.text} {message.plural}"))
    comments = [
        f"{{{name}}} is {DESCRIPTION_BY_PLACEHOLDER[name]}." for name in names if name in DESCRIPTION_BY_PLACEHOLDER
    ]
    if "\n" in message.text:
        comments.append("Each \\n starts a new line, and there is room for few words on each.")
    return comments
