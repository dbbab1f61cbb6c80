"""Edit handlers that add, aim, rename and remove cameras."""

from boardgen.spec.yaml.patching import YamlEditError
from boardgen.studio.edits.context import EditContext, make_unique_name
from boardgen.studio.request_body import RequestBody

# A camera looks before and after it turns, so two idle steps give the player one safe round.
_IDLE_STEPS = 3
_DEFAULT_NAMES = ("first", "second", "third", "fourth", "fifth", "sixth")  # the rules print "the first camera"


def _get_camera_names(context: EditContext) -> list[str]:
    return [camera.name for camera in context.game.map.cameras]


def _get_requested_name(context: EditContext, body: RequestBody) -> str:
    if body.get_string("name") not in _get_camera_names(context):
        raise YamlEditError("the spec has no such camera")
    return body.get_string("name")


def add_camera(context: EditContext, body: RequestBody) -> None:
    node = context.require_node(body.get_string("node"))
    used_names = _get_camera_names(context)
    context.created_name = next(
        (name for name in _DEFAULT_NAMES if name not in used_names), make_unique_name("spare", used_names)
    )
    context.document.set_value(
        ("cameras", context.created_name), {"watches": [[node], *([] for _ in range(_IDLE_STEPS))]}
    )


def aim_camera(context: EditContext, body: RequestBody) -> None:
    steps = [context.require_nodes(step) for step in body.get_string_lists("watches")]
    if not any(steps):
        raise YamlEditError(
            f"a camera must watch some {context.game.map.space_type}; aim it elsewhere first, or remove it"
        )
    context.document.update_fields(("cameras", _get_requested_name(context, body)), {"watches": steps}, "watches")


def set_camera_field(context: EditContext, body: RequestBody) -> None:
    key = body.get_choice("key", ("off_with",))
    context.document.update_fields(
        ("cameras", _get_requested_name(context, body)), {key: body.get_spec_value()}, "watches"
    )


def rename_camera(context: EditContext, body: RequestBody) -> None:
    context.rename_entry("cameras", body, _get_camera_names(context))


def remove_camera(context: EditContext, body: RequestBody) -> None:
    context.document.remove(("cameras", _get_requested_name(context, body)))
