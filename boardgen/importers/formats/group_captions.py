"""Labels the groups of a diagram with the free-standing captions inside them."""

from collections import defaultdict
from collections.abc import Collection

from boardgen.importers.diagram import Diagram
from boardgen.importers.label_text import normalize_whitespace
from boardgen.importers.normalize.rooms import find_innermost_groups


def label_groups_from_captions(diagram: Diagram, node_keys: Collection[str], caption_keys: Collection[str]) -> None:
    """Move a caption into the label of its group, if the group has no label and no other caption."""
    groups = [group for group in diagram.groups if any(member in node_keys for member in group.members)]
    captions_by_group = defaultdict(list)
    for key, group in find_innermost_groups(groups, node_keys).items():
        if key in caption_keys and normalize_whitespace(diagram.shapes[key].label):
            captions_by_group[group].append(key)
    for group, keys in captions_by_group.items():
        if len(keys) == 1 and not normalize_whitespace(group.label):
            group.label = diagram.shapes.pop(keys[0]).label
