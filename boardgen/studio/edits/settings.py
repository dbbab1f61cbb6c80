"""The edit handler that writes one setting of the settings panel."""

from boardgen.spec.yaml.plain_values import PlainValue
from boardgen.studio.edits.context import EditContext
from boardgen.studio.edits.nodes import write_positions
from boardgen.studio.request_body import RequestBody
from boardgen.studio.settings import SETTINGS


def change_setting(context: EditContext, body: RequestBody) -> None:
    setting = SETTINGS[body.get_choice("id", SETTINGS)]
    document = context.document
    keys = setting.keys
    value: PlainValue = body.get_spec_value()
    if setting.checked_value:
        value = setting.checked_value if value else None
    if setting.id == "theme" and isinstance(document.get("theme"), dict):
        keys = ("theme", "base")
    if setting.id == "hex.arrows" and value is None:
        value = False  # if the key were omitted, an automa would still get arrows
    if setting.id == "hex.orientation":
        context.notes.append("The hexes now have other neighbours, so look over your walls and doors.")
    if setting.id == "layout" and value:
        write_positions(context, {})
    elif setting.id == "layout" and not any(node.is_pinned for node in context.game.nodes.values()):
        document.remove(("scale",))
    if (old_value := document.get(*keys)) and isinstance(old_value, dict | list):
        # The panel cannot show such a value, so the user has not seen what is replaced.
        context.removals.append(f"the value that was written for `{setting.id}`")
    if value is None:
        document.remove(keys)
    else:
        document.set_value(keys, value)
